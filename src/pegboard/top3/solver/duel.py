"""Two players and a fixed number of attempts, solved exactly.

The chance of winning depends only on the lead and on the attempts left. Working out a game of a
hundred attempts takes far longer than a bot may think, so the chances are read from tables that
``scripts/solve_top3.py`` writes.
"""

import struct
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import isqrt
from pathlib import Path
from typing import Final

from pegboard.top3.options import ATTEMPTS
from pegboard.top3.solver.plan import SCORES, Number, Plan

ROWS: Final = range(2 * ATTEMPTS[-1])
"""A row for each number of attempts that both players together may have left after one."""

_CERTAIN: Final = 2**31
_CELL: Final = struct.Struct("<I")


def work_out(lead: int, joker: bool, reply: Callable[[int], Number]) -> Number:
    """The chance of whoever rolls now, given the other's chance at each lead of theirs."""
    plan = Plan({score: 1 - reply(-lead - score) for score in SCORES})
    return plan.opening_worth(joker=joker)


def chance(lead: int, left: int, joker: bool) -> float:
    """The chance that the player about to roll wins, with ``left`` attempts between the two.

    >>> round(chance(0, left=2, joker=False), 6)
    0.482226
    """
    if lead not in (held := leads(left)):
        return float(lead > 0)
    place = _row_starts()[left] + held.index(lead)
    cell: int = _CELL.unpack_from(_table(joker), _CELL.size * place)[0]
    return cell / _CERTAIN


def table_path(joker: bool) -> Path:
    return Path(__file__).with_name("duel-joker.bin" if joker else "duel.bin")


def solve(joker: bool) -> Iterator[bytes]:
    """The rows of a table, each worked out from the one before."""
    row = {lead: (lead > 0) + (lead == 0) / 2 for lead in leads(0)}

    def reply(lead: int) -> float:
        return row.get(lead, float(lead > 0))

    for left in ROWS:
        if left:
            row = {lead: work_out(lead, joker, reply) for lead in leads(left)}
        yield b"".join(_CELL.pack(round(win * _CERTAIN)) for win in row.values())


def leads(left: int) -> range:
    """The leads that a row holds. Beyond them the result is certain, to a cell's precision."""
    reach = SCORES[-1] + isqrt(450 * left)
    return range(-reach, reach + 1)


@cache
def _table(joker: bool) -> bytes:
    return table_path(joker).read_bytes()


@cache
def _row_starts() -> list[int]:
    return list(accumulate((len(leads(left)) for left in ROWS), initial=0))
