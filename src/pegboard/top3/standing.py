"""The game between attempts: whose turn it is, when it is over, and who has won."""

from typing import NamedTuple

from pegboard.top3.options import Options


class Standing(NamedTuple):
    """The totals, and how far the game has come."""

    options: Options
    scores: tuple[int, ...]
    first: int
    played: int = 0
    """Attempts finished, by all players together."""

    @property
    def turn(self) -> int:
        return (self.first + self.played) % len(self.scores)

    @property
    def round(self) -> int:
        """The number of the attempt that is due, from 1."""
        return self.played // len(self.scores) + 1

    @property
    def last_round(self) -> bool:
        """Whether the game is sure to end with this round."""
        if self.options.target is None:
            return self.round >= self.options.attempts
        return max(self.scores) >= self.options.target

    @property
    def over(self) -> bool:
        if self.turn != self.first:
            return False
        if self.options.target is None:
            return self.round > self.options.attempts
        return self.last_round

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @property
    def next_first(self) -> int:
        """Who starts a match's next game."""
        return (self.first + 1) % len(self.scores)

    def has_played_this_round(self, seat: int) -> bool:
        seats = len(self.scores)
        return (seat - self.first) % seats < self.played % seats

    def after(self, points: int) -> "Standing":
        """The standing once the attempt that is due has scored."""
        scores = list(self.scores)
        scores[self.turn] += points
        return Standing(self.options, tuple(scores), self.first, self.played + 1)
