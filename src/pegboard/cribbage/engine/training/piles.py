"""The play's scoring as a finite-state machine, derived from `cribbage.scoring`."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pegboard.cribbage import cards
from pegboard.cribbage.engine.holdings import (
    VALUES,
    Array,
)
from pegboard.cribbage.scoring import peg_card

Ranks = tuple[int, ...]
_VALUES: list[int] = VALUES.tolist()


@cache
def _pair_and_run_points(tail: Ranks) -> int:
    """The last card's points for a pair or run. Fifteen and 31 depend on the whole count."""
    parts = peg_card([cards.RANKS[rank] for rank in tail])
    return sum(part.points for part in parts if part.kind in ("pair", "run"))


class Piles(NamedTuple):
    """Pile 0 is the empty one, and the last is `Scoring.over`. The last column is for `NO_RANK`."""

    after: Array
    """By pile and rank: the next pile; 0 after a 31, and -1 where the card does not fit."""
    points: Array
    room: Array
    """By pile: 31 less the count."""


def _scoring_tail(count: int, ranks: Ranks) -> Ranks:
    """The latest cards, as far back as they could still be part of a pair or a run."""
    for first in range(len(ranks)):
        tail = ranks[first:]
        may_pair = len(set(tail)) == 1 and count + _VALUES[tail[0]] <= 31
        if may_pair or _may_run(count, tail):
            return tail
    return ()


def _may_run(count: int, tail: Ranks) -> bool:
    if len(set(tail)) < len(tail):
        return False
    gaps = [rank for rank in range(min(tail), max(tail)) if rank not in tail]
    needed = gaps or [min(tail) - 1 if min(tail) else max(tail) + 1]
    return count + sum(_VALUES[rank] for rank in needed) <= 31


@cache
def piles() -> Piles:
    found: list[tuple[int, Ranks]] = [(0, ())]
    numbers = {found[0]: 0, (31, ()): 0}
    after, points = [], []
    for count, tail in found:
        after.append([-1] * 14)
        points.append([0] * 14)
        for rank in range(13):
            total, longer = count + _VALUES[rank], (*tail, rank)
            if total > 31 or longer.count(rank) > 4:
                continue
            pile = total, _scoring_tail(total, longer)
            if pile not in numbers:
                numbers[pile] = len(found)
                found.append(pile)
            after[-1][rank] = numbers[pile]
            points[-1][rank] = _pair_and_run_points(longer) + 2 * (total in (15, 31))
    after.append([len(found)] * 13 + [-1])
    points.append([0] * 14)
    room = [31 - count for count, _ in found] + [31]
    return Piles(np.array(after, np.int32), np.array(points, np.int8), np.array(room, np.int8))
