"""Compares the search with a plain recursion over the real rules."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest

from pegboard.cribbage import DECK
from pegboard.cribbage.baselines import greedy_card
from pegboard.cribbage.cards import RANK
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD
from pegboard.cribbage.engine.opponent import GREEDY, Hypotheses, Opponent
from pegboard.cribbage.engine.search import PACKING_BASE, Root, Search
from tests.support.cribbage import at_first_lead
from tests.support.pegging import DEALER, PONE, after_playing, holding_of

CRIB, STARTER = "QC QD KC KD", "9C"
CARDS = [card for card in DECK if card not in f"{CRIB} {STARTER}"]


def best_total(states):
    """Pone's best net points, summed over states that pone cannot tell apart, against greedy."""
    mine = [state for state in states if state.to_act == (PONE,)]
    total, by_rank = 0, defaultdict(list)
    if mine:
        total += max(total_after(mine, action[-2:]) for action in mine[0].legal(PONE))
    for state in states:
        if state.to_act == (DEALER,):
            card = greedy_card(
                [action[-2:] for action in state.legal(DEALER)], state.view(None)["pile"]
            )
            state, gain = after_playing(state, DEALER, card)
            by_rank[card[0]].append(state)
            total += gain
    return total + sum(map(best_total, by_rank.values()))


def total_after(states, card):
    states, gains = zip(*(after_playing(state, PONE, card) for state in states), strict=True)
    return sum(gains) + best_total(states)


@pytest.mark.parametrize("form", [SIX_CARD, FIVE_CARD], ids=lambda form: form.name)
@pytest.mark.parametrize("seed", range(6))
def test_each_lead_has_the_value_of_best_play_without_seeing_hidden_cards(form, seed):
    rng = Random(seed)
    cards = [card for card in CARDS if RANK[card] <= (7 if seed % 2 else 13)]
    mine = rng.sample(cards, form.kept)
    theirs = [
        rng.sample([card for card in cards if card not in mine], form.kept) for _ in range(25)
    ]
    states = [
        at_first_lead(" ".join(hand), " ".join(mine), STARTER, CRIB, cards=form.dealt).state
        for hand in theirs
    ]

    hands = np.array([holding_of(hand) for hand in theirs])
    hypotheses = Hypotheses(hands, hands, np.full(25, GREEDY), np.ones(25))
    search = Search(
        Root(holding_of(mine)), Opponent(form, 1, tables.policy(form), None), hypotheses
    )
    net = np.subtract(*np.divmod(search.packed_points, PACKING_BASE))
    totals = np.bincount(
        search.rank_played(0), net * search.best_play(net, keep_every_first_card=True), 13
    )

    assert [totals[RANK[card] - 1] for card in mine] == [total_after(states, c) for c in mine]
