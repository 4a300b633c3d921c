"""The best way to play one attempt, given what each score would be worth.

All that matters of a roll is the best keep in it, so the solver never lists rolls: it ranks the
keeps, and counts the rolls in which each is the best on offer.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import add
from typing import Final, Generic, NamedTuple, TypeVar

from pegboard.top3.attempt import Attempt, Keep
from pegboard.top3.dice import DICE, FACES

Number = TypeVar("Number", Fraction, float)

SCORES: Final = range(1, 16)
WAYS: Final = 6**16
"""The ways for all the dice of a full attempt to fall: 5 + 4 + 3 + 2 + 1, and the joker."""


class Spread(NamedTuple):
    """How likely each score is, exactly."""

    ways: Mapping[int, int]
    """For each score that can come, its share of `WAYS`."""

    @staticmethod
    def mixed(parts: Sequence[tuple[int, "Spread"]]) -> "Spread":
        """The spread before a roll, from those after it and the ways to reach each."""
        ways: Counter[int] = Counter()
        for weight, part in parts:
            for score, count in part.ways.items():
                ways[score] += weight * count
        rolls = sum(weight for weight, _ in parts)
        return Spread({score: ways[score] // rolls for score in sorted(ways)})

    @property
    def odds(self) -> dict[int, Fraction]:
        return {score: Fraction(ways, WAYS) for score, ways in self.ways.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(score * ways for score, ways in self.ways.items()), WAYS)

    def mean_of(self, payoff: Mapping[int, float]) -> float:
        return sum(payoff[score] * (ways / WAYS) for score, ways in self.ways.items())


class _Rung:
    """An attempt before a roll, with the rungs that each keep would lead to."""

    __slots__ = ("by_face", "by_joker", "dice", "joker", "points")

    def __init__(self, attempt: Attempt) -> None:
        self.points, self.dice, self.joker = attempt.points, attempt.dice_left, attempt.joker
        self.by_face = [_rung(attempt.after_keep(Keep(face))) for face in attempt.higher_faces]
        self.by_joker = _rung(attempt.after_keep(Keep(self.joker, True))) if self.joker else None


_RUNGS: dict[tuple[object, ...], _Rung] = {}


def _rung(attempt: Attempt) -> _Rung:
    """Attempts with the same future share a rung; there are fewer than a hundred."""
    if attempt.joker not in attempt.higher_faces:
        attempt = attempt._replace(joker=None)
    key = (attempt.dice_left, attempt.higher_faces, attempt.points, attempt.joker)
    if key not in _RUNGS:
        _RUNGS[key] = _Rung(attempt)
    return _RUNGS[key]


class Plan(Generic[Number]):
    """Play that gets the most from a payoff for each score. Fractions stay exact.

    >>> for_points().worth(Attempt(kept=(1, 2, 3, 4)))
    Fraction(53, 6)
    """

    def __init__(self, payoff: Mapping[int, Number]) -> None:
        self._payoff: Mapping[int, Number] = payoff
        self._worths: dict[_Rung, Number] = {}
        self._spreads: dict[_Rung, Spread] = {}

    def worth(self, attempt: Attempt) -> Number:
        """The mean payoff before the attempt's next roll."""
        return self._worth(_rung(attempt))

    def opening_worth(self, *, joker: bool) -> Number:
        """The mean payoff of a whole attempt."""
        openings = _joker_faces(Attempt()) if joker else [Attempt()]
        return _mean([(1, self.worth(each)) for each in openings])

    def best_keep(self, rolled: Attempt) -> Keep:
        return max(rolled.keeps, key=lambda keep: self.worth(rolled.after_keep(keep)))

    def spread(self, attempt: Attempt, *, unseen_joker: bool = False) -> Spread:
        """The scores that this play leads to, from before a roll or from a roll that has fallen."""
        if unseen_joker:
            return Spread.mixed([(1, self.spread(each)) for each in _joker_faces(attempt)])
        if attempt.ending:
            return Spread({attempt.points: WAYS})
        if attempt.dice:
            attempt = attempt.after_keep(self.best_keep(attempt))
        return self._spread(_rung(attempt))

    def _worth(self, rung: _Rung) -> Number:
        if not rung.by_face:
            return self._payoff[rung.points]
        if rung not in self._worths:
            self._worths[rung] = _mean(
                [
                    (ways, self._worth(to) if to else self._payoff[rung.points])
                    for ways, to in self._steps(rung)
                ]
            )
        return self._worths[rung]

    def _spread(self, rung: _Rung) -> Spread:
        stopped = Spread({rung.points: WAYS})
        if rung.by_face and rung not in self._spreads:
            self._spreads[rung] = Spread.mixed(
                [(ways, self._spread(to) if to else stopped) for ways, to in self._steps(rung)]
            )
        return self._spreads.get(rung, stopped)

    def _steps(self, rung: _Rung) -> Iterator[tuple[int, _Rung | None]]:
        """Where the next roll leads, and in how many ways. None ends the attempt."""
        opening = rung.dice == DICE
        # The first keep is the lowest face rolled; any later one is the best face rolled.
        wanted = rung.by_face if opening else sorted(rung.by_face, key=self._worth, reverse=True)
        for passed, step in enumerate(wanted):
            # Rolls with this face, and none of those that would be taken before it.
            ways = (6 - passed) ** rung.dice - (5 - passed) ** rung.dice
            if rung.joker and rung.by_joker and (not opening or rung.joker <= FACES[passed]):
                yield ways, max(step, rung.by_joker, key=self._worth)
            else:
                yield ways, step
        if not opening:
            yield (6 - len(wanted)) ** rung.dice, rung.by_joker


def _mean(parts: Sequence[tuple[int, Number]]) -> Number:
    first, *others = (ways * worth for ways, worth in parts)
    return reduce(add, others, first) / sum(ways for ways, _ in parts)


def _joker_faces(attempt: Attempt) -> list[Attempt]:
    """The attempt with each face that its joker could show."""
    return [attempt._replace(joker=face) for face in FACES]


@cache
def for_points() -> Plan[Fraction]:
    """The play with the highest mean score."""
    return Plan({score: Fraction(score) for score in SCORES})


@cache
def best_spread(joker: bool) -> Spread:
    """The scores of a whole attempt, played for the highest mean.

    >>> best_spread(joker=False).mean
    Fraction(2683956742099, 470184984576)
    """
    return for_points().spread(Attempt(), unseen_joker=joker)
