"""Everything on the table at one moment, face up or down."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from pegboard.cribbage.cards import VALUE, Card, Cards
from pegboard.cribbage.options import Rules
from pegboard.cribbage.scoring import MAX_COUNT, Part

Phase: TypeAlias = Literal["cut", "deal", "discard", "starter", "play", "claim", "muggins", "over"]
"""The verb of the action that is due."""

Source: TypeAlias = Literal["play", "hand", "crib"]


class Played(NamedTuple):
    seat: int
    card: Card
    made: int
    """The count that this card made."""


class Go(NamedTuple):
    seat: int
    at: int
    """The count on which the seat could not play."""
    after: int
    """How many cards had been played in the deal."""


class Tally(NamedTuple):
    """The counting of one hand or crib, or under muggins of one card in the play."""

    seat: int
    source: Source
    deal: int
    cards: Cards
    starter: Card | None
    parts: tuple[Part, ...]
    settled: bool
    """Until the claim and any answer are in, the parts are a secret."""
    claimed: int | None = None
    called: int | None = None


class Board(NamedTuple):
    """The pegs, one entry for each side."""

    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    earned: tuple[tuple[int, ...], ...]
    """Points from the play, hands, cribs and muggins."""
    winners: tuple[int, ...] = ()


class Deal(NamedTuple):
    """The cards of one deal, with an entry in `dealt` and `discards` for each seat."""

    number: int
    dealt: tuple[Cards, ...]
    discards: tuple[Cards, ...]
    dealt_to_crib: Cards = ()
    starter: Card | None = None

    def kept(self, seat: int) -> Cards:
        return tuple([card for card in self.dealt[seat] if card not in self.discards[seat]])

    @property
    def crib(self) -> Cards:
        return sum(self.discards, self.dealt_to_crib)


class Play(NamedTuple):
    """The play of one deal."""

    hands: tuple[Cards, ...]
    """What each seat still holds."""
    played: tuple[Played, ...] = ()
    pile: Cards = ()
    running_count: int = 0
    goes: tuple[Go, ...] = ()

    def playable(self, hand: Iterable[Card]) -> list[Card]:
        room = MAX_COUNT - self.running_count
        return [card for card in hand if VALUE[card] <= room]


class Cut(NamedTuple):
    """The latest cut for the deal."""

    number: int = 0
    cards: Cards = ()


class Position(NamedTuple):
    rules: Rules
    phase: Phase
    to_act: tuple[int, ...]
    board: Board
    cut: Cut
    dealer: int
    """Meaningless until the cut is decided. It moves on when the next cards are dealt."""
    deal: Deal
    play: Play
    shown: tuple[Tally, ...] = ()
    """The hands of the latest show, so far as it has got."""
    card_tally: Tally | None = None
    """Under muggins, the latest card of the play."""

    def left_of(self, seat: int) -> int:
        """The next seat, which is also the next opponent."""
        return (seat + 1) % self.rules.seats

    def side_of(self, seat: int) -> int:
        return seat % self.rules.sides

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
        lines = self.rules.skunk_lines if self.phase == "over" else ()
        return tuple([sum([score <= line for line in lines]) for score in self.board.scores])


def with_entry(entries: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*entries[:seat], cards, *entries[seat + 1 :])
