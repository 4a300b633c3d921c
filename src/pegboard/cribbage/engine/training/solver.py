"""Solves the play by CFR+, and measures how far a policy is from perfect."""

from collections.abc import Iterable, Iterator

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import (
    COPIES,
    FOURS,
    LENGTH,
    RANKS,
    SIZES,
    STARTS,
    Array,
    ways,
)
from pegboard.cribbage.engine.policy import (
    DEALER,
    LINE_STARTS,
    LINES,
    MIXES,
    PONE,
    Policy,
    entries_for,
)
from pegboard.cribbage.engine.training.endings import last_cards, played_out
from pegboard.cribbage.engine.training.walk import DEPTH, Tree, walk

# Role, cards held, and the lengths of the lines on which that player can have a choice.
_CHOICES = [
    (PONE, 2, (3, 4, 5)),
    (PONE, 3, (2,)),
    (PONE, 4, (0,)),
    (DEALER, 2, (4, 5)),
    (DEALER, 3, (3, 4)),
    (DEALER, 4, (1,)),
]


def _blocks() -> Iterator[tuple[int, int, slice, slice]]:
    """Role, cards held, their lines, and their place among the regrets."""
    start = 0
    for role, held, lengths in _CHOICES:
        first, last = int(LINE_STARTS[lengths[0]]), int(LINE_STARTS[lengths[-1] + 1])
        size = (last - first) * int(SIZES[held]) * held
        yield role, held, slice(first, last), slice(start, start + size)
        start += size


class Solver:
    """The play between two players whose holdings follow `kept`: by role, a weight for each.

    A pair of holdings is as likely as their weights times the ways to draw both from one deck.
    """

    def __init__(self, kept: Array) -> None:
        self.kept = kept
        self.iterations = 0
        self._together = ways(4, 4 - COPIES[FOURS]) * ways(4, np.full(13, 4))[:, None]
        rows = np.zeros((2, 3, LINES), np.int64)
        for role, held, lines, block in _blocks():
            rows[role, held - 2, lines] = np.arange(block.start, block.stop, SIZES[held] * held)
        scoring, alone = tables.scoring(), played_out()
        self._tree = Tree(
            after=scoring.after.astype(np.int32),
            points=scoring.points.astype(np.int8),
            room=scoring.room.astype(np.int8),
            played_out=alone,
            last_cards=last_cards(alone),
            rows=rows,
            regrets=np.zeros(block.stop, np.float32),
            totals=np.zeros(block.stop, np.float32),
            reach=np.zeros((DEPTH, SIZES[4])),
            worth=np.zeros((DEPTH, SIZES[4])),
            chances=np.zeros((DEPTH, SIZES[4] * 4)),
            card_worth=np.zeros((DEPTH, SIZES[4] * 4)),
            left=np.full(13, 4),
            held=np.full(2, 4),
            said_go=np.zeros(2, np.int64),
        )

    def _walk(self, tree: Tree, role: int, respond: bool, weight: float = 1) -> Array:
        """A role's mean net points with each holding."""
        others = self.kept[1 - role]
        tree.reach[0] = others * weight
        # `ways` divides the weight out again, so that it bears on the average play alone.
        walk(tree, role, respond, 0, PONE, 0, 0, False, 0.0, 1 / weight)
        worth: Array = tree.worth[0] / np.maximum(self._together @ others, 1e-300)
        return worth

    def iterate(self) -> Array:
        """Improve both players once. Returns each holding's mean net points, by role."""
        self.iterations += 1
        weight = float(self.iterations) ** 3
        return np.array([self._walk(self._tree, role, False, weight) for role in (PONE, DEALER)])

    def policy(self) -> Policy:
        """The average play so far, rounded to eighths, without what it never reaches."""
        rounded = _pack(self._tree.totals)
        tree = self._playing(rounded)
        reached = np.zeros_like(tree.totals)
        for role in (PONE, DEALER):
            tree.totals[:] = 0
            self._walk(tree, 1 - role, True)
            for owner, _, _, block in _blocks():
                if owner == role:
                    reached[block] = tree.totals[block]
        return _pack(reached)

    def respond(self, policy: Policy, role: int) -> tuple[float, Policy]:
        """A role's best mean net points against a policy, and the play that gets them."""
        tree = self._playing(policy)
        worth = self._walk(tree, role, True)
        likelihood = self.kept[role] * (self._together @ self.kept[1 - role])
        return float(np.average(worth, weights=likelihood)), _pack(tree.totals)

    def tabulate(self, choices: Iterable[tuple[int, Array, Array, Array]]) -> Policy:
        """The policy in which a role, on these lines and with these holdings, plays these ranks."""
        totals = np.zeros_like(self._tree.totals)
        for role, lines, hands, ranks in choices:
            held, places = LENGTH[hands], (RANKS[hands] < ranks[:, None]).sum(1)
            rows = self._tree.rows[role, held - 2, lines]
            totals[rows + (hands - STARTS[held]) * held + places] = 1
        return _pack(totals)

    def _playing(self, policy: Policy) -> Tree:
        chances = np.zeros_like(self._tree.regrets)
        for role, held, lines, block in _blocks():
            rows = policy.rows[role, held - 2, lines]
            present = np.flatnonzero(rows)
            entries = policy.entries[rows[present, None] + np.arange(SIZES[held])]
            mixes = MIXES[:, :held].astype(np.float32)
            chances[block].reshape(len(rows), -1, held)[present] = mixes[entries]
        return self._tree._replace(regrets=chances, totals=np.zeros_like(chances))


def _pack(totals: Array) -> Policy:
    present = np.zeros((2, 3, LINES), bool)
    parts = [np.zeros(SIZES[4], np.uint8)]
    for role, held, lines, block in _blocks():
        cards = totals[block].reshape(-1, held)
        sums = cards @ np.ones(held, np.float32)
        used = np.flatnonzero(sums)
        chances = np.zeros((len(used), 4), np.float32)
        chances[:, :held] = cards[used] / sums[used, None]
        entries = np.zeros((len(sums) // SIZES[held], SIZES[held]), np.uint8)
        entries.flat[used] = entries_for(chances)
        present[role, held - 2, lines] = entries.any(1)
        parts.append(entries[present[role, held - 2, lines]].ravel())
    return Policy.unpack(present, np.concatenate(parts))
