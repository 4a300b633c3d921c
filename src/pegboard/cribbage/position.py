"""Everything on the table at one moment, face up or down."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from pegboard.cribbage.cards import VALUE, Card, Cards
from pegboard.cribbage.options import Rules
from pegboard.cribbage.scoring import MAX_COUNT, Combination

Phase: TypeAlias = Literal["cut", "deal", "discard", "starter", "play", "claim", "muggins", "over"]
"""The verb of the action that is due."""

Source: TypeAlias = Literal["play", "hand", "crib"]


class Tally(NamedTuple):
    """The counting of one hand or crib, or under muggins of one card in the play."""

    seat: int
    source: Source
    deal: int
    cards: Cards
    starter: Card | None
    parts: tuple[Combination, ...]
    worth: int
    settled: bool
    """Until the claim and any answer are in, the parts and their worth are a secret."""
    claimed: int | None = None
    called: int | None = None

    @property
    def reason(self) -> Literal["claim", "hand", "crib"]:
        """What its points are pegged as."""
        return "claim" if self.source == "play" else self.source


@dataclass
class Position:
    """What the rules work on. They change only a fresh `copy`, so a state's own never changes."""

    rules: Rules
    phase: Phase
    to_act: tuple[int, ...]

    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    earned: tuple[int, ...]
    """For each side in turn, its points from each of `EARNINGS`."""
    winners: tuple[int, ...]

    cuts: int
    cut: Cards
    dealer: int
    """Meaningless until the cut is decided. It moves on when the next cards are dealt."""
    deal: int

    hands: tuple[Cards, ...]
    """What each seat still holds, in order."""
    kept: tuple[Cards, ...]
    """What each seat will show."""
    discards: tuple[Cards, ...]
    crib: Cards
    starter: Card | None

    count: int
    pile: Cards
    played: tuple[tuple[int, Card, int], ...]
    """The seat, the card and the count that it made."""
    goes: tuple[tuple[int, int, int], ...]
    """The seat, the count on which it could not play, and how many cards had been played."""
    card_tally: Tally | None
    """Under muggins, the latest card of the play."""
    shown: tuple[Tally, ...]
    """The hands of the latest show, so far as it has got."""

    def copy(self) -> "Position":
        # Several times quicker than the copy module, and every action pays for it.
        twin = object.__new__(Position)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def left_of(self, seat: int) -> int:
        """The next seat, which is also the next opponent."""
        return (seat + 1) % self.rules.seats

    def playable(self, seat: int) -> list[Card]:
        room = MAX_COUNT - self.count
        return [card for card in self.hands[seat] if VALUE[card] <= room]

    @property
    def open_tally(self) -> Tally | None:
        """What is being claimed or answered now."""
        if self.phase not in ("claim", "muggins"):
            return None
        if self.card_tally and not self.card_tally.settled:
            return self.card_tally
        return self.shown[-1]

    @property
    def skunks(self) -> tuple[int, ...]:
        """For each side: 1 if it was skunked, 2 if double skunked, else 0."""
        if self.phase != "over":
            return (0,) * len(self.scores)
        return tuple(sum(score <= line for line in self.rules.skunk_lines) for score in self.scores)


EARNINGS = ("play", "hand", "crib", "muggins")
