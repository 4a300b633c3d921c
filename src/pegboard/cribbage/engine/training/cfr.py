"""Solves the play by CFR+, and measures how far a strategy is from perfect."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD, Form
from pegboard.cribbage.engine.holdings import COPIES, SIZES, Array, ways_to_draw
from pegboard.cribbage.engine.policy import (
    DEALER,
    MIXED_STRATEGIES,
    PONE,
    SEQUENCE_STARTS,
    SEQUENCES,
    Strategy,
    entries_for,
)
from pegboard.cribbage.engine.training.endgames import endgames
from pegboard.cribbage.engine.training.traversal import DEPTH, Tree, traverse

# By role and cards held: the most cards that can have been laid when that player has a choice.
_DECISIONS = {
    SIX_CARD: {
        (PONE, 4): 0,
        (DEALER, 4): 1,
        (PONE, 3): 2,
        (DEALER, 3): 4,
        (PONE, 2): 5,
        (DEALER, 2): 5,
    },
    FIVE_CARD: {(PONE, 3): 0, (DEALER, 3): 1, (PONE, 2): 2, (DEALER, 2): 3},
}


class Restriction(NamedTuple):
    """Makes one role's opponent greedy part of the time, which gives a restricted Nash response."""

    role: int
    share: float
    kept: Array
    """By role: the weight of each holding that a greedy player keeps."""


class CfrSolver:
    """CFR+ for the play. `kept` gives, by role, the weight of each starting holding.

    A pair of holdings is as likely as their weights times the ways to draw both from one deck.
    The stake is the points pegged, each times the `worth` of the role that pegs it.
    """

    def __init__(self, form: Form, kept: Array, worth: tuple[int, int] = (1, 1)) -> None:
        self.kept = kept
        self._form, self._iterations = form, 0
        self._joint_ways = ways_to_draw(form.kept, 4 - COPIES[form.hands])
        self._joint_ways *= ways_to_draw(form.kept, np.full(13, 4))[:, None]
        rows = np.zeros((2, 3, SEQUENCES), np.int64)
        for (role, held), block in self._blocks():
            starts = np.arange(block.start, block.stop, SIZES[held] * held)
            rows[role, held - 2, : len(starts)] = starts
        scoring, ends, hands = tables.scoring(), endgames(form, worth), SIZES[form.kept]
        self._tree = Tree(
            after=ends.after,
            points=scoring.points.astype(np.int8),
            room=scoring.room.astype(np.int8),
            restart=ends.restart,
            solo_endgames=ends.solo,
            last_card_endgames=ends.last_cards,
            worth=np.array(worth),
            rows=rows,
            regrets=np.zeros(block.stop, np.float32),
            totals=np.zeros(block.stop, np.float32),
            reach=np.zeros((DEPTH, hands)),
            greedy_reach=np.zeros((DEPTH, hands)),
            value=np.zeros((DEPTH, hands)),
            chances=np.zeros((DEPTH, hands * 4)),
            card_value=np.zeros((DEPTH, hands * 4)),
            left=np.full(13, 4),
            held=np.full(2, form.kept),
            go_room=np.zeros(2, np.int64),
        )

    def _blocks(self) -> Iterator[tuple[tuple[int, int], slice]]:
        """For each role and number of cards held: its slice of the regrets."""
        start = 0
        for (role, held), laid in _DECISIONS[self._form].items():
            size = int(SEQUENCE_STARTS[laid + 1] * SIZES[held] * held)
            yield (role, held), slice(start, start + size)
            start += size

    def _traverse(
        self,
        tree: Tree,
        role: int,
        *,
        respond: bool,
        weight: float = 1,
        restriction: Restriction | None = None,
    ) -> Array:
        """A role's mean net points with each holding."""
        others, greedy = self.kept[1 - role], 0
        if restriction and restriction.role == role:
            others = others * (1 - restriction.share)
            greedy = restriction.kept[1 - role] * restriction.share
        tree.reach[0], tree.greedy_reach[0] = others * weight, greedy * weight
        # Passing 1 / weight as `ways` cancels it in the regrets, so only the average strategy is
        # weighted.
        traverse(tree, role, respond, 0, PONE, 0, 0, False, 0.0, 1 / weight)
        value: Array = tree.value[0] / np.maximum(self._joint_ways @ (others + greedy), 1e-300)
        return value

    def iterate(self, restriction: Restriction | None = None) -> Array:
        """Improve both players once. Returns each holding's mean net points, by role."""
        self._iterations += 1
        weight = float(self._iterations) ** 3
        return np.array(
            [
                self._traverse(
                    self._tree, role, respond=False, weight=weight, restriction=restriction
                )
                for role in (PONE, DEALER)
            ]
        )

    def strategy(self, role: int) -> Strategy:
        """A role's average strategy so far, rounded to eighths, without its unreachable states."""
        tree = self._tree_for(self._rounded(self._tree.totals, role))
        self._traverse(tree, 1 - role, respond=True)
        return self._rounded(tree.totals, role)

    def respond(self, strategy: Strategy, role: int) -> tuple[float, Strategy]:
        """A role's best response to a strategy: its mean net points, and how it plays."""
        tree = self._tree_for(strategy)
        value = self._traverse(tree, role, respond=True)
        likelihood = self.kept[role] * (self._joint_ways @ self.kept[1 - role])
        return float(np.average(value, weights=likelihood)), self._rounded(tree.totals, role)

    def _tree_for(self, strategy: Strategy) -> Tree:
        chances = np.zeros_like(self._tree.regrets)
        for (role, held), block in self._blocks():
            if (entries := strategy.get((role, held))) is not None:
                mixed = MIXED_STRATEGIES[:, :held].astype(np.float32)
                chances[block][: entries.size * held] = mixed[entries].ravel()
        return self._tree._replace(regrets=chances, totals=np.zeros_like(chances))

    def _rounded(self, totals: Array, role: int) -> Strategy:
        strategy = {}
        for (owner, held), block in self._blocks():
            if owner == role:
                cards = totals[block].reshape(-1, held)
                sums = cards @ np.ones(held, np.float32)
                used = np.flatnonzero(sums)
                chances = np.zeros((len(used), 4), np.float32)
                chances[:, :held] = cards[used] / sums[used, None]
                entries = np.zeros((len(sums) // SIZES[held], SIZES[held]), np.uint8)
                entries.flat[used] = entries_for(chances)
                strategy[role, held] = entries
        return strategy
