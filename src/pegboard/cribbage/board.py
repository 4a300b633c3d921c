"""Pegging, and the end that comes the instant a side reaches the target."""

from typing import TYPE_CHECKING

from pegboard.cribbage.cards import Cards
from pegboard.cribbage.position import Board, Position
from pegboard.game import Event

if TYPE_CHECKING:
    from pegboard.cribbage.events import Reason

_COLUMNS = {"hand": 1, "crib": 2, "muggins": 3, "overclaim": 3}


def new_board(start: tuple[int, ...]) -> Board:
    return Board(start, start, earned=((0, 0, 0, 0),) * len(start))


def peg(
    position: Position, seat: int, reason: "Reason", cards: Cards, points: int, events: list[Event]
) -> Position:
    """Move a side's peg. Once the game is over, nothing more is counted."""
    if not points or position.phase == "over":
        return position
    rules, board, side = position.rules, position.board, position.side_of(seat)
    before = board.scores[side]
    after = min(before + points, rules.target)
    scores, back_pegs, earned = list(board.scores), list(board.back_pegs), list(board.earned)
    sources = list(earned[side])
    sources[_COLUMNS.get(reason, 0)] += after - before
    scores[side], back_pegs[side], earned[side] = after, before, tuple(sources)
    board = Board(tuple(scores), tuple(back_pegs), tuple(earned))
    pegged = {"reason": reason, "cards": list(cards), "points": points, "scores": scores}
    events.append(Event("peg", {"seat": seat, "side": side, **pegged}))
    if after < rules.target:
        return position._replace(board=board)
    others = tuple(other for other in range(rules.sides) if other != side)
    winners = others if rules.lowball else (side,)
    return position._replace(board=board._replace(winners=winners), phase="over", to_act=())


def end_event(position: Position) -> Event:
    board, skunks = position.board, list(position.skunks)
    return Event(
        "end", {"winners": list(board.winners), "scores": list(board.scores), "skunks": skunks}
    )
