"""Where a table gets the seed of each game, and whether it may reveal them."""

from typing import NamedTuple, Self

from pegboard.fairness import new_seed
from pegboard.game import Json


class SeedSource(NamedTuple):
    """By default, each game gets a random seed, which is revealed when that game ends.

    A source is stored in its table's log, so it holds after a restart and on every server. It is
    not one of the `Terms`, which anyone may read and which a rematch repeats.
    """

    fixed: tuple[str, ...] = ()
    """A seed for each game of the match. Tables with the same seeds get the same cards or dice."""
    withheld: bool = False
    """Whether the seeds stay secret until `TableService.release_seeds` is called."""
    randomness: tuple[tuple[int, str], ...] = ()
    """What each seat added to a fixed seed, in the game that first had these cards."""

    @property
    def takes_randomness(self) -> bool:
        """A seat's own randomness would change the cards that a fixed seed gives."""
        return not self.fixed

    def seed_for(self, game: int) -> str:
        """The seed of a match's game, counting from 1."""
        return self.fixed[game - 1] if self.fixed else new_seed()

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        added = tuple((seat, text) for seat, text in stored.get("randomness", ()))
        return cls(tuple(stored["fixed"]), stored["withheld"], added)


RANDOM_SEEDS = SeedSource()
