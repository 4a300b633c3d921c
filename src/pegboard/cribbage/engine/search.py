"""A vectorised best response in two-handed play: all my orders of play against all hypotheses.

A *row* is one hypothesis about the opponent with one sequence of play. Each step plays one card in
every row, so all rows end together. The backward pass makes the same choice in all rows of an
information set, so that it never uses hidden cards. `take` replaces indexing because it is faster.
"""

from itertools import dropwhile
from typing import Final, NamedTuple

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.heuristics import Heuristic, heuristic_rank
from pegboard.cribbage.engine.holdings import (
    FOUR_CARDS,
    HOLDING_RANKS,
    LENGTH,
    LOWEST,
    REMOVE_RANK,
    VALUES,
    Array,
)
from pegboard.cribbage.engine.opponent import HEURISTICS, SOLVED, Hypotheses, Opponent
from pegboard.cribbage.engine.policy import MIXED_STRATEGIES, extend_sequence

_PACKING_BITS = 6
PACKING_BASE: Final = 1 << _PACKING_BITS
"""A row's points are packed into one number: mine times this, plus the opponent's."""

_MY_CARD = 16
"""A row's path has five bits for each card played: this flag if the card is mine, and its rank."""

_RANKS = np.ascontiguousarray(HOLDING_RANKS[: FOUR_CARDS.stop, :4])

# A strategy is an entry of the solved policy, or `_FIRST_MASK` plus a bit mask of cards to try.
_FIRST_MASK = len(MIXED_STRATEGIES)
_CARD_WEIGHTS = np.vstack([MIXED_STRATEGIES, np.arange(16)[:, None] >> np.arange(4) & 1])
_BRANCHES = (_CARD_WEIGHTS > 0).sum(1) > 1
_FIRST_CARD = (_CARD_WEIGHTS > 0).argmax(1)
# Four booleans are viewed as one integer, so that one `take` fetches them all.
_OTHER_CARDS = ((_CARD_WEIGHTS > 0) & (np.arange(4) > _FIRST_CARD[:, None])).view(np.uint32)

_FITS = VALUES[_RANKS] <= np.arange(32)[:, None, None]
_TRY_ALL = _FIRST_MASK + (_FITS & (np.diff(_RANKS, prepend=-1) != 0)) @ (1, 2, 4, 8)
"""By room and holding: the strategy that tries every rank that fits."""
_PLAY_ONLY = _FIRST_MASK + (1 << (_RANKS[:, :, None] < np.arange(14)).sum(1))
"""By holding and rank: the strategy that plays only that rank."""


class Root(NamedTuple):
    hand: int
    pile: int = 0
    sequence: int = 0
    my_turn: bool = True
    needs: tuple[int, int] = (PACKING_BASE, PACKING_BASE)
    """The points that I and the opponent need. Once either has them, nothing more is scored."""


class _Step(NamedTuple):
    """A row with several cards to try keeps the first, and the others are added as new rows."""

    rows: int
    """The number of rows before this step."""
    parents: Array
    """For each new row, the row that it was copied from."""
    chosen: Array
    """The rows in which I chose one of several cards."""
    paths: Array


# The fields of a row. `_HAND` is the holding of the player to move, and `_OTHER` the other's.
_HYPOTHESIS, _POINTS, _PATH, _SEQUENCE, _PILE, _IS_MY_TURN, _HAND, _OTHER, _STRATEGY = range(9)


