"""The show: each hand from the dealer's left, the dealer's last, and then the crib."""

from typing import cast

from pegboard.cribbage.board import peg
from pegboard.cribbage.cards import Card, in_order
from pegboard.cribbage.position import Position, Source, Tally
from pegboard.cribbage.scoring import count_hand, total
from pegboard.cribbage.views import tally_view
from pegboard.game import Event, Json


def show_next(position: Position, events: list[Event]) -> Position:
    """Count hands until a player must claim, a side is out, or the next deal is due."""
    automatic = position.rules.counting == "auto"
    shown = position.shown
    while len(shown) <= position.rules.seats:
        tally = _turn_up(position, len(shown), settled=automatic)
        shown += (tally,)
        events.append(tally_event("show" if automatic else "turn_up", tally))
        if not automatic:
            return position._replace(phase="claim", to_act=(tally.seat,), shown=shown)
        reason = "crib" if tally.source == "crib" else "hand"
        position = peg(position, tally.seat, reason, tally.cards, total(tally.parts), events)
        if position.phase == "over":
            return position._replace(shown=shown)
    return position._replace(phase="deal", to_act=(), shown=shown)


def tally_event(kind: str, tally: Tally) -> Event:
    return Event(kind, cast(Json, tally_view(tally)))


def _turn_up(position: Position, already_shown: int, *, settled: bool) -> Tally:
    deal, seats = position.deal, position.rules.seats
    crib = already_shown == seats
    seat = position.dealer if crib else (position.dealer + 1 + already_shown) % seats
    source: Source = "crib" if crib else "hand"
    # Sorted, the crib does not tell who gave which card.
    cards = in_order(deal.crib) if crib else deal.kept(seat)
    parts = count_hand(cards, cast(Card, deal.starter), crib=crib)
    return Tally(seat, source, deal.number, cards, deal.starter, parts, settled)
