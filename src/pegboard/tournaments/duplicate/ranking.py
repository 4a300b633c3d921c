"""Ranks those who played the same deals: by their results, and by the chance given away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from pegboard.tables.table import GameOutcome
from pegboard.tournaments.duplicate.playthroughs import Playthrough
from pegboard.tournaments.standings import ranked

T = TypeVar("T")

_LOSS_STEP = 1e-4
"""Closer losses than this share a place."""


class Score(NamedTuple):
    """One game, for the seat that everyone played."""

    played_out: bool
    points: int
    spread: int
    won: bool
    scores: Sequence[int]
    """The player's side first."""

    @classmethod
    def of(cls, side: int, outcome: GameOutcome) -> Self:
        others = [*outcome.scores]
        mine, won = others.pop(side), side in outcome.winners
        # In lowball the lower score wins, so the sign comes from the result.
        spread = abs(mine - max(others)) * (1 if won else -1)
        return cls(not outcome.ending, outcome.points[side], spread, won, [mine, *others])

    @property
    def merit(self) -> tuple[bool, int, int]:
        """What ranks it: higher is better."""
        return self.played_out, self.points, self.spread


class PlayPlacing(NamedTuple):
    place: int
    games: int
    loss: float


def by_result(scores: Mapping[T, Score]) -> dict[T, int]:
    return {each: place for place, each in ranked(scores, lambda each: scores[each].merit)}


def by_play(games: Mapping[T, Iterable[Playthrough]]) -> dict[T, PlayPlacing]:
    """Best first. Only whole games count, and more of them rank higher, so leaving never pays."""
    losses = {
        player: counted
        for player, own in games.items()
        if (counted := [each.figures.loss for each in own if each.figures and each.is_played_out])
    }
    places = ranked(
        losses, lambda each: (len(losses[each]), -round(sum(losses[each]) / _LOSS_STEP))
    )
    return {
        each: PlayPlacing(place, len(losses[each]), sum(losses[each])) for place, each in places
    }
