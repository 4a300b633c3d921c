"""What a holding pegs, and concedes, when it is played for an aim."""

from typing import Final, NamedTuple, Self

import numpy as np

from pegboard.cribbage.engine.holdings import Array

PLAY_TOTALS: Final = (12, 14)
"""The number of totals kept for pone and the dealer. Higher ones are capped."""
ORDERED_TOTALS: Final = 6
"""Who got there first is kept only for pone's totals below this. Beyond, it is called even."""


class Plays(NamedTuple):
    """The last two axes are pone's points and the dealer's."""

    spread: Array
    """The chance of each pair of totals."""
    first: Array
    """The chance that both peg that many, and pone gets there first."""

    def pone_pegs_out(self, pone_needs: int, dealer_needs: int) -> Array:
        """The chance that pone pegs what they need before the dealer does."""
        enough = self.spread[..., pone_needs:, :]
        chance: Array = enough[..., : max(dealer_needs, 0)].sum((-2, -1))
        if 0 < dealer_needs < enough.shape[-1]:
            if pone_needs < self.first.shape[-2]:
                chance += self.first[..., pone_needs, dealer_needs]
            else:
                chance += enough[..., dealer_needs:].sum((-2, -1)) / 2
        return chance


class StoredPlays(NamedTuple):
    """By role, aim and holding kept. A byte holds a chance's square root, to keep small ones."""

    spread: Array
    first: Array

    @classmethod
    def of(cls, plays: Plays) -> Self:
        tables = plays.spread, plays.first[..., :ORDERED_TOTALS, :]
        return cls(*(np.rint(255 * np.sqrt(each.clip(0))).astype(np.uint8) for each in tables))

    @property
    def aims(self) -> int:
        return int(self.spread.shape[1])

    def take(self, role: int, aim: int | slice, kept: Array | slice = slice(None)) -> Plays:
        spread, first = (
            np.square(each[role, aim][..., kept, :, :], dtype=np.float32) for each in self
        )
        total = spread.sum((-2, -1), keepdims=True)
        spread /= total
        first /= total
        return Plays(spread, first)
