"""Many deals of any form at once, discarded for points. A seat's number is its place."""

from typing import NamedTuple

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import (
    JACK,
    RANKS,
    SIZES,
    STARTS,
    WITH,
    Array,
    holdings,
    of_size,
    ways,
)
from pegboard.cribbage.engine.show import RANK, SUIT, flush_suit, show_points, splits
from pegboard.cribbage.options import Rules

WAVERING = 0.2
"""Points of noise in each discard's worth. It stands in for the board, and for taste."""


class Split(NamedTuple):
    """The cards of every deal once the discards are made, by place."""

    kept: Array
    thrown: Array


class Deals:
    def __init__(self, rules: Rules, count: int, rng: np.random.Generator) -> None:
        self.rules = rules
        decks = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (count, 1)), axis=1)
        dealt = rules.seats * rules.dealt
        self.hands = decks[:, :dealt].reshape(count, rules.seats, -1).swapaxes(0, 1)
        self.extra = decks[:, dealt : dealt + rules.dealt_to_crib]
        self.starters = decks[:, -1]
        self._keeps, self._throws = splits(rules.dealt, rules.discards)
        self._kept = holdings(RANK[self.hands][..., self._keeps])
        self._thrown = holdings(RANK[self.hands][..., self._throws]) - STARTS[rules.discards]
        self._hand_means = np.array([self._hand_mean(place) for place in range(rules.seats)])
        self._noise = rng.gumbel(0, WAVERING, self._kept.shape)
        self.owns_crib = (rules.seats - 1 - np.arange(rules.seats)) % rules.sides == 0

    def _hand_mean(self, place: int) -> Array:
        """Each choice's mean over the starters, from its sum over the whole deck."""
        hands, kept, size = self.hands[place], self._kept[place], self._keeps.shape[1]
        by_starter = tables.scoring().show[WITH]
        sums = 4 * by_starter.sum(1)[kept]
        for ranks in RANK[hands].T:
            sums -= by_starter[kept, ranks[:, None]]
        suits, starters = SUIT[hands], 52 - self.rules.dealt
        of_suit = 13 - (suits[:, :, None] == suits[:, None, :]).sum(2)
        sums += (of_suit * (RANK[hands] == JACK))[:, self._keeps].sum(2)
        flush = flush_suit(hands[:, self._keeps]) >= 0
        sums += flush * (size * starters + of_suit[:, self._keeps[:, 0]])
        means: Array = sums / starters
        return means

    def split(self, cribs: Array, play: Array, boldness: Array | None = None) -> Split:
        """Discard for net points.

        `cribs` is the mean crib by place and throw. `play` is the mean pegged and conceded, by
        place and holding. Boldness, from -1 to 1, weighs a place's own points over the others'.
        """
        kept, thrown = [], []
        for place, hands in enumerate(self.hands):
            crib = cribs[place][self._thrown[place]]
            pegged, conceded = play[place][:, self._kept[place]]
            own = self._hand_means[place] + pegged + crib * self.owns_crib[place]
            theirs = conceded + crib * ~self.owns_crib[place]
            tilt = 0 if boldness is None else boldness[place]
            net = ((1 + tilt) * own - (1 - tilt) * theirs) * (-1 if self.rules.lowball else 1)
            choice = (net + self._noise[place]).argmax(1)
            kept.append(np.take_along_axis(hands, self._keeps[choice], 1))
            thrown.append(np.take_along_axis(hands, self._throws[choice], 1))
        return Split(np.array(kept), np.array(thrown))

    def crib_points(self, split: Split) -> Array:
        return show_points(np.hstack([*split.thrown, self.extra]), self.starters, crib=True)

    def crib_means(self, split: Split) -> Array:
        """By place and throw: the mean crib, had that been thrown to what the others gave."""
        size = self.rules.discards
        throws = RANKS[of_size(size), :size]
        means = np.zeros((self.rules.seats, len(throws)))
        for place in range(self.rules.seats):
            others = np.delete(split.thrown, place, 0)
            given = holdings(RANK[np.hstack([*others, self.extra, self.starters[:, None]])])
            rests, times = np.unique(given, return_counts=True)
            left = 4 - (RANKS[rests, :, None] == np.arange(13)).sum(1)
            points = tables.scoring().show[holdings(throws, rests[:, None])]
            means[place] = np.average(points, 0, times[:, None] * ways(size, left))
        means += (throws == JACK).sum(1) / 4
        return means

    def settle(self, play: Array, rounds: int = 3) -> tuple[Array, Split]:
        """Discards and mean cribs that agree with each other."""
        cribs = np.zeros((self.rules.seats, SIZES[self.rules.discards]))
        for _ in range(rounds):
            cribs = self.crib_means(self.split(cribs, play))
        return cribs, self.split(cribs, play)
