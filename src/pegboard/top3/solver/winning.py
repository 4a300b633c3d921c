"""Playing an attempt to win the game."""

from functools import lru_cache
from typing import Final

from pegboard.top3.attempt import Attempt
from pegboard.top3.solver import duel, field
from pegboard.top3.solver.plan import SCORES, Plan
from pegboard.top3.standing import Standing

_PRIDE: Final = 1e-9
"""What a point is worth in itself, so that a game already won or lost is still played well."""


class Outlook:
    """What the attempt that is due means for each seat's chance of winning."""

    def __init__(self, standing: Standing) -> None:
        options, seats, turn = standing.options, len(standing.scores), standing.turn
        self._joker = options.joker
        is_duel = seats == 2 and options.target is None
        if seats == 1:
            self.stakes: dict[int, tuple[float, ...]] = dict.fromkeys(SCORES, (1.0,))
        else:
            self.stakes = _duel_stakes(standing) if is_duel else field.stakes(standing)
        self.exact = seats == 1 or is_duel or standing.after(SCORES[0]).over
        self._plan = Plan(
            {score: wins[turn] + _PRIDE * score for score, wins in self.stakes.items()}
        )

    def chances(self, attempt: Attempt) -> tuple[float, ...]:
        """Each seat's chance from this point of the attempt, if its player plays to win."""
        unseen = self._joker and attempt == Attempt()
        spread = self._plan.spread(attempt, unseen_joker=unseen)
        by_seat = zip(*self.stakes.values(), strict=True)
        return tuple(min(spread.mean_of(dict(zip(SCORES, w, strict=True))), 1) for w in by_seat)


@lru_cache(maxsize=32)
def outlook(standing: Standing) -> Outlook:
    return Outlook(standing)


def _duel_stakes(standing: Standing) -> dict[int, tuple[float, ...]]:
    turn, options = standing.turn, standing.options
    lead = standing.scores[turn] - standing.scores[1 - turn]
    left = 2 * options.attempts - standing.played - 1
    theirs = {score: duel.chance(-lead - score, left, options.joker) for score in SCORES}
    return {score: (win, 1 - win) if turn else (1 - win, win) for score, win in theirs.items()}
