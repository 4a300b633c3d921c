"""Counting for oneself: claims, and under muggins the opponent's answer."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.play import pass_turn
from pegboard.cribbage.position import Position, Tally
from pegboard.cribbage.show import show_next
from pegboard.cribbage.views import tally_view
from pegboard.game import Event, IllegalError


def claim(position: Position, points: int, events: list[Event]) -> None:
    """Too low a claim stands. Too high a one is corrected, and under muggins the excess is lost."""
    tally = _open_tally(position, points)._replace(claimed=points)
    allowed = min(points, tally.worth)
    told = {"seat": tally.seat, "source": tally.source, "claimed": points, "allowed": allowed}
    events.append(Event("claim", told))
    peg(position, tally.seat, tally.reason, tally.cards, allowed, events)
    if position.rules.counting == "muggins":
        opponent = position.left_of(tally.seat)
        peg(position, opponent, "overclaim", tally.cards, points - allowed, events)
        if not position.winners:
            position.phase, position.to_act = "muggins", (opponent,)
            _note(position, tally)
            return
    _settle(position, tally, events)


def call_muggins(position: Position, points: int, events: list[Event]) -> None:
    """The exact shortfall takes it; any other amount scores nothing."""
    tally = _open_tally(position, points)._replace(called=points)
    opponent = position.left_of(tally.seat)
    taken = points if points == tally.worth - (tally.claimed or 0) else 0
    events.append(Event("muggins", {"seat": opponent, "called": points, "taken": taken}))
    peg(position, opponent, "muggins", tally.cards, taken, events)
    _settle(position, tally, events)


def _open_tally(position: Position, points: int) -> Tally:
    if points > position.rules.highest_claim:
        raise IllegalError("No count is higher than {n}.", n=position.rules.highest_claim)
    tally = position.open_tally
    assert tally is not None
    return tally


def _note(position: Position, tally: Tally) -> None:
    if tally.source == "play":
        position.card_tally = tally
    else:
        position.shown = (*position.shown[:-1], tally)


def _settle(position: Position, tally: Tally, events: list[Event]) -> None:
    tally = tally._replace(settled=True)
    _note(position, tally)
    events.append(Event("verdict" if tally.source == "play" else "show", {**tally_view(tally)}))
    if tally.source == "play":
        pass_turn(position, tally.seat, events)
    else:
        show_next(position, events)
