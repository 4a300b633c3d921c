"""A table's terms: the game, options and settings that it was opened with. They never change."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from pegboard.errors import TooLargeError
from pegboard.game import Game, InvalidError, Json
from pegboard.games import find_analysed_game, find_game
from pegboard.record import read_records, replay

SHORTEST_CLOCK = 10
LONGEST_CLOCK = 14 * 24 * 3600
PUBLIC_CLOCK = 60
LONG_CLOCK = 3600
"""With at least this long for a move, players are not expected to stay at the table."""
LONGEST_OPENING = 150_000
"""Bytes. Enough for the longest game."""


class Terms(NamedTuple):
    """Terms are stored with each table, so a new field needs a default for the older tables."""

    game: Game
    seats: int
    options: Json
    public: bool = False
    rated: bool = False
    hints: bool = False
    clock: int | None = None
    """Seconds for each move."""
    opening: tuple[tuple[int | None, str], ...] = ()
    """Actions that the first game starts from."""
    script: tuple[str, ...] = ()
    """Chance's actions in the first game, for as long as they fit what the players do."""
    slow: bool = False
    """Whether the players mean to take days, so that nobody's seat is ever given to a bot."""
    auto_last_card: bool = False
    """Whether the table makes each `Game.obvious_action` for its player."""
    tournament: str | None = None
    """The id of the tournament that opened the table. Such a table has no host."""
    deals: str | None = None
    """In duplicate play, the id of the `DealSet` that others are playing too."""

    @property
    def is_preset(self) -> bool:
        """Whether someone chose cards or dice, which then do not follow from a seed."""
        return bool(self.opening or self.script)

    @property
    def has_short_clock(self) -> bool:
        return bool(self.clock and self.clock < LONG_CLOCK)

    def to_json(self) -> Json:
        return self._asdict() | {"game": self.game.name, "version": self.game.version}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        game = find_game(stored["game"])
        if stored["version"] != game.version:
            raise ValueError(f"played under version {stored['version']} of the rules")
        terms = cls(game, **{name: stored[name] for name in cls._fields[1:] if name in stored})
        # JSON has no tuples.
        opening = tuple((seat, action) for seat, action in terms.opening)
        return terms._replace(opening=opening, script=tuple(terms.script))


def read_terms(
    game_name: str,
    seats: int,
    options: Mapping[str, object],
    *,
    public: bool = False,
    rated: bool = False,
    hints: bool = False,
    clock: int | None = None,
    opening: str | None = None,
    script: Sequence[str] = (),
    slow: bool = False,
    auto_last_card: bool = False,
) -> Terms:
    """Check the terms that a host asks for, and fill in the defaults."""
    game = find_analysed_game(game_name) if hints else find_game(game_name)
    if seats not in game.seats:
        raise InvalidError(
            "This game takes {fewest} to {most} players, not {seats}.",
            fewest=game.seats[0],
            most=game.seats[-1],
            seats=seats,
        )
    if clock is None and (public or rated):
        clock = PUBLIC_CLOCK
    if clock is not None and not SHORTEST_CLOCK <= clock <= LONGEST_CLOCK:
        raise InvalidError(
            "The clock must give between {shortest} and {longest} seconds a move.",
            shortest=SHORTEST_CLOCK,
            longest=LONGEST_CLOCK,
        )
    terms = Terms(game, seats, game.read_options(options, seats), public, rated, hints, clock)
    terms = terms._replace(
        script=tuple(map(game.read_action, script)), slow=slow, auto_last_card=auto_last_card
    )
    if opening is not None:
        terms = _with_opening(opening, terms)
    if terms.is_preset and (public or rated):
        raise InvalidError("A game with set cards or dice cannot be public or rated.")
    if rated and (seats != 2 or hints or terms.options != game.read_options({}, seats)):
        raise InvalidError("A rated game has two players, the standard options and no hints.")
    return terms


def _with_opening(opening: str, terms: Terms) -> Terms:
    if len(opening.encode(errors="replace")) > LONGEST_OPENING:
        raise TooLargeError(
            "That is too large: the limit is {largest} bytes.", largest=LONGEST_OPENING
        )
    record, *others = read_records(opening)
    if others or record.game != terms.game.name or len(record.players) != terms.seats:
        raise InvalidError("The opening must be one record, of this game and this many players.")
    if replay(record).over:
        raise InvalidError("The opening is a finished game, so there is nothing left to play.")
    return terms._replace(
        options=terms.game.read_options(record.options, terms.seats),
        opening=tuple((line.seat, terms.game.read_action(line.action)) for line in record.lines),
    )