class Search:
    def __init__(self, root: Root, opponent: Opponent, hypotheses: Hypotheses) -> None:
        self.cards = int(LENGTH[root.hand] + LENGTH[hypotheses.hand[0]])
        self.weight = hypotheses.weight.copy()
        self._root, self._opponent, self._styles = root, opponent, hypotheses.style
        self._steps: list[_Step] = []
        self._rows = rows = np.zeros((9, len(hypotheses.hand)), np.intp)
        rows[_HYPOTHESIS] = np.arange(len(hypotheses.hand))
        rows[_SEQUENCE], rows[_PILE], rows[_IS_MY_TURN] = root.sequence, root.pile, root.my_turn
        rows[_HAND if root.my_turn else _OTHER] = root.hand
        rows[_OTHER if root.my_turn else _HAND] = hypotheses.hand
        for cards_left in range(self.cards, 0, -1):
            # Holdings of one card are numbered from 1, in order of rank.
            ranks = self._branch(cards_left) if cards_left > 1 else self._rows[_HAND] - 1
            self._play_card(ranks, cards_left)
        self.hypothesis, self.packed_points = self._rows[_HYPOTHESIS], self._rows[_POINTS]

    def _branch(self, cards_left: int) -> Array:
        """Give each card to be tried a row, and return every row's rank."""
        rows, count = self._rows, len(self.weight)
        hand, strategy = rows[_HAND], rows[_STRATEGY]
        _TRY_ALL.take(tables.scoring().room.take(rows[_PILE]) * len(_RANKS) + hand, out=strategy)
        choosing = _BRANCHES.take(strategy).nonzero()[0]
        mine = rows[_IS_MY_TURN].take(choosing) > 0
        if len(theirs := choosing[~mine]):
            strategy[theirs] = self._opponent_strategy(rows.take(theirs, 1))

        others = _OTHER_CARDS.take(strategy.take(choosing)).view(bool).nonzero()[0]
        parents, positions = choosing.take(others >> 2), _FIRST_CARD.take(strategy)
        if len(parents):
            self._rows = rows = np.concatenate([rows, rows.take(parents, 1)], 1)
            positions = np.concatenate([positions, others & 3])
            self.weight = np.concatenate([self.weight, self.weight.take(parents)])
            if len(theirs):
                self.weight *= _CARD_WEIGHTS.take(rows[_STRATEGY] * 4 + positions)
        ranks: Array = _RANKS.take(rows[_HAND] * 4 + positions)

        chosen = np.concatenate([choosing[mine], count + mine.take(others >> 2).nonzero()[0]])
        paths = rows[_PATH].take(chosen) * 32 + _MY_CARD + ranks.take(chosen)
        self._steps.append(_Step(count, parents, chosen, paths))
        return ranks

    def _opponent_strategy(self, rows: Array) -> Array:
        hand, pile, style = rows[_HAND], rows[_PILE], self._styles.take(rows[_HYPOTHESIS])
        held, opponent = LENGTH.take(hand), self._opponent
        rank = heuristic_rank(HEURISTICS.take(style), pile, hand, int(held.max()))
        strategy: Array = _PLAY_ONLY.take(hand * 14 + rank)
        entry = opponent.policy.look_up(opponent.role, held, rows[_SEQUENCE], hand)
        np.copyto(strategy, entry, where=(entry > 0) & (style == SOLVED))
        if (needs := self._root.needs[1]) < PACKING_BASE // 2:
            # Whatever their style, a player who can peg out does.
            rank = heuristic_rank(Heuristic.GREEDY, pile, hand, int(held.max()))
            pegged = rows[_POINTS] % PACKING_BASE + tables.scoring().points.take(pile * 14 + rank)
            np.copyto(strategy, _PLAY_ONLY.take(hand * 14 + rank), where=pegged >= needs)
        return strategy

    def _play_card(self, rank: Array, cards_left: int) -> None:
        """Score a card in every row, with any go, and pass the turn."""
        after, points, room, _ = tables.scoring()
        _, packed_points, path, sequence, pile, mine, hand, other, _ = self._rows
        path *= 32
        path += mine * _MY_CARD + rank
        sequence[:] = extend_sequence(sequence, rank)
        transition = pile * 14 + rank
        after.take(transition, out=pile)
        space = room.take(pile)
        go = space < 31
        if cards_left > 1:
            rest = REMOVE_RANK.take(hand * 13 + rank)
            followed = LOWEST.take(other) <= space
            go &= ~followed & (LOWEST.take(rest) > space)
        pegged = points.take(transition) + go
        if min(self._root.needs) < PACKING_BASE // 2:
            pegged *= (packed_points < self._root.needs[0] * PACKING_BASE) & (
                packed_points & (PACKING_BASE - 1) < self._root.needs[1]
            )
        packed_points += pegged << mine * _PACKING_BITS
        if cards_left > 1:
            pile *= ~go
            if self._opponent.form.one_count:
                pile[pile == 0] = tables.scoring().over
            passes = followed | go & (other > 0)
            # Where the turn passes, swap the two holdings. XOR does it in place.
            swap = (rest ^ other) * passes
            np.bitwise_xor(rest, swap, out=hand)
            other ^= swap
            mine ^= passes

    def best_play(self, payoff: Array, *, keep_every_first_card: bool = False) -> Array:
        """Each row's weight when I maximise the mean `payoff`; 0 in the rows that I avoid.

        With `keep_every_first_card`, each first card is kept with its best continuation.
        """
        steps = self._steps[1:] if keep_every_first_card else self._steps
        steps = list(dropwhile(lambda step: not len(step.chosen), steps))
        value, avoided = payoff * self.weight, []
        for rows, parents, chosen, paths in reversed(steps):
            avoided.append(
                chosen[_dominated_rows(paths, value.take(chosen))] if len(chosen) else chosen
            )
            value[avoided[-1]] = 0
            value = value[:rows] + np.bincount(parents, value[rows:], rows)
        taken = np.ones(len(payoff), bool)
        for (rows, parents, _, _), worse in zip(steps, reversed(avoided), strict=True):
            taken[rows : rows + len(parents)] = taken.take(parents)
            taken[worse] = False
        weights: Array = self.weight * taken
        return weights

    def rank_played(self, number: int) -> Array:
        """In each row, the rank of the card with this number, counting from 0 at the root."""
        ranks: Array = self._rows[_PATH] >> 5 * (self.cards - 1 - number) & 15
        return ranks

    def is_mine(self, number: int) -> Array:
        """In each row, whether I play the card with this number."""
        mine: Array = self._rows[_PATH] >> 5 * (self.cards - 1 - number) & _MY_CARD > 0
        return mine


def _dominated_rows(paths: Array, values: Array) -> Array:
    """The rows whose last card has a lower total value than another in the same information set."""
    order = paths.argsort()
    in_order = paths.take(order)
    starts_group = np.ones(len(paths), bool)
    np.not_equal(in_order[1:], in_order[:-1], out=starts_group[1:])
    starts = starts_group.nonzero()[0]
    information_set = in_order.take(starts) >> 4
    ranking = np.lexsort((np.add.reduceat(values.take(order), starts), information_set))
    beaten = np.zeros(len(starts), bool)
    beaten[ranking[:-1]] = information_set[1:] == information_set[:-1]
    worse: Array = order[beaten.take(starts_group.cumsum() - 1)]
    return worse
