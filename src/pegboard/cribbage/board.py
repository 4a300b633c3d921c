"""Pegging, and the end that comes the instant a side reaches the target."""

from pegboard.cribbage.cards import Cards
from pegboard.cribbage.events import Reason
from pegboard.cribbage.position import EARNINGS, Position
from pegboard.game import Event

_EARNED_AS = {name: place for place, name in enumerate(EARNINGS)}
_EARNED_AS["overclaim"] = _EARNED_AS["muggins"]


def peg(
    position: Position, seat: int, reason: Reason, cards: Cards, points: int, events: list[Event]
) -> None:
    """Move a side's peg. Once the game is over, nothing more is counted."""
    if not points or position.winners:
        return
    rules = position.rules
    side = seat % rules.sides
    scores, back_pegs, earned = [*position.scores], [*position.back_pegs], [*position.earned]
    back_pegs[side] = scores[side]
    scores[side] += points
    if scores[side] >= rules.target:
        scores[side] = rules.target
        others = tuple(other for other in range(rules.sides) if other != side)
        position.winners = others if rules.lowball else (side,)
    earned[side * len(EARNINGS) + _EARNED_AS.get(reason, 0)] += scores[side] - back_pegs[side]
    position.scores, position.back_pegs = tuple(scores), tuple(back_pegs)
    position.earned = tuple(earned)
    pegged = {
        "seat": seat,
        "side": side,
        "reason": reason,
        "cards": [*cards],
        "points": points,
        "scores": scores,
    }
    events.append(Event("peg", pegged))


def end_game(position: Position, events: list[Event]) -> None:
    position.phase, position.to_act = "over", ()
    result = {"winners": [*position.winners], "scores": [*position.scores]}
    events.append(Event("end", {**result, "skunks": [*position.skunks]}))
