"""Sets of ranks, numbered so that they can index tables.

Suits never matter in the play, and in the show they only add flushes and nobs. The engine
therefore works on *holdings*: up to six ranks, 0 for an ace to 12 for a king, in no order.
Smaller holdings come first, so that those of one size are a slice.

>>> int(SIZES[4]), HOLDING_RANKS[holding([10, 4, 4])][:3].tolist()
(1820, [4, 4, 10])
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

JACK: Final = 10
NO_RANK: Final = 13
"""Pads a short holding. Its value is above 31, so it can never be played."""
VALUES: Final = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 32])

_MAX_SIZE = 6
SIZES: Final = np.array([comb(12 + size, size) for size in range(_MAX_SIZE + 1)])
"""The number of holdings of each size."""
STARTS: Final = np.concatenate([[0], SIZES.cumsum()])
"""The number of the first holding of each size."""

HOLDING_RANKS: Final = np.array(
    [
        ranks + (NO_RANK,) * (_MAX_SIZE - size)
        for size in range(_MAX_SIZE + 1)
        for ranks in combinations_with_replacement(range(13), size)
    ]
)
"""Each holding's ranks, lowest first."""
LENGTH: Final = np.repeat(np.arange(_MAX_SIZE + 1), SIZES)
"""The number of cards in each holding."""
LOWEST: Final = VALUES[HOLDING_RANKS[:, 0]]
"""The value of each holding's lowest card."""


def of_size(size: int) -> slice:
    return slice(int(STARTS[size]), int(STARTS[size + 1]))


def _add_and_remove_tables() -> tuple[Array, Array]:
    """A holding's key has one octal digit for each rank, so adding a card is an addition."""
    digits = np.append(8 ** np.arange(13, dtype=np.int64), 0)
    keys = digits[HOLDING_RANKS].sum(1)
    order = keys.argsort()
    smaller = np.arange(STARTS[_MAX_SIZE])[:, None]
    more = order[np.searchsorted(keys[order], keys[smaller] + digits[:13])]
    fewer = np.zeros((len(keys), 13), np.intp)
    fewer[more, np.arange(13)] = smaller
    return more, fewer


ADD_RANK, REMOVE_RANK = _add_and_remove_tables()
"""By holding and rank: the holding with one such card more, or fewer."""

FOUR_CARDS: Final = of_size(4)
COPIES: Final = (HOLDING_RANKS[: FOUR_CARDS.stop, :, None] == np.arange(13)).sum(1)
"""By holding of up to four cards and rank: how many of that rank it has."""


def holding(ranks: Iterable[int]) -> int:
    """The number of the holding with these ranks."""
    result = 0
    for rank in ranks:
        result = ADD_RANK[result, rank]
    return int(result)


def holdings(ranks: Array, onto: Array | int = 0) -> Array:
    """The holdings whose ranks lie along the last axis, each added to `onto`."""
    result = np.asarray(onto)
    for position in range(ranks.shape[-1]):
        result = ADD_RANK[result, ranks[..., position]]
    return result


@cache
def _cards_in_order(size: int) -> tuple[Array, Array]:
    """By position and holding: the card's rank, and how many of that rank come before it."""
    ranks = np.ascontiguousarray(HOLDING_RANKS[of_size(size), :size].T)
    return ranks, np.array([(ranks[:at] == ranks[at]).sum(0) for at in range(size)])


def orders(size: int) -> Array:
    """For each holding of a size, the number of different orders of its ranks.

    >>> orders(2)[:2].tolist()  # two aces; an ace and a two
    [1, 2]
    """
    found: Array = factorial(size) // (_cards_in_order(size)[1] + 1).prod(0)
    return found


def ways_to_draw(size: int, unseen: Array) -> Array:
    """For each holding of a size, the ways to draw it in one order from the unseen cards.

    `unseen` counts the cards of each rank, along its last axis.

    >>> ways_to_draw(2, np.full(13, 4))[:2].tolist()  # two aces; an ace and a two
    [12, 16]
    """
    if size == 0:
        return np.ones((*unseen.shape[:-1], 1), int)
    ranks, earlier = _cards_in_order(size)
    available = unseen.take(ranks, -1) - earlier
    found: Array = np.maximum(available, 0).prod(-2)
    return found
