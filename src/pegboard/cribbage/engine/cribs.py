"""The crib of the standard game, exactly, against what a good opponent throws."""

from functools import cache
from typing import Final

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import (
    JACK,
    RANKS,
    STARTS,
    WITH,
    Array,
    holdings,
    of_size,
    ways,
)
from pegboard.cribbage.engine.show import RANK, SUIT, flush_suit, rank_counts

SCORES: Final = 30
"""A hand or crib scores from 0 to 29."""

_PAIRS = RANKS[of_size(2), :2]
_LOW, _HIGH = _PAIRS.T
_WITH_JACK = WITH[WITH[0, JACK]] - STARTS[2]
_HAS_JACK = (_PAIRS == JACK).any(1)
_UP_ONE, _UP_FIVE = (np.roll(np.arange(SCORES), points) for points in (1, 5))
_ONE = np.eye(13, dtype=int)


@cache
def _points_with_pair() -> Array:
    """By holding of three and holding of two."""
    points: Array = tables.scoring().show[holdings(_PAIRS, np.arange(STARTS[4])[:, None])]
    # Five fives have no chance of being dealt, but would score past the end of a spread.
    return points.clip(max=SCORES - 1)


def tally(points: Array, weights: Array) -> Array:
    """Weights summed by their points along the last axis."""
    rows = np.arange(0, points[..., 0].size * SCORES, SCORES).reshape(*points.shape[:-1], 1)
    each = np.empty(points.shape)
    each[:] = weights
    sums = np.bincount((points + rows).ravel(), each.ravel(), rows.size * SCORES)
    return sums.reshape(*points.shape[:-1], SCORES)


def adding(spreads: Array, totals: int) -> Array:
    """For each spread of scores: by a total, the chance of each total once a score is added."""
    padded = np.zeros((*spreads.shape[:-1], SCORES + 1), spreads.dtype)
    padded[..., :SCORES] = spreads
    return padded.take(_differences(totals), -1)


@cache
def _differences(totals: int) -> Array:
    added = np.arange(totals + SCORES - 1) - np.arange(totals)[:, None]
    return np.where((added >= 0) & (added < SCORES), added, SCORES)


def crib_spread(throws: Array, starters: Array, unseen: Array, other: int) -> Array:
    """By my throw and starter: the chance of each score.

    The opponent, whose role is `other`, throws two of the `unseen` cards, the starter aside.
    Ranks decide most of it; their nobs, a flush and my nobs then move some of the chances up.
    """
    free = np.zeros(52, bool)
    free[unseen] = True
    ranks = rank_counts(starters).nonzero()[0]
    of_starter, suits = ranks.searchsorted(RANK[starters]), SUIT[starters]
    left = rank_counts(unseen) - _ONE[ranks] * free[starters[0]]
    thrown = tables.throws().given(other, 4 - left)
    weights = ways(2, left) * thrown
    total = weights.sum(1, keepdims=True)
    points = _points_with_pair().take(WITH[holdings(RANK[throws])[:, None], ranks], 0)
    plain = tally(points, weights / total)

    suited = free.reshape(4, 13)[suits] & (_ONE[RANK[starters]] == 0)
    partners = np.maximum(left - _ONE[JACK], 0) * (1 + _ONE[JACK]) * thrown[:, _WITH_JACK]
    nobs = tally(points.take(_WITH_JACK, -1), partners / total)
    both_ways = np.concatenate([plain, plain - nobs + nobs.take(_UP_ONE, -1)], 1)
    spread: Array = both_ways.take(of_starter + len(ranks) * suited[:, JACK], 1)

    throw, starter = (flush_suit(throws)[:, None] == suits).nonzero()
    if len(throw):
        rank, cards = of_starter[starter], suited[starter]
        both = cards.take(_LOW, 1) * cards.take(_HIGH, 1) * (_LOW != _HIGH) * (thrown / total)[rank]
        flushes = tally(points[throw, rank] + _HAS_JACK, both)
        spread[throw, starter] += flushes.take(_UP_FIVE, -1) - flushes

    my_nobs = (throws[..., None] == suits * 13 + JACK).any(1).nonzero()
    spread[my_nobs] = spread[my_nobs].take(_UP_ONE, -1)
    return spread
