"""The ways in which the play has been solved. Near a line, one player's points matter more."""

from typing import Final, NamedTuple

NEVER: Final = 99


class Stance(NamedTuple):
    name: str
    worth: tuple[int, int]
    """What a point counts for in the solved game, when pone pegs it and when the dealer does."""
    aims: tuple[tuple[int, int], ...]
    """The races that a player may be playing for: pone's points, and the dealer's."""


_FOR_POINTS = NEVER, NEVER

MIDGAME: Final = Stance("midgame", (1, 1), (_FOR_POINTS,))
PONE_PEGS: Final = Stance("pone-pegs", (4, 1), (_FOR_POINTS, (1, NEVER), (2, NEVER), (4, NEVER)))
"""Pone needs a few more than the hand will bring, and the dealer defends."""
DEALER_PEGS: Final = Stance("dealer-pegs", (1, 4), (_FOR_POINTS, (NEVER, 2), (NEVER, 3), (2, 4)))
"""The dealer must peg out before pone can count, and pone defends."""
BOTH_PEG: Final = Stance("both-peg", (1, 1), (_FOR_POINTS, (1, 1), (2, 2)))
"""Both are about to peg out, so both keep cards for the play alone."""

LAST_HOLES: Final = (PONE_PEGS, DEALER_PEGS, BOTH_PEG)
