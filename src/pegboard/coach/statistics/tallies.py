"""Sums of what happened, beside what was to be expected."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple, Self

Verdict = Literal["too_few", "usual", "low", "high", "very_low", "very_high"]

USUAL = 1.96
"""Standard deviations either way that hold 19 players in 20."""
RARE = 3.29
"""And that hold all but one in 1,000."""
_LEAST_VARIANCE = 3
"""Below this, a sum is too lumpy for the normal curve to describe it."""


class Tally(NamedTuple):
    """Means add up, and so do variances, since each trial is fair whatever came before it."""

    trials: float = 0
    seen: float = 0
    expected: float = 0
    variance: float = 0

    @classmethod
    def of_event(cls, happened: bool, chance: float) -> Self:
        return cls(1, int(happened), chance, chance * (1 - chance))

    @classmethod
    def of_draw(cls, seen: float, equally_likely: Sequence[float]) -> Self:
        """
        >>> Tally.of_draw(4, [0, 4])
        Tally(trials=1, seen=4, expected=2.0, variance=4.0)
        """
        mean = fmean(equally_likely)
        return cls(1, seen, mean, fmean((each - mean) ** 2 for each in equally_likely))

    @property
    def deviation(self) -> float:
        return float(self.variance**0.5)

    @property
    def verdict(self) -> Verdict:
        if self.variance < _LEAST_VARIANCE:
            return "too_few"
        off = (self.seen - self.expected) / self.deviation
        if abs(off) <= USUAL:
            return "usual"
        if abs(off) <= RARE:
            return "high" if off > 0 else "low"
        return "very_high" if off > 0 else "very_low"


Named = tuple[str, Tally]
"""Names are stored, so a later release must keep their meaning."""


def added_up(tallies: Iterable[tuple[str, Sequence[float]]]) -> Mapping[str, Tally]:
    by_name = defaultdict(list)
    for name, tally in tallies:
        by_name[name].append(tally)
    return {
        name: Tally(*(round(sum(column), 6) for column in zip(*alike, strict=True)))
        for name, alike in by_name.items()
    }
