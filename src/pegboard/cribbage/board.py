"""Pegging, and the end that comes the instant a side reaches the target."""

from pegboard.cribbage.cards import Cards
from pegboard.cribbage.events import Reason
from pegboard.cribbage.position import EARNINGS, Note, Position

_EARNED_AS = {name: place for place, name in enumerate(EARNINGS)}
_EARNED_AS["overclaim"] = _EARNED_AS["muggins"]


def peg(
    position: Position, seat: int, reason: Reason, cards: Cards, points: int, notes: list[Note]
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
    notes.append(("peg", seat, side, reason, cards, points, position.scores))


def end_game(position: Position, notes: list[Note]) -> None:
    position.phase, position.to_act = "over", ()
    notes.append(("end", position.winners, position.scores, position.skunks))
