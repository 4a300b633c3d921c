"""How the score changes the cards that are kept and played, and when it must not."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from pegboard.cribbage import DECK
from pegboard.cribbage.cards import RANK, in_order
from pegboard.cribbage.engine import analyse_discards, choose, tables
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD
from pegboard.cribbage.engine.holdings import COPIES, HOLDING_RANKS, VALUES, ways_to_draw
from pegboard.cribbage.engine.keeps import opponent_keeps
from pegboard.cribbage.engine.last_holes import stance_for
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.pegging import search_play
from pegboard.cribbage.engine.policy import DEALER, MIXED_STRATEGIES, PONE
from pegboard.cribbage.engine.safe_play import policy_chances
from pegboard.cribbage.engine.show import mean_points
from pegboard.cribbage.engine.stances import BOTH_PEG, DEALER_PEGS, MIDGAME, PONE_PEGS
from pegboard.cribbage.options import rules_for_two
from pegboard.fairness import SeededLuck
from tests.support.cribbage import ScriptedGame, at_first_lead
from tests.support.pegging import holding_of


def before_deal(pone, dealer, seat=PONE, stakes="win"):
    return Observation(rules_for_two(6, stakes), seat, DEALER, (pone, dealer), ())


@pytest.mark.parametrize(
    ("pone", "dealer", "stakes", "stance"),
    [
        (60, 60, "win", MIDGAME),
        (109, 111, "win", PONE_PEGS),
        (117, 117, "win", DEALER_PEGS),
        (119, 120, "win", BOTH_PEG),
        (80, 111, "game-points", PONE_PEGS),
        (80, 70, "game-points", MIDGAME),
    ],
)
def test_both_seats_agree_on_whose_points_matter(pone, dealer, stakes, stance):
    assert {stance_for(before_deal(pone, dealer, seat, stakes)) for seat in (PONE, DEALER)} == {
        stance
    }


def mean_over(kept, values):
    return np.average(values, 0, kept * ways_to_draw(4, np.full(13, 4)))


def test_a_defending_pone_lets_the_dealer_peg_three_less_often_than_one_who_plays_for_points():
    stored, kept = tables.pegging(SIX_CARD, DEALER_PEGS), tables.kept(SIX_CARD).kept[PONE]
    aims = [DEALER_PEGS.aims.index(aim) for aim in (MIDGAME.aims[0], (99, 3))]
    for_points, defending = (stored.take(PONE, aim).spread[..., 3:].sum((1, 2)) for aim in aims)
    assert mean_over(kept, defending) < mean_over(kept, for_points) - 0.005


def test_an_opponent_who_must_peg_out_is_expected_to_keep_low_cards_and_not_points():
    usual, last_hole = (opponent_keeps(before_deal(*scores)) for scores in ((60, 60), (119, 118)))
    assert mean_over(last_hole, np.ones(1820)) == pytest.approx(1)
    pips, points = VALUES[HOLDING_RANKS[SIX_CARD.hands, :4]].sum(1), mean_points()[SIX_CARD.hands]
    assert mean_over(last_hole, pips) < mean_over(usual, pips) - 1
    assert mean_over(last_hole, points) < mean_over(usual, points) - 1


def test_pone_who_is_sure_to_count_out_breaks_up_a_better_hand_to_defend():
    cards = ["5H", "5D", "JS", "QC", "AC", "9D"]
    early, late = (analyse_discards(cards, dealer=False, scores=s)[0] for s in ((0, 0), (119, 117)))
    assert late.hand < early.hand - 3


def test_an_opponent_who_could_have_pegged_out_with_a_pair_is_taken_not_to_hold_it():
    def chance_of_an_eight(dealer):
        cards = ["2C", "3D", "KS"], ["AC", "QD"], "9S", [(PONE, "8H"), (DEALER, "TD")]
        obs = Observation(rules_for_two(6, "win"), PONE, DEALER, (110, dealer), *cards)
        _, held = search_play(obs)
        return held.weight @ (COPIES[held.hand, RANK["8H"] - 1] > 0)

    assert chance_of_an_eight(dealer=119) < 0.005 < 0.03 < chance_of_an_eight(dealer=118)


@pytest.mark.parametrize("form", [SIX_CARD, FIVE_CARD], ids=lambda form: form.name)
def test_the_scores_at_the_start_of_a_deal_are_worked_out_from_its_play(form):
    for seed in range(30):
        state, rng = ScriptedGame(cards=form.dealt, start=[10, 20]).state, Random(seed)
        dealt = list(state.scores)
        while not state.view(None)["shown"]:
            seat = state.to_act[0] if state.to_act else None
            if seat is not None:
                assert list(Observation.of(state.view(seat)).as_dealt.scores) == dealt
            action = (
                state.draw(SeededLuck(str(seed))) if seat is None else rng.choice(state.legal(seat))
            )
            state, _ = state.apply(seat, action)


def test_master_mixes_its_leads_as_the_policy_does_by_cards_that_its_opponent_cannot_see():
    rng, policy, dealers = Random(2), tables.policy(SIX_CARD), "3H 3D 3S 3C"
    rest = [card for card in DECK if card not in f"{dealers} 2C 2D 9C"]
    for hand in (in_order(rng.sample(rest, 4)) for _ in range(99)):
        chances = MIXED_STRATEGIES[policy.look_up(PONE, 4, np.array(0), np.array(holding_of(hand)))]
        if chances.max() < 0.7 and len({card[0] for card in hand}) == 4:
            break
    leads = Counter()
    for thrown in rng.sample([*combinations((card for card in rest if card not in hand), 2)], 400):
        state = at_first_lead(dealers, " ".join(hand), "9C", " ".join(("2C 2D", *thrown))).state
        [lead] = {choose("master", state.view(1), state.legal(1), Random(n)) for n in range(2)}
        leads[lead] += 1
    assert len(leads) > 1
    assert [leads[f"play {card}"] / 400 for card in hand] == pytest.approx(chances, abs=0.08)


def test_at_the_start_of_a_game_the_search_seldom_overrules_the_policy():
    overruled = []
    for seed in range(40):
        state = ScriptedGame().state
        while not state.view(None)["shown"]:
            if not state.to_act:
                state, _ = state.apply(None, state.draw(SeededLuck(str(seed))))
                continue
            view = state.view(seat := state.to_act[0])
            action = choose("master", view, state.legal(seat), Random(seed))
            if view["phase"] == "play":
                chances = policy_chances(tables.policy(SIX_CARD), Observation.of(view))
                overruled += [not chances[DECK.index(action[-2:]) % 13]] * bool(chances.any())
            state, _ = state.apply(seat, action)
    assert len(overruled) > 200 and np.mean(overruled) < 0.02
