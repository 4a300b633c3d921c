"""Everything on the table at one moment, face up or down."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from pegboard.cribbage.cards import Card, Cards, count_of
from pegboard.cribbage.options import Rules
from pegboard.cribbage.scoring import (
    Combination,
    combinations_in_hand,
    combinations_in_play,
)

Phase: TypeAlias = Literal["cut", "deal", "discard", "starter", "play", "claim", "muggins", "over"]
"""The verb of the action that is due."""

Source: TypeAlias = Literal["play", "hand", "crib"]


Note: TypeAlias = tuple[Any, ...]
"""An event in short: its kind, then its facts in the order of its class in events.py."""


@dataclass(unsafe_hash=True)
class Tally:
    """The counting of one hand or crib, or under muggins of one card in the play.

    Positions share it, so it is replaced and never changed.
    """

    seat: int
    source: Source
    deal: int
    cards: Cards
    starter: Card | None
    worth: int
    settled: bool
    """Until the claim and any answer are in, the parts and their worth are a secret."""
    claimed: int | None = None
    called: int | None = None

    @cached_property
    def parts(self) -> tuple[Combination, ...]:
        if self.starter is None:
            return combinations_in_play(self.cards, count_of(self.cards))
        return combinations_in_hand(self.cards, self.starter, self.source == "crib")

    @property
    def reason(self) -> Literal["claim", "hand", "crib"]:
        """What its points are pegged as."""
        return "claim" if self.source == "play" else self.source


@dataclass(slots=True, unsafe_hash=True)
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
        # Spelled out, because every action pays for it and any loop is several times slower.
        twin = object.__new__(Position)
        twin.rules = self.rules
        twin.phase = self.phase
        twin.to_act = self.to_act
        twin.scores = self.scores
        twin.back_pegs = self.back_pegs
        twin.earned = self.earned
        twin.winners = self.winners
        twin.cuts = self.cuts
        twin.cut = self.cut
        twin.dealer = self.dealer
        twin.deal = self.deal
        twin.hands = self.hands
        twin.kept = self.kept
        twin.discards = self.discards
        twin.crib = self.crib
        twin.starter = self.starter
        twin.count = self.count
        twin.pile = self.pile
        twin.played = self.played
        twin.goes = self.goes
        twin.card_tally = self.card_tally
        twin.shown = self.shown
        return twin

    def left_of(self, seat: int) -> int:
        """The next seat, which is also the next opponent."""
        return (seat + 1) % self.rules.seats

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
