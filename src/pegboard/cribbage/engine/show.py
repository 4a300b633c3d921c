"""The show, for many hands at once. A card is its place in the deck."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Final

import numpy as np

from pegboard.cribbage.cards import DECK, Card
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import JACK, WITH, Array, holdings

NUMBER: Final = {card: number for number, card in enumerate(DECK)}
SUIT, RANK = np.divmod(np.arange(52), 13)

_NOBS = np.where(RANK == JACK, 1 << SUIT, 0)


def numbers(cards: Iterable[Card]) -> Array:
    return np.array([NUMBER[card] for card in cards], np.intp)


def unseen(seen: Array) -> Array:
    """The rest of the deck."""
    rest = np.ones(52, bool)
    rest[seen] = False
    return np.flatnonzero(rest)


def rank_counts(cards: Array) -> Array:
    return np.bincount(RANK[cards], minlength=13)


@cache
def splits(dealt: int, thrown: int) -> tuple[Array, Array]:
    """Every way to discard: the places kept, and the places thrown."""
    throws = list(combinations(range(dealt), thrown))
    keeps = [[place for place in range(dealt) if place not in throw] for throw in throws]
    return np.array(keeps, np.intp), np.array(throws, np.intp)


@cache
def mean_points() -> Array:
    """By holding: its mean with a starter, suits aside."""
    means: Array = tables.scoring().show[WITH].mean(1)
    return means


def flush_suit(hands: Array) -> Array:
    """The one suit of each hand along the last axis, or -1."""
    suits = SUIT[hands]
    return np.where((suits == suits[..., :1]).all(-1), suits[..., 0], -1)


def show_points(hands: Array, starters: Array, *, crib: bool = False) -> Array:
    """The points of the hands along the last axis, broadcast against the starters.

    >>> show_points(numbers(["5H", "5D", "5S", "JC"]), numbers(["5C", "2D"])).tolist()
    [29, 14]
    """
    points: Array = tables.scoring().show[WITH[holdings(RANK[hands]), RANK[starters]]]
    suit, size = flush_suit(hands), hands.shape[-1]
    points += _NOBS[hands].sum(-1) >> SUIT[starters] & 1
    points += np.where(suit == SUIT[starters], size + 1, 0 if crib else (suit >= 0) * size)
    return points
