"""What one seat knows of a deal: the engine's only input."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Final, NamedTuple, Self

import numpy as np

from pegboard.cribbage.cards import Card
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import CARD_INDEX, RANK_OF, card_indices, unseen
from pegboard.cribbage.engine.forms import SIX_CARD, SOLVED_FORMS, Form, solved_form
from pegboard.cribbage.engine.holdings import JACK, Array
from pegboard.cribbage.engine.policy import DEALER, PONE, extend_sequence
from pegboard.cribbage.options import Rules
from pegboard.cribbage.views import View

STANDARD = SIX_CARD.rules
HEELS: Final = 2


class PlayedRank(NamedTuple):
    """A card in the play, and the number of the pile that it was played on."""

    seat: int
    rank: int
    pile: int


class PlayHistory(NamedTuple):
    """The play so far."""

    cards: list[PlayedRank]
    pile: int
    go_room: list[int]
    """By seat: the most room (31 less the count) at which it said go. Its cards are all higher."""

    @property
    def sequence(self) -> int:
        return int(reduce(extend_sequence, [card.rank for card in self.cards], np.array(0)))

    @property
    def points(self) -> list[int]:
        """What each card pegged, with any go. The pile after a go is not the one that it made."""
        after, points, _, _ = tables.scoring()
        next_piles = [*(card.pile for card in self.cards), self.pile][1:]
        return [
            int(points[pile, rank] + (after[pile, rank] != next_pile))
            for (_, rank, pile), next_pile in zip(self.cards, next_piles, strict=True)
        ]


@dataclass(frozen=True)
class Observation:
    rules: Rules
    seat: int
    dealer: int
    scores: Sequence[int]
    hand: Sequence[Card]
    discarded: Sequence[Card] = ()
    starter: Card | None = None
    played: Sequence[tuple[int, Card]] = ()
    count_was_reset: bool = False
    """Whether the count has gone back to 0 since the last card."""
    my_turn: bool = True
    """False while the last card is still being claimed, and any goes are yet to be said."""
    scores_as_dealt: Sequence[int] | None = None
    """Given only where `scores` is imagined, so that the players' plans stay those of the deal."""

    @classmethod
    def of(cls, view: View) -> Self:
        seat, dealer = view["seat"], view["dealer"]
        if seat is None or dealer is None:
            raise ValueError("The engine needs a player's view of a deal.")
        return cls(
            rules=Rules.of(view["options"], len(view["sides"])),
            seat=seat,
            dealer=dealer,
            scores=view["scores"],
            hand=view["hand"],
            discarded=view["discarded"],
            starter=view["starter"],
            played=[(each["seat"], each["card"]) for each in view["played"]],
            count_was_reset=not view["pile"],
            my_turn=view["claim"] is None,
        )

    @property
    def side(self) -> int:
        return self.seat % self.rules.sides

    @property
    def owns_crib(self) -> bool:
        return self.side == self.dealer % self.rules.sides

    @property
    def role(self) -> int:
        return DEALER if self.owns_crib else PONE

    @property
    def is_solved(self) -> bool:
        return solved_form(self.rules) is not None

    @property
    def form(self) -> Form:
        """Only where `is_solved`."""
        return SOLVED_FORMS[self.rules.cards]

    @property
    def needs(self) -> list[int]:
        """The points that each side lacks of the target."""
        return [self.rules.target - score for score in self.scores]

    @property
    def heels(self) -> int:
        """What the dealer pegged for the starter."""
        return HEELS if self.starter and RANK_OF[CARD_INDEX[self.starter]] == JACK else 0

    def played_by(self, seat: int) -> list[Card]:
        return [card for by, card in self.played if by == seat]

    @cached_property
    def unseen(self) -> Array:
        starter = [self.starter] if self.starter else []
        played = [card for _, card in self.played]
        return unseen(card_indices([*self.hand, *self.discarded, *starter, *played]))

    @cached_property
    def history(self) -> PlayHistory:
        """Goes are inferred from the cards: a seat that was skipped could not play."""
        after, _, room, _ = tables.scoring()
        seats = self.rules.seats
        cards: list[PlayedRank] = []
        pile, go_room = 0, [0] * seats

        def record_goes(next_seat: int, everyone: bool) -> None:
            last = cards[-1].seat
            for step in range(seats if everyone else (next_seat - last - 1) % seats):
                seat = (last + 1 + step) % seats
                go_room[seat] = max(go_room[seat], int(room[pile]))

        for seat, card in self.played:
            rank = int(RANK_OF[CARD_INDEX[card]])
            if pile:
                must_reset = after[pile, rank] < 0
                record_goes(seat, must_reset)
                pile = 0 if must_reset else pile
            cards.append(PlayedRank(seat, rank, pile))
            pile = int(after[pile, rank])
        if pile and self.my_turn:
            record_goes(self.seat, self.count_was_reset)
        return PlayHistory(cards, 0 if self.count_was_reset else pile, go_room)

    @cached_property
    def as_dealt(self) -> Self:
        """In a game for two: this with the scores put back to where the deal began."""
        if self.scores_as_dealt:
            return replace(self, scores=self.scores_as_dealt)
        scores = list(self.scores)
        scores[self.dealer] -= self.heels
        for card, points in zip(self.history.cards, self.history.points, strict=True):
            scores[card.seat] -= points
        return replace(self, scores=[max(score, 0) for score in scores])
