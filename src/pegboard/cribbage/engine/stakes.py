"""Skunks, and what a choice is worth when the table plays for game points.

A skunk is a race too: I must reach the target before they pass the skunk line. So whatever gives
the chance of winning gives the chance of a skunk, with their finishing line moved.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

import numpy as np

from pegboard.cribbage.engine.holdings import Array
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.options import GAME_POINTS, Rules
from pegboard.game import DECIDED, Choice, best_first

Race = Callable[[Sequence[int]], Array]
"""From the points that each side needs, my side's chance of getting them first."""

_WIN: Final = GAME_POINTS["win"]
_FOR_SKUNK: Final = GAME_POINTS["skunk"] - _WIN
_WINS_PER_SKUNK: Final = _FOR_SKUNK / (2 * _WIN)
"""Turning a loss into a win takes game points from them, as well as giving them to me."""


class Outcomes(NamedTuple):
    """My side's chances. A skunk is also a win."""

    win: Array
    skunk: Array
    skunked: Array

    @property
    def game_points(self) -> Array:
        """Mine less theirs, on average."""
        points: Array = _WIN * (2 * self.win - 1) + _FOR_SKUNK * (self.skunk - self.skunked)
        return points

    def bonus(self, rules: Rules) -> Array:
        """What skunks add to the winning chance, at this table's stakes."""
        bonus: Array = (self.skunk - self.skunked) * (_WINS_PER_SKUNK * rules.for_game_points)
        return bonus

    def worth(self, rules: Rules) -> Array:
        worth: Array = self.win + self.bonus(rules)
        return worth

    def rounded(self) -> "Outcomes":
        """Rounding stops floating-point noise breaking ties."""
        return self.map(lambda each: each.round(6).clip(0, 1))

    def map(self, function: Callable[[Array], Array]) -> "Outcomes":
        return Outcomes(*map(function, self))


def outcomes(obs: Observation, race: Race, *, with_skunks: bool = True) -> Outcomes:
    """Skunks are left at zero if they are not wanted, and in a game with three sides."""
    win = race(obs.needs)
    skunk = skunked = np.zeros_like(win)
    if with_skunks and obs.rules.sides == 2:
        if needs := race_to_skunk(obs, 1 - obs.side):
            skunk = np.minimum(race(needs), win)
        if needs := race_to_skunk(obs, obs.side):
            skunked = 1 - np.maximum(race(needs), win)
    return Outcomes(win, skunk, skunked)


def race_to_skunk(obs: Observation, loser: int) -> list[int] | None:
    """Each side's needs, where the loser's is to pass the skunk line. None if it is safe."""
    lines, needs = obs.rules.skunk_lines, obs.needs
    if not lines or obs.scores[loser] > lines[0]:
        return None
    needs[loser] = lines[0] + 1 - obs.scores[loser]
    return needs


def best_for_stakes(choices: Iterable[Choice]) -> list[Choice]:
    """As `best_first`, except that a game is not decided while a skunk that counts is in doubt."""
    ranked = sorted(choices, key=lambda each: (-each.worth, -round(each.points, 9)))
    in_doubt = DECIDED < abs(ranked[0].bonus) / _WINS_PER_SKUNK < 1 - DECIDED
    return ranked if in_doubt else best_first(ranked)
