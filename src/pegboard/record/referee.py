"""Playing a record through the rules."""

from collections.abc import Iterator

from pegboard.game import State
from pegboard.games import find_game
from pegboard.record.record import Record, at_line


def states(record: Record) -> Iterator[State]:
    """The opening state, and then the state after each line."""
    game, seats = find_game(record.game), len(record.players)
    state = game.start(game.read_options(record.options, seats), seats)
    yield state
    for place, line in enumerate(record.lines, 1):
        with at_line(line.number or place):
            state, _ = state.apply(line.seat, line.action)
        yield state


def replay(record: Record) -> State:
    """The state after a record's last line. An illegal line raises `IllegalError`, by number."""
    for state in states(record):
        last = state
    return last
