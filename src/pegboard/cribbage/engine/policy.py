"""The solved play: what to do in every position of two-handed, six-card pegging.

A position is the *line* of ranks laid this deal, who is to play, and what they still hold. That
implies every go. Its entry is one byte, naming a way to share eight eighths among the cards held.
"""

from itertools import product
from typing import Final, NamedTuple, Self

import numpy as np

from pegboard.cribbage.engine.holdings import SIZES, STARTS, Array

PONE: Final = 0
DEALER: Final = 1

LINE_STARTS: Final = np.array([(13**length - 1) // 12 for length in range(7)])
LINES: Final = int(LINE_STARTS[6])
"""Once six cards are down, one player has a card at most and the other needs no table."""

MIXES: Final = np.array([(0,) * 4, *(m for m in product(range(9), repeat=4) if sum(m) == 8)]) / 8
"""Each entry's chances for the cards held, lowest first. Entry 0: the solver never gets here."""

_ENTRIES = np.zeros((9,) * 4, np.uint8)
_ENTRIES[tuple((MIXES * 8).astype(int).T)] = np.arange(len(MIXES))

ROW_SIZES: Final = np.broadcast_to(SIZES[2:5, None], (2, 3, LINES))


def extend(line: Array | int, rank: Array | int) -> Array:
    """The number of a line after one more card. The empty line is 0."""
    return np.asarray(line * 13 + rank + 1)


def entries_for(chances: Array) -> Array:
    """The nearest entries to rows of four chances, by largest remainder."""
    eighths = chances * 8
    whole = eighths.astype(np.intp)
    standing = (whole - eighths).argsort(-1, kind="stable").argsort(-1)
    whole += standing < 8 - whole.sum(-1, keepdims=True)
    entries: Array = _ENTRIES[tuple(np.moveaxis(whole, -1, 0))]
    return entries


class Policy(NamedTuple):
    """Rows of entries, one entry for each holding that the player could have."""

    rows: Array
    """By role, cards held beyond two, and line: where the row starts. Absent rows share zeros."""
    entries: Array

    @classmethod
    def unpack(cls, present: Array, entries: Array) -> Self:
        """A policy from the rows that it has, in order, after one row of zeros."""
        sizes = ROW_SIZES[present]
        rows = np.zeros(present.shape, np.int32)
        rows[present] = SIZES[4] + sizes.cumsum() - sizes
        return cls(rows, entries)

    def look_up(self, role: Array | int, held: Array | int, line: Array, hand: Array) -> Array:
        """The entries for players who hold two to four cards, on lines of up to five."""
        row = self.rows.take((role * 3 + held - 2) * LINES + line)
        entries: Array = self.entries.take(row + hand - STARTS.take(held))
        return entries
