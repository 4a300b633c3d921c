"""The show: each hand from the dealer's left, the dealer's last, and then the crib."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.position import Position, Source, Tally
from pegboard.cribbage.scoring import combinations_in_hand, total
from pegboard.cribbage.views import tally_view
from pegboard.game import Event


def show_next(position: Position, events: list[Event]) -> None:
    """Count hands until a player must claim, a side is out, or the next deal is due."""
    automatic = position.rules.counting == "auto"
    while len(position.shown) <= position.rules.seats and not position.winners:
        tally = _next_tally(position, settled=automatic)
        position.shown += (tally,)
        events.append(Event("show" if automatic else "turn_up", {**tally_view(tally)}))
        if not automatic:
            position.phase, position.to_act = "claim", (tally.seat,)
            return
        peg(position, tally.seat, tally.reason, tally.cards, tally.worth, events)
    position.phase, position.to_act = "deal", ()


def _next_tally(position: Position, *, settled: bool) -> Tally:
    seats, shown, starter = position.rules.seats, len(position.shown), position.starter
    assert starter is not None
    source: Source = "crib" if shown == seats else "hand"
    seat = position.dealer if source == "crib" else (position.dealer + 1 + shown) % seats
    cards = position.crib if source == "crib" else position.kept[seat]
    parts = combinations_in_hand(cards, starter, source == "crib")
    return Tally(seat, source, position.deal, cards, starter, parts, total(parts), settled)
