"""A table at one moment: the immutable state that results from applying its log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from pegboard.game import Json, State
from pegboard.tables.seeds import RANDOM_SEEDS, SeedSource
from pegboard.tables.terms import Terms

T = TypeVar("T")
Status = Literal["waiting", "playing", "over"]


class Seat(NamedTuple):
    sitter: str | None = None
    """The id of the `Sitter` who sat down here. It stays when a bot takes over."""
    bot: str | None = None
    """The level of the bot that plays this seat."""
    seeding: bool = False
    """Whether the seat's client has said that it will send randomness for each game."""
    randomness: str | None = None
    forfeited: bool = False
    """Whether the sitter resigned or ran out of time, and so cannot take the seat back."""
    invitation: tuple[str, float] | None = None
    """The hash of a code that gives this seat to a new browser, and when it expires."""
    holders: frozenset[str] = frozenset()
    """Every sitter who has had this seat, and so may have seen its cards."""
    owners: tuple[str, ...] = ()
    """The sitters who had it before it moved to another browser, oldest first.

    Each may take it back from those who came later.
    """
    reserved_for: str | None = None
    """The id of a `Sitter` who has been challenged. Only their player may take this open seat."""

    @property
    def is_open(self) -> bool:
        return self.sitter is None and self.bot is None

    @property
    def person(self) -> str | None:
        """The sitter, unless a bot plays for them."""
        return None if self.bot else self.sitter


class Clock(NamedTuple):
    started: float
    deadline: float


class GameOutcome(NamedTuple):
    """How one game of a match ended. Scores and game points are by side."""

    scores: Sequence[int]
    winners: Sequence[int]
    points: Sequence[int]
    ending: Json | None
    """If the game was cut short: the ``reason``, and the ``seat`` that caused it."""
    practice: bool = False
    """Whether a move was taken back, which keeps the game out of the player's record."""


class UndoPoint(NamedTuple):
    """The moment before a person chose a move, to which they can go back."""

    state: State
    seq: int
    actions: int


class Match(NamedTuple):
    game: int
    """The number of the current game, from 1."""
    wins: tuple[int, ...]
    points: tuple[int, ...]
    winners: tuple[int, ...] = ()
    over: bool = False
    ending: Json | None = None
    """If the match was cut short: the ``reason``, and the ``seat`` that caused it."""
    resigned: tuple[tuple[int, int], ...] = ()
    """(game number, seat) for each game that was resigned without resigning the match."""
    games: tuple[GameOutcome, ...] = ()
    """The games that have ended, in order."""


class Table(NamedTuple):
    terms: Terms
    seats: tuple[Seat, ...]
    host: str | None
    """The id of the sitter who may arrange the seats."""
    match: Match
    options: Json
    """The current game's options. They differ from the terms' in who deals or starts."""
    state: State
    decisions: tuple[int, ...]
    """How many moves each seat has made. A move carries this number, so a stale one is caught."""
    clocks: tuple[Clock | None, ...]
    last_moves: tuple[tuple[int, float], ...]
    """For each seat, the seq just before the latest move that a person sent, and its time."""
    seq: int = 0
    """The number of the latest event."""
    seed_source: SeedSource = RANDOM_SEEDS
    seed: str = ""
    seed_hash: str = ""
    past_seeds: tuple[str, ...] = ()
    """The seeds of the games that have ended."""
    past_randomness: tuple[tuple[tuple[int, str], ...], ...] = ()
    """What the seats added to each of those."""
    started: bool = False
    """False while the current game waits for players, or for their randomness."""
    scripted: int = 0
    """How many of the script's actions have been used."""
    previous: State | None = None
    """The final state of the match's previous game."""
    first_decisions: tuple[int, ...] = ()
    """`decisions` as they stood when the current game opened."""
    waiting_since: float = 0
    reading_until: float = 0
    """A new clock does not count down before this time. See `Game.reading_time`."""
    outages_until: float = 0
    """Downtime before this moment has been given back to the clocks."""
    rematch_accepted: tuple[int, ...] = ()
    rematch: str | None = None
    """The id of the rematch's table."""
    is_rematch: bool = False
    actions: int = 0
    """How many actions led to `state`, chance's included."""
    undo_points: tuple[UndoPoint, ...] = ()
    """The current game's latest, oldest first. Only a table that `allows_taking_back` has any."""
    practice: bool = False
    """Whether a move of the current game has been taken back."""

    @property
    def status(self) -> Status:
        if self.match.over:
            return "over"
        if self.started or not any(seat.is_open for seat in self.seats):
            return "playing"
        return "waiting"

    @property
    def to_act(self) -> tuple[int, ...]:
        in_play = self.started and not self.match.over and not self.resigned_to(self.match.game)
        return self.state.to_act if in_play else ()

    @property
    def people(self) -> list[int]:
        """The seats that a person plays."""
        return [number for number, seat in enumerate(self.seats) if seat.person]

    @property
    def hints(self) -> bool:
        """Hints are on if the terms allow them, or for a lone person outside duplicate play."""
        alone = sum(not seat.bot for seat in self.seats) == 1 and not self.terms.deals
        return self.terms.game.has_analysis and (self.terms.hints or alone)

    @property
    def is_sealed(self) -> bool:
        """Whether others may yet play these cards or dice, so that only its player may look."""
        return bool(self.terms.deals) and self.seed_source.withheld

    @property
    def is_against_computer(self) -> bool:
        """Whether one person plays, and every other seat has been a bot's from the start."""
        bots = sum(bool(seat.bot and not seat.sitter) for seat in self.seats)
        return 0 < bots == len(self.seats) - 1 and len(self.people) == 1

    @property
    def allows_taking_back(self) -> bool:
        """Not where others may compare the game with their own, nor in a lesson or on a clock."""
        terms = self.terms
        restricted = terms.public or terms.clock or terms.script or self.seed_source.fixed
        return not restricted and self.is_against_computer

    @property
    def reservations(self) -> dict[int, str]:
        """For each challenge that can still be accepted, the seat and the invited sitter."""
        seats = () if self.match.over else self.seats
        return {n: seat.reserved_for for n, seat in enumerate(seats) if seat.reserved_for}

    @property
    def allows_invitations_back(self) -> bool:
        return not (
            self.terms.public or self.terms.rated or self.terms.tournament or self.match.over
        )

    @property
    def randomness(self) -> dict[int, str]:
        return {n: seat.randomness for n, seat in enumerate(self.seats) if seat.randomness}

    @property
    def accepts_randomness(self) -> bool:
        return self.seed_source.takes_randomness and not self.started and not self.match.over

    @property
    def owing_randomness(self) -> list[int]:
        """The seats whose randomness the current game is waiting for."""
        if not self.accepts_randomness:
            return []
        return [n for n in self.people if self.seats[n].seeding and not self.seats[n].randomness]

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        """Every side but this seat's."""
        return tuple(n for n in range(len(self.match.wins)) if n != self.state.side_of(seat))

    def resigned_to(self, game: int) -> tuple[int, ...]:
        """The winners of a game in `Match.resigned`, whose state has none. Otherwise empty."""
        for number, seat in self.match.resigned:
            if number == game:
                return self.opponents_of(seat)
        return ()

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return self._replace(seats=with_item(self.seats, number, seat))


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
