"""Evaluates each playable card in a solved form, by search."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

import numpy as np

from pegboard.cribbage.cards import Card, Cards, in_order
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.chances import chances_after_show
from pegboard.cribbage.engine.cribs import (
    SCORE_RANGE,
    addition_matrix,
    crib_distribution,
    typical_crib_distribution,
)
from pegboard.cribbage.engine.deck import (
    CARD_INDEX,
    RANK_OF,
    SUIT_OF,
    card_indices,
    rank_counts,
    unseen,
)
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    COPIES,
    JACK,
    Array,
    holding,
    ways_to_draw,
)
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.opponent import Hypotheses, infer_hands, opponent_of
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.search import PACKING_BASE, Root, Search
from pegboard.cribbage.engine.stakes import Outcomes, Race, outcomes
from pegboard.cribbage.scoring import hand_points

POINT_BONUS: Final = 1e-7
"""Added to the winning chance for each net point, so that a decided game is still played well."""

FULL_SEARCH: Final = 1500
"""The most hypotheses about the opponent that advice considers."""

_MAX_PEGGED = 30
_TOTALS = _MAX_PEGGED + SCORE_RANGE + 5
_MINE, _THEIRS = np.divmod(np.arange(PACKING_BASE * PACKING_BASE), PACKING_BASE)
_INDEX_OF_PACKED = _MINE.clip(max=_MAX_PEGGED) * _TOTALS + _THEIRS.clip(max=_MAX_PEGGED)
"""Indexed, like `_MINE` and `_THEIRS`, by a search's packed points."""
_HAS_DISTINCT_RANKS = COPIES.max(1) == 1


class CardValues(NamedTuple):
    """Mean results for each rank played now, with best play afterwards."""

    outcomes: Outcomes
    pegged: Array
    conceded: Array


def evaluate_cards(
    obs: Observation, limit: int = FULL_SEARCH, *, with_skunks: bool = True
) -> CardValues:
    search, hypotheses = search_play(obs, limit)
    pegged, conceded = (_MINE.take(search.packed_points), _THEIRS.take(search.packed_points))
    chances = outcomes(obs, _race(obs, search, hypotheses), with_skunks=with_skunks)
    payoff = chances.worth(obs.rules) + POINT_BONUS * (pegged - conceded)
    weights, first = search.best_play(payoff, keep_every_first_card=True), search.rank_played(0)

    def mean(by_row: Array) -> Array:
        return np.bincount(first, weights * by_row, 13)

    return CardValues(chances.map(mean), mean(pegged), mean(conceded))


def search_play(obs: Observation, limit: int = FULL_SEARCH) -> tuple[Search, Hypotheses]:
    opponent, other, history = opponent_of(obs), 1 - obs.seat, obs.history
    hypotheses = infer_hands(opponent, history, other, rank_counts(obs.unseen), limit)
    hand, needs = holding(RANK_OF[card_indices(obs.hand)]), (obs.needs[obs.seat], obs.needs[other])
    root = Root(hand, history.pile, history.sequence, needs=needs)
    return Search(root, opponent, hypotheses), hypotheses


def _race(obs: Observation, search: Search, hypotheses: Hypotheses) -> Race:
    """Gives my chance at the end of each row of the search."""
    assert obs.starter is not None
    starter, dealing = CARD_INDEX[obs.starter], obs.owns_crib
    kept = in_order([*obs.hand, *obs.played_by(obs.seat)])
    crib_matrix = _crib_matrix(obs.form, kept, tuple(obs.discarded), obs.starter, dealing)
    shown = tables.scoring().show.take(ADD_RANK[hypotheses.kept, RANK_OF[starter]])
    shown += hand_points(kept, obs.starter) * _TOTALS
    index = _INDEX_OF_PACKED.take(search.packed_points) + shown.take(search.hypothesis)
    suit_points = [
        (points, chance.take(search.hypothesis))
        for points, chance in _suit_points(obs, hypotheses, starter)
    ]
    by_pone, by_dealer = (_THEIRS, _MINE) if dealing else (_MINE, _THEIRS)

    def chance_first(needs: Sequence[int]) -> Array:
        pone_needs, dealer_needs = needs[1 - obs.dealer], needs[obs.dealer]
        later = chances_after_show(obs.form, pone_needs, dealer_needs, (_TOTALS, len(crib_matrix)))
        pone_wins = later @ crib_matrix
        # Indexed by my points and then the opponent's, not counting the crib.
        wins = (1 - pone_wins.T if dealing else pone_wins).ravel()
        plain = wins.take(index)
        win: Array = plain
        for points, chance in suit_points:
            win = win + chance * (wins[points:].take(index) - plain)
        if dealer_needs <= _MAX_PEGGED:
            # A dealer who pegs out is there before pone can show.
            dealer_first = by_dealer >= dealer_needs
            if pone_needs < obs.needs[1 - obs.dealer]:
                # Pegging out ends the row, so a pone who is over the skunk line got there sooner.
                dealer_first &= by_pone < pone_needs
            win[dealer_first.take(search.packed_points)] = dealing
        return win

    return chance_first


@lru_cache(maxsize=64)
def _crib_matrix(form: Form, kept: Cards, discarded: Cards, starter: Card, dealing: bool) -> Array:
    """The matrix that averages winning chances, indexed by the dealer's total, over the crib."""
    rest = unseen(card_indices([*kept, *discarded, starter]))
    other = PONE if dealing else DEALER
    if not discarded:
        crib = typical_crib_distribution(form, CARD_INDEX[starter], rest, other)
        return addition_matrix(crib, _TOTALS).T
    crib = crib_distribution(
        form, card_indices(discarded)[None], card_indices([starter]), rest, other
    )
    return addition_matrix(crib[0, 0], _TOTALS).T


def _suit_points(obs: Observation, hypotheses: Hypotheses, starter: int) -> list[tuple[int, Array]]:
    """The opponent's points for nobs and for a flush, with their chances by hypothesis."""
    shown, jack = card_indices(obs.played_by(1 - obs.seat)), SUIT_OF[starter] * 13 + JACK
    found: list[tuple[int, Array]] = []
    if jack in shown:
        found.append((1, np.ones(len(hypotheses.hand))))
    elif jack in obs.unseen:
        found.append((1, COPIES[hypotheses.hand, JACK] / rank_counts(obs.unseen)[JACK]))
    if len(suits := set(SUIT_OF[shown].tolist())) <= 1:
        odds = _flush_chance(obs.form) * 4.0 ** max(len(shown) - 1, 0)
        chance = 1 if len(shown) == obs.form.kept else odds / (1 + odds)
        points = obs.form.kept + (suits == {SUIT_OF[starter]})
        found.append((points, chance * _HAS_DISTINCT_RANKS[hypotheses.kept]))
    return found


@cache
def _flush_chance(form: Form) -> float:
    """The share of flushes among the kept hands whose ranks are all different."""
    kept, flushes = tables.kept(form)
    shares = kept * ways_to_draw(form.kept, np.full(13, 4))
    return float(flushes.sum() / shares[:, _HAS_DISTINCT_RANKS[form.hands]].sum())
