"""Playing a record through the rules."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from pegboard.game import CHANCE, InvalidError, State
from pegboard.games import find_game
from pegboard.record.record import Record, at_line

MOST_TIES: Final = 200
"""Lines by chance in a row. No real dice tie so often, and a state remembers every tie."""


class Outcome(NamedTuple):
    """How a game stands, once a resignation or the clock is taken into account."""

    state: State
    over: bool
    winners: tuple[int, ...]
    ending: str | None = None
    """``resigned``, ``timeout`` or ``ended``, where the table and not the rules ended the game."""
    seat: int | None = None
    """Who resigned or ran out of time."""


def states(record: Record) -> Iterator[State]:
    """The opening state, and then the state after each line."""
    game, seats = find_game(record.game), len(record.players)
    state = game.start(game.read_options(record.options, seats), seats)
    yield state
    in_a_row = 0
    for place, line in enumerate(record.lines, 1):
        in_a_row = in_a_row + 1 if line.seat is CHANCE else 0
        with at_line(line.number or place):
            if in_a_row > MOST_TIES:
                raise InvalidError("Too many ties for who starts: over {n}.", n=MOST_TIES)
            state, _ = state.apply(line.seat, line.action)
        yield state


def replay(record: Record) -> State:
    """The state after a record's last line. An illegal line raises `IllegalError`, by number."""
    for state in states(record):
        last = state
    return last


def outcome(record: Record) -> Outcome:
    """Replay a record, and heed its headers on how it ended."""
    state, seats = replay(record), [str(seat) for seat in range(len(record.players))]
    for number, name, value in () if state.over else record.numbered_headers():
        if name == "ended":
            return Outcome(state, True, (), name)
        if name in ("resigned", "timeout"):
            with at_line(number):
                if value not in seats:
                    raise InvalidError(
                        "There is no seat {seat}. Seats count from 0.", seat=value[:40]
                    )
            loser = state.side_of(int(value))
            others = tuple(side for side in range(len(state.scores)) if side != loser)
            return Outcome(state, True, others, name, int(value))
    return Outcome(state, state.over, state.winners)
