"""Counting for oneself: claims, and under muggins the opponent's answer."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.play import pass_turn
from pegboard.cribbage.position import Position, Tally
from pegboard.cribbage.scoring import total
from pegboard.cribbage.show import show_next, tally_event
from pegboard.game import Event, IllegalError


def claim(position: Position, tally: Tally, points: int, events: list[Event]) -> Position:
    """Too low a claim stands. Too high a one is corrected, and under muggins the excess is lost."""
    _check_range(position, points)
    tally, allowed = tally._replace(claimed=points), min(points, total(tally.parts))
    told = {"seat": tally.seat, "source": tally.source, "claimed": points, "allowed": allowed}
    events.append(Event("claim", told))
    reason = "claim" if tally.source == "play" else tally.source
    position = peg(position, tally.seat, reason, tally.cards, allowed, events)
    if position.rules.counting == "muggins":
        opponent = position.left_of(tally.seat)
        position = peg(position, opponent, "overclaim", tally.cards, points - allowed, events)
        if position.phase != "over":
            return _note(position, tally)._replace(phase="muggins", to_act=(opponent,))
    return _settle(position, tally, events)


def call_muggins(position: Position, tally: Tally, points: int, events: list[Event]) -> Position:
    """The exact shortfall takes it; any other amount scores nothing."""
    _check_range(position, points)
    opponent = position.left_of(tally.seat)
    taken = points if points == total(tally.parts) - (tally.claimed or 0) else 0
    events.append(Event("muggins", {"seat": opponent, "called": points, "taken": taken}))
    position = peg(position, opponent, "muggins", tally.cards, taken, events)
    return _settle(position, tally._replace(called=points), events)


def _check_range(position: Position, points: int) -> None:
    if points > position.rules.highest_claim:
        raise IllegalError("No count is higher than {n}.", n=position.rules.highest_claim)


def _note(position: Position, tally: Tally) -> Position:
    if tally.source == "play":
        return position._replace(card_tally=tally)
    return position._replace(shown=(*position.shown[:-1], tally))


def _settle(position: Position, tally: Tally, events: list[Event]) -> Position:
    tally, in_play = tally._replace(settled=True), tally.source == "play"
    events.append(tally_event("verdict" if in_play else "show", tally))
    position = _note(position, tally)
    if position.phase == "over":
        return position
    return pass_turn(position, position.play, events) if in_play else show_next(position, events)
