"""The crib's exact distribution in a solved form, given a model of the opponent's throw."""

from functools import cache
from typing import Final

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF, SUIT_OF, flush_suit, rank_counts
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    HOLDING_RANKS,
    JACK,
    STARTS,
    Array,
    holdings,
    of_size,
    ways_to_draw,
)

SCORE_RANGE: Final = 30
"""A hand or crib scores from 0 to 29."""

_PAIRS = HOLDING_RANKS[of_size(2), :2]
_LOW, _HIGH = _PAIRS.T
_WITH_JACK = ADD_RANK[ADD_RANK[0, JACK]] - STARTS[2]
_HAS_JACK = (_PAIRS == JACK).any(1)
_SHIFT_BY_ONE, _SHIFT_BY_FIVE = (np.roll(np.arange(SCORE_RANGE), points) for points in (1, 5))
_ONE_HOT = np.eye(13, dtype=int)


@cache
def _points_with_pair() -> Array:
    """The points of a three-card holding together with each two-card holding."""
    points: Array = tables.scoring().show[holdings(_PAIRS, np.arange(STARTS[4])[:, None])]
    # Five fives cannot be dealt, but their score would index past the end of a distribution.
    return points.clip(max=SCORE_RANGE - 1)


def histogram(points: Array, weights: Array) -> Array:
    """Sum the weights for each score, along the last axis."""
    rows = SCORE_RANGE * np.arange(points[..., 0].size).reshape(*points.shape[:-1], 1)
    each = np.empty(points.shape)
    each[:] = weights
    sums = np.bincount((points + rows).ravel(), each.ravel(), rows.size * SCORE_RANGE)
    return sums.reshape(*points.shape[:-1], SCORE_RANGE)


def addition_matrix(distributions: Array, totals: int) -> Array:
    """For each distribution, the matrix whose entry [a, b] is the chance that it adds b - a."""
    padded = np.zeros((*distributions.shape[:-1], SCORE_RANGE + 1), distributions.dtype)
    padded[..., :SCORE_RANGE] = distributions
    return padded.take(_differences(totals), -1)


@cache
def _differences(totals: int) -> Array:
    added = np.arange(totals + SCORE_RANGE - 1) - np.arange(totals)[:, None]
    return np.where((added >= 0) & (added < SCORE_RANGE), added, SCORE_RANGE)


def crib_distribution(
    form: Form, throws: Array, starters: Array, unseen: Array, opponent_role: int
) -> Array:
    """The chance of each crib score, indexed by my throw and the starter.

    The opponent throws two of the `unseen` cards other than the starter. The distribution is
    computed from ranks first, and then adjusted for their nobs, a flush and my nobs.
    """
    is_unseen = np.zeros(52, bool)
    is_unseen[unseen] = True
    ranks = rank_counts(starters).nonzero()[0]
    of_starter, suits = ranks.searchsorted(RANK_OF[starters]), SUIT_OF[starters]
    remaining = rank_counts(unseen) - _ONE_HOT[ranks] * is_unseen[starters[0]]
    thrown = tables.throws(form).given(opponent_role, 4 - remaining)
    weights = ways_to_draw(2, remaining) * thrown
    total = weights.sum(1, keepdims=True)
    points = _points_with_pair().take(ADD_RANK[holdings(RANK_OF[throws])[:, None], ranks], 0)
    plain = histogram(points, weights / total)

    suited = is_unseen.reshape(4, 13)[suits] & (_ONE_HOT[RANK_OF[starters]] == 0)
    partners = (
        np.maximum(remaining - _ONE_HOT[JACK], 0) * (1 + _ONE_HOT[JACK]) * thrown[:, _WITH_JACK]
    )
    nobs = histogram(points.take(_WITH_JACK, -1), partners / total)
    without_and_with_nobs = np.concatenate([plain, plain - nobs + nobs.take(_SHIFT_BY_ONE, -1)], 1)
    distribution: Array = without_and_with_nobs.take(of_starter + len(ranks) * suited[:, JACK], 1)

    throw, starter = (flush_suit(throws)[:, None] == suits).nonzero()
    if len(throw):
        rank, cards = of_starter[starter], suited[starter]
        both = cards.take(_LOW, 1) * cards.take(_HIGH, 1) * (_LOW != _HIGH) * (thrown / total)[rank]
        flushes = histogram(points[throw, rank] + _HAS_JACK, both)
        distribution[throw, starter] += flushes.take(_SHIFT_BY_FIVE, -1) - flushes

    my_nobs = (throws[..., None] == suits * 13 + JACK).any(1).nonzero()
    distribution[my_nobs] = distribution[my_nobs].take(_SHIFT_BY_ONE, -1)
    return distribution


def typical_crib_distribution(form: Form, starter: int, unseen: Array, opponent_role: int) -> Array:
    """The chance of each crib score where my own throw is unknown too. It ignores my suits."""
    other_suits = (SUIT_OF[starter] + np.array([1, 2])) % 4
    cribs = crib_distribution(
        form, _PAIRS + 13 * other_suits, np.array([starter]), unseen, opponent_role
    )
    remaining = rank_counts(unseen)
    weights = ways_to_draw(2, remaining) * tables.throws(form).given(
        1 - opponent_role, 4 - remaining
    )
    distribution: Array = weights @ cribs[:, 0] / weights.sum()
    return distribution
