"""A solved policy for pegging in two-handed cribbage.

An information set is the *sequence* of ranks played in this deal, the player's role, and the
holding that they have left; the goes follow from those. Its *entry* is one byte, an index into
`MIXED_STRATEGIES`, which gives each card held a chance in eighths.
"""

from itertools import product
from typing import Final, NamedTuple, Self

import numpy as np

from pegboard.cribbage.engine.holdings import SIZES, STARTS, Array

PONE: Final = 0
DEALER: Final = 1

SEQUENCE_STARTS: Final = np.array([(13**length - 1) // 12 for length in range(7)])
SEQUENCES: Final = int(SEQUENCE_STARTS[6])
"""The number of sequences of up to five cards. After six, no choice needs a table."""

MIXED_STRATEGIES: Final = (
    np.array([(0,) * 4, *(m for m in product(range(9), repeat=4) if sum(m) == 8)]) / 8
)
"""Each entry's chances for the cards held, lowest first. Entry 0 marks an unreachable state."""

_ENTRIES = np.zeros((9,) * 4, np.uint8)
_ENTRIES[tuple((MIXED_STRATEGIES * 8).astype(int).T)] = np.arange(len(MIXED_STRATEGIES))

Strategy = dict[tuple[int, int], Array]
"""A policy laid out in full: by role and cards held, the entries by sequence and holding."""


def extend_sequence(sequence: Array | int, rank: Array | int) -> Array:
    """The number of a sequence after one more card. The empty sequence is 0."""
    return np.asarray(sequence * 13 + rank + 1)


def entries_for(chances: Array) -> Array:
    """Round rows of four chances to entries, by the largest remainder method."""
    eighths = chances * 8
    whole = eighths.astype(np.intp)
    remainder_order = (whole - eighths).argsort(-1, kind="stable").argsort(-1)
    whole += remainder_order < 8 - whole.sum(-1, keepdims=True)
    entries: Array = _ENTRIES[tuple(np.moveaxis(whole, -1, 0))]
    return entries


_BLOCK: Final = 13
"""Every row's length is a multiple of this."""


class SharedBlocks(NamedTuple):
    """A flat array in which equal blocks are held once. The entries shrink from 35 MB to 15.

    >>> SharedBlocks.of(np.tile(np.arange(13), 3)).take(np.array([2, 27])).tolist()
    [2, 1]
    """

    blocks: Array
    """For each block of the array, its row in `distinct`."""
    distinct: Array

    @classmethod
    def of(cls, array: Array) -> Self:
        # Sorting blocks as strings of bytes is many times faster than sorting them as rows.
        distinct, blocks = np.unique(array.view(f"V{_BLOCK * array.itemsize}"), return_inverse=True)
        return cls(blocks.astype(np.int32), distinct.view(array.dtype).reshape(-1, _BLOCK))

    def take(self, indices: Array) -> Array:
        block = indices // _BLOCK
        found: Array = self.distinct.take(indices + (self.blocks.take(block) - block) * _BLOCK)
        return found


_SLOTS: Final = list(product((PONE, DEALER), range(5)))
"""Each role with each number of cards held."""


class Policy(NamedTuple):
    """Rows of entries, one entry for each holding that the player could have."""

    firsts: Array
    """For each of `_SLOTS`: where its sequences begin in `rows`."""
    counts: Array
    """For each of `_SLOTS`: how many sequences it has. One absent row follows them."""
    rows: Array
    """Each row's offset in `entries`. Absent rows share the zeros at offset 0."""
    entries: SharedBlocks

    @classmethod
    def of(cls, strategy: Strategy) -> Self:
        return cls.unpack(pack(strategy))

    @classmethod
    def unpack(cls, stored: dict[str, Array]) -> Self:
        counts, present = stored["counts"], stored["present"]
        sizes = (
            np.repeat(SIZES[[held for _, held in _SLOTS]].astype(np.int32), counts + 1) * present
        )
        rows = (int(SIZES[4]) + sizes.cumsum(dtype=np.int32) - sizes) * present
        entries = SharedBlocks(stored["blocks"], stored["distinct"])
        return cls((counts + 1).cumsum() - counts - 1, counts, rows, entries)

    def look_up(self, role: Array | int, held: Array | int, sequence: Array, hand: Array) -> Array:
        """The entries for players who hold up to four cards. 0 where the policy has none."""
        slot = role * 5 + held
        row = self.rows.take(self.firsts.take(slot) + np.minimum(sequence, self.counts.take(slot)))
        return self.entries.take(row + hand - STARTS.take(held))

    def strategy(self) -> Strategy:
        """The reverse of `of`."""
        return {
            slot: self.entries.take(
                self.rows[first : first + count, None] + np.arange(SIZES[slot[1]])
            )
            for slot, first, count in zip(_SLOTS, self.firsts, self.counts, strict=True)
            if count
        }


def pack(strategy: Strategy) -> dict[str, Array]:
    """The arrays that are stored for a policy. Rows that cannot be reached are left out."""
    slots = [strategy.get(slot, np.zeros((0, 0), np.uint8)) for slot in _SLOTS]
    entries = [np.zeros(SIZES[4], np.uint8), *(rows[rows.any(1)].ravel() for rows in slots)]
    return {
        "counts": np.array([len(rows) for rows in slots]),
        "present": np.concatenate([np.append(rows.any(1), False) for rows in slots]),
        **SharedBlocks.of(np.concatenate(entries))._asdict(),
    }
