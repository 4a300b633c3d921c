"""The play of many deals at once, for any number of seats."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import LENGTH, LOWEST, WITHOUT, Array

Pick = Callable[[Array, Array, Array], Array]
"""From each deal's seat, pile and holding, the rank to play."""


class Pegged(NamedTuple):
    """Points in each deal, and who takes them."""

    seat: Array | int
    points: Array | int


def play_out(
    hands: Array, pile: Array, last: int, pick: Pick, *, one_count: bool = False
) -> Iterator[Pegged]:
    """All that is pegged from here on, in order, `last` having just laid a card or dealt.

    `hands` has holdings by seat and deal; a seat holds as many cards in one deal as in another.
    """
    after, points, room, _ = tables.scoring()
    count = hands.shape[1]
    deals, hands = np.arange(count), hands.copy()
    seat, cards = np.full(count, last), int(LENGTH[hands[:, 0]].sum())
    # Under the one count of the five-card game, an empty pile after a card means a 31.
    live = (pile > 0) | (not one_count or cards == 6)
    for left in range(cards, -1, -1):
        lowest = LOWEST[hands]
        stuck = (lowest.min(0) > room[pile]) & (pile > 0)
        yield Pegged(seat, stuck & live)
        pile = np.where(stuck, 0, pile)
        if one_count and left < cards:
            live &= pile > 0
        elif one_count:
            live &= ~stuck
        if not left:
            return
        seat = _next_to_play(seat, lowest <= room[pile])
        hand = hands[seat, deals]
        rank = pick(seat, pile, hand)
        yield Pegged(seat, points[pile, rank] * live)
        hands[seat, deals] = WITHOUT[hand, rank]
        pile = after[pile, rank]


def _next_to_play(last: Array, able: Array) -> Array:
    seats = len(able)
    pattern = (able << np.arange(seats)[:, None]).sum(0)
    following: Array = _FOLLOWING[seats][last, pattern]
    return following


def _following(seats: int) -> Array:
    """By the last seat to play and the set of seats that can, as bits: whose turn it is."""
    table = np.zeros((seats, 1 << seats), np.intp)
    for last, able in np.ndindex(table.shape):
        in_turn = [(last + step) % seats for step in range(1, seats + 1)]
        table[last, able] = next((seat for seat in in_turn if able >> seat & 1), 0)
    return table


_FOLLOWING = {seats: _following(seats) for seats in (2, 3, 4)}
