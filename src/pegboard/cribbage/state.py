"""A game of cribbage at one moment: who may do what, and what comes of it."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self, cast

from pegboard.cribbage import claims, dealing
from pegboard.cribbage.actions import Action, read_action
from pegboard.cribbage.board import end_event
from pegboard.cribbage.play import play_card
from pegboard.cribbage.position import Position, Tally
from pegboard.cribbage.views import view_of
from pegboard.game import CHANCE, Event, IllegalError, Json, Luck
from pegboard.language import N_

_POINTS = {verb: tuple(f"{verb} {n}" for n in range(47)) for verb in ("claim", "muggins")}
_DUE = {
    "cut": N_("The cut for the deal comes first."),
    "deal": N_("The cards must be dealt first."),
    "discard": N_("Everyone must give to the crib first."),
    "starter": N_("The starter must be turned up first."),
    "play": N_("A card must be played now."),
    "claim": N_("Points must be claimed first, even if there are none."),
    "muggins": N_("The claim must be answered first, with muggins or a pass."),
    "over": N_("The game is over."),
}


class CribbageState(Position):
    """A position with the methods of `pegboard.game.State`. It never changes."""

    __slots__ = ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.board.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self.board.winners

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def legal(self, seat: int) -> Sequence[str]:
        if seat not in self.to_act:
            return ()
        hand = self.play.hands[seat]
        if self.phase == "play":
            return ["play " + card for card in self.play.playable(hand)]
        if self.phase == "discard":
            return [
                "discard " + " ".join(cards) for cards in combinations(hand, self.rules.discards)
            ]
        return _POINTS[self.phase][: self.rules.highest_claim + 1]

    def apply(self, seat: int | None, action: str) -> tuple[Self, Sequence[Event]]:
        asked = read_action(action)
        if asked.verb != self.phase:
            raise IllegalError(_DUE[self.phase])
        events: list[Event] = []
        after = self._chance(asked, events) if seat is CHANCE else self._move(seat, asked, events)
        if after.phase == "over":
            events.append(end_event(after))
        return cast(Self, after), events

    def draw(self, luck: Luck) -> str:
        return dealing.draw(self, luck)

    def view(self, seat: int | None) -> Json:
        return cast(Json, view_of(self, seat))

    def _chance(self, action: Action, events: list[Event]) -> Position:
        if action.verb == "deal":
            return dealing.deal(self, action.packets, events)
        if action.verb == "starter":
            return dealing.turn_starter(self, action.cards[0], events)
        if action.verb == "cut":
            return dealing.cut(self, action.cards, events)
        raise IllegalError("That is for a player to do, and not for chance.")

    def _move(self, seat: int, action: Action, events: list[Event]) -> Position:
        if not self.to_act:
            raise IllegalError("That is for chance to decide, and not for a player.")
        if seat not in self.to_act:
            if action.verb == "discard" and 0 <= seat < self.rules.seats:
                raise IllegalError("You have already given to the crib.")
            raise IllegalError("It is not your turn.")
        if action.verb == "play":
            return play_card(self, seat, action.cards[0], events)
        if action.verb == "discard":
            return dealing.discard(self, seat, action.cards, events)
        answer = claims.claim if action.verb == "claim" else claims.call_muggins
        return answer(self, cast(Tally, self.open_tally), action.points, events)
