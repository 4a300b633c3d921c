"""Compares the engine's vectorised code with plain loops over the rules."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from random import Random

import numpy as np
import pytest

from pegboard.cribbage import DECK, hand_points, peg_points
from pegboard.cribbage.cards import RANK, count_of
from pegboard.cribbage.engine import analyse_discards, tables
from pegboard.cribbage.engine.chances import chances_after_show
from pegboard.cribbage.engine.cribs import crib_distribution
from pegboard.cribbage.engine.deck import card_indices, rank_counts, unseen
from pegboard.cribbage.engine.discarding import pone_wins
from pegboard.cribbage.engine.forms import SIX_CARD, SOLVED_FORMS
from pegboard.cribbage.engine.holdings import HOLDING_RANKS, STARTS, holding
from pegboard.cribbage.engine.rollout import roll_out
from pegboard.cribbage.engine.show import show_points
from pegboard.cribbage.engine.stances import MIDGAME
from pegboard.fairness import SeededLuck
from tests.support.cribbage import ScriptedGame


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("crib", [False, True])
def test_the_show_is_scored_as_the_rules_score_it(size, crib):
    rng = Random(size)
    hands = [rng.sample(DECK[: rng.choice([13, 20, 52])], size + 1) for _ in range(600)]
    cards = np.array([card_indices(hand) for hand in hands])
    expected = [hand_points(hand[:-1], hand[-1], crib=crib) for hand in hands]
    assert show_points(cards[:, :-1], cards[:, -1], crib=crib).tolist() == expected


def test_numbered_piles_score_as_the_rules_do():
    after, points, _, _ = tables.scoring()
    rng = Random(31)
    for _ in range(4000):
        highest = rng.choice([4, 6, 8, 13])
        cards = rng.sample([card for card in DECK if RANK[card] <= highest], 13)
        while count_of(cards) > 31:
            cards.pop()
        pile, scored = 0, []
        for card in cards:
            scored.append(points[pile, RANK[card] - 1])
            pile = after[pile, RANK[card] - 1]
        assert scored == peg_points(cards), cards


@pytest.mark.parametrize(("seats", "cards"), [(2, 5), (2, 6), (2, 7), (3, 6), (4, 6)])
def test_rollouts_peg_as_the_rules_do(seats, cards):
    for seed in range(40):
        game, rng = ScriptedGame(seats=seats, cards=cards, target=500), Random(seed)
        while game.state.view(None)["phase"] != "play":
            seat = game.state.to_act[0] if game.state.to_act else None
            action = game.state.draw(SeededLuck(str(seed))) if seat is None else None
            game.state, _ = game.state.apply(seat, action or game.state.legal(seat)[0])
        held = [game.state.view(seat)["hand"] for seat in range(seats)]
        hands = [[holding(RANK[card] - 1 for card in hand)] for hand in held]
        ranks, expected = [], Counter()
        while game.state.view(None)["phase"] == "play":
            (seat,) = game.state.to_act
            action = rng.choice(game.state.legal(seat))
            ranks.append(RANK[action[-2:]] - 1)
            game.then(f"{seat} {action}")
            for by, reason, points in game.pegged:
                expected[by] += points * (reason not in ("hand", "crib"))

        def policy(seat, pile, hand, ranks=ranks):
            return np.array([ranks.pop(0) if ranks else HOLDING_RANKS[hand[0], 0]])

        pegged = Counter()
        for by, points in roll_out(np.array(hands), np.array([0]), 0, policy, one_count=cards == 5):
            pegged[by[0]] += points[0]
        assert +pegged == +expected


@pytest.mark.parametrize(
    ("cards", "dealer"),
    [
        ("2H 4H JD 5S 5C KD", True),
        ("JH 6H 7H 8H 9S AC", False),
        ("5H 5D 5S 5C JH JS", True),
        ("JH 6H 7H 8H 5S", True),
        ("2C 3C 4C JD KD", False),
    ],
)
def test_a_discard_is_exact_over_every_starter_and_crib(cards, dealer):
    cards = cards.split()
    rest = [card for card in DECK if card not in cards]
    pairs = {
        pair: holding(RANK[card] - 1 for card in pair) - STARTS[2] for pair in combinations(rest, 2)
    }
    choices = analyse_discards(cards, dealer=dealer)
    suited = [each for each in choices if each.discard[0][1] == each.discard[1][1]]
    for choice in (choices[0], suited[0]):
        spread, crib_mean = Counter(), 0
        all_cribs = np.array([card_indices(choice.discard + theirs) for theirs in pairs])
        for starter in rest:
            hand, cribs = hand_points(choice.keep, starter), Counter()
            crib_points = show_points(all_cribs, card_indices([starter]), crib=True).tolist()
            seen = rank_counts(card_indices([*cards, starter]))
            weights = tables.throws(SOLVED_FORMS[len(cards)]).given(0 if dealer else 1, seen)
            for (theirs, pair), crib in zip(pairs.items(), crib_points, strict=True):
                if starter not in theirs:
                    # A weight is for one order of drawing, and a pair of one rank has two.
                    cribs[crib] += weights[pair] * (1 + (theirs[0][0] == theirs[1][0]))
            for crib, weight in cribs.items():
                chance = weight / cribs.total() / len(rest)
                spread[hand + crib if dealer else hand - crib] += chance
                crib_mean += crib * chance
        assert choice.spread == pytest.approx(spread)
        assert choice.crib == pytest.approx(crib_mean)
        assert choice.hand == pytest.approx(
            sum(hand_points(choice.keep, s) for s in rest) / len(rest)
        )


def test_every_crib_distribution_sums_to_one_even_with_three_fives():
    for ranks in combinations_with_replacement(range(13), 3):
        cards = np.add(ranks, [0, 13, 26])
        spread = crib_distribution(SIX_CARD, cards[None, :2], cards[2:], unseen(cards), 0)
        assert spread.sum() == pytest.approx(1)
        assert spread.min() > -1e-12


@pytest.mark.parametrize("needs", [(121, 121), (9, 30), (20, 4), (3, 2), (1, 1)])
def test_the_winning_chance_follows_the_order_of_counting(needs):
    pone, dealer = needs
    plays = tables.pegging(SIX_CARD, MIDGAME).take(0, slice(None), [700])
    shows = np.zeros((2, 1, 30, 59), np.float32)
    outcomes = {(0, 4, 12): 0.5, (0, 16, 3): 0.3, (1, 8, 9): 0.2}
    later, expected = chances_after_show(SIX_CARD, pone, dealer, (50, 50)), 0
    for (heels, hand, dealers), chance in outcomes.items():
        shows[heels, 0, hand, dealers] = chance
        if 0 < dealer - 2 * heels < 14 and pone < 6:
            expected += chance * plays.first[0, 0, pone, dealer - 2 * heels]
        for (x, y), pegged in np.ndenumerate(plays.spread[0, 0]):
            if x >= pone and y + 2 * heels < dealer:
                expected += chance * pegged
            if x < pone and y + 2 * heels < dealer:
                expected += chance * pegged * later[x + hand, y + 2 * heels + dealers]
    assert pone_wins(SIX_CARD, pone, dealer, plays, shows).sum() == pytest.approx(
        expected, abs=1e-5
    )
