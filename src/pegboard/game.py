"""The contract between a game and everything else.

A state is immutable, and the rules use no I/O, clock or randomness: chance is one more player,
whose outcomes are actions like any other.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from operator import sub
from random import Random
from typing import Any, Final, NamedTuple, Protocol, Self, TypeVar

from pegboard.language import Message

__all__ = ["CHANCE", "Event", "IllegalError", "InvalidError", "PegboardError", "State"]

Json = dict[str, Any]
T = TypeVar("T")

CHANCE: Final = None
"""Stands in place of a seat for the actions of chance: cutting, dealing and rolling."""

BASELINES: Final = ("random", "greedy")
"""Computer opponents that decide at once, and so need no worker process."""
LEVELS: Final = ("beginner", "casual", "club", "master", *BASELINES)


class PegboardError(Exception):
    """An error whose message can be shown to a player, translated into their language."""

    code = "refused"

    def __init__(self, text: str, /, **params: object) -> None:
        super().__init__(text)
        self.message = Message(text, params)
        self.details: Json = {}
        """For programs: the ``field`` that was refused, or a record's ``line`` and its ``text``."""

    def with_details(self, **details: object) -> Self:
        self.details |= details
        return self

    def __str__(self) -> str:
        """The message in English, after the name of the refused field if there is one."""
        field = None if "line" in self.details else self.details.get("field")
        return f"{field}: {self.message}" if field else str(self.message)


class InvalidError(PegboardError, ValueError):
    """The input cannot be read: there is no such card, action or option."""

    code = "invalid"


class IllegalError(PegboardError, ValueError):
    """The input can be read, but the rules do not allow it now."""

    code = "illegal"


class Event(NamedTuple):
    """Something that happened, as a code with parameters and never a sentence.

    Everyone is sent ``public``. A seat that has an entry in ``private`` is sent that as well.
    """

    kind: str
    public: Json
    private: Mapping[int, Json] | None = None

    def seen_by(self, seat: int | None) -> Json:
        """The event as one seat, or a watcher, may see it."""
        seen = {"kind": self.kind, **self.public}
        if self.private and seat is not None:
            seen.update(self.private.get(seat, ()))
        return seen


class Luck(Protocol):
    """The source of shuffles and dice. The same label always gives the same result."""

    def shuffle(self, label: str, things: Sequence[T]) -> list[T]: ...

    def roll(self, label: str, dice: int) -> list[int]: ...


class State(Protocol):
    """A game at one moment."""

    @property
    def scores(self) -> tuple[int, ...]:
        """One for each side."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that won; empty until the game is over."""

    @property
    def over(self) -> bool: ...

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; empty when chance is due, or the game is over."""

    def side_of(self, seat: int) -> int: ...

    def legal(self, seat: int) -> Sequence[str]:
        """Every action that this seat may take now."""

    def apply(self, seat: int | None, action: str) -> tuple[Self, Sequence[Event]]:
        """The state after an action by a seat or by `CHANCE`, and what happened on the way."""

    def draw(self, luck: Luck) -> str:
        """The action that chance takes now."""

    def view(self, seat: int | None) -> Json:
        """All that a seat, or a watcher, may know of the game."""

    def own_view(self, seat: int | None) -> Json:
        """The fields in which a seat's view differs from a watcher's."""


class Highlight(NamedTuple):
    """One hand or attempt, of which a player's best is remembered."""

    seat: int
    points: int
    shown: Sequence[str]
    """Its cards or dice."""


class FinalScores(NamedTuple):
    """The scores with which a game for two can end. If the ranges overlap, it can be tied."""

    winner: range
    loser: range
    skunk_margin: int | None = None


class Advice(NamedTuple):
    """What one choice is worth to the seat that has it."""

    action: str
    win: float
    """The chance of winning afterwards, from 0 to 1."""
    points: float
    """The mean points that it leads to; only the differences between choices matter."""
    figures: Json
    """What `points` is made of, in the game's own terms."""
    exact: bool
    """False where the figures are only an estimate."""
    decided: bool = False
    """Whether the winning chance is within `DECIDED` of 0 or 1, with this choice and the best."""
    bonus: float = 0.0
    """What the table's stakes add to `win`, where some wins and losses count for more."""

    @property
    def worth(self) -> float:
        """What choices are ranked and graded by."""
        return self.win + self.bonus


UNSEEN: Final = "?"
"""In a typed record, it stands for cards that the writer never saw."""


class StandIn(NamedTuple):
    """An action of a record, with anything `UNSEEN` replaced by something that the rules allow."""

    action: str
    guessed_seats: frozenset[int] = frozenset()
    """The seats whose own view holds a stand-in, now. Their decisions cannot be graded."""
    is_known: bool = True
    """Whether the state holds no stand-in at all."""


Choice = TypeVar("Choice", bound=Any)

DECIDED: Final = 0.01
"""A game is as good as decided where the winning chance is this close to 0 or to 1."""


def best_first(choices: Iterable[Choice]) -> list[Choice]:
    """Rank named tuples that have `win`, `worth`, `points` and `decided`, and fill in `decided`.

    In a decided game, chances that are equal to a tenth of a percent are ranked by points.

    >>> low, high = Advice("low", 2e-6, 1.0, {}, True), Advice("high", 1e-6, 4.0, {}, True)
    >>> [(choice.action, choice.decided) for choice in best_first([low, high])]
    [('high', True), ('low', True)]
    """
    ranked = sorted(choices, key=lambda each: (-each.worth, -round(each.points, 9)))
    is_lost = ranked[0].win < DECIDED
    alike = takewhile(lambda each: is_lost or each.win > 1 - DECIDED, ranked)
    decided = [each._replace(decided=True) for each in alike]
    if len(decided) < 2:
        return ranked
    decided.sort(key=lambda each: (-round(each.worth, 3), -round(each.points, 9)))
    return [*decided, *ranked[len(decided) :]]


class Game(ABC):
    """What tables, records and commands need to know of a game."""

    name: str
    version: int
    """Stored with every table. It changes when the same actions would give another game."""
    seats: range
    verbs: tuple[str, ...]
    """The words with which an action can begin."""
    chance_verbs: tuple[str, ...]
    """The `verbs` that only chance uses."""
    option_aliases: Mapping[str, str] = {}
    """Maps words that people mistake for an option in a record to the name to suggest."""
    win_points = 1
    """The game points for a plain win, and for a win by resignation or on time."""
    hides_luck_until_first_move = False
    """Whether no card or die is shown before the first move. Leaving until then is not rated."""
    highlight_event = ""
    """The kind of event that `read_highlight` reads, if the game has one."""
    notable_scores: tuple[int, ...] = ()
    """The points of a `Highlight` that a club lists in its season."""
    first_turn_option = ""
    """The option that names the seat which deals or starts, if the game has one."""
    game_point_options: Mapping[str, str] = {}
    """The options that make bots and the coach play for game points, rather than only to win."""
    has_analysis = False
    """True for an `AnalysedGame`. Other games have no hints, reviews or statistics."""

    def __eq__(self, other: object) -> bool:
        """A game has no state, and one that comes back from a worker process is a copy."""
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    @abstractmethod
    def read_options(self, options: Mapping[str, object], seats: int) -> Json:
        """Check options, given as JSON values or as a record's text, and fill in the defaults.

        The result is JSON, holds ``best_of``, and is unchanged by being read again.
        """

    @abstractmethod
    def write_options(self, options: Json, seats: int) -> str:
        """The options that differ from their defaults, as a record's header has them."""

    @abstractmethod
    def read_action(self, text: str) -> str:
        """Turn an action as people type it into the spelling that `State.legal` uses."""

    def read_with_unseen(self, text: str) -> str | None:
        """The standard form of an action that has `UNSEEN` in it, if the game allows that."""
        return None

    def read_remark(self, text: str) -> str | None:
        """Read a line of a record that only notes an automatic step, such as a go; else None."""
        return None

    def check_remark(self, state: State, seat: int | None, remark: str) -> None:
        """Raise `IllegalError` unless a remark from `read_remark` is true now."""
        raise NotImplementedError

    def interpret_action(self, state: State, action: str) -> str:
        """The action to apply for a player at a live table, where custom changes its meaning."""
        return action

    @abstractmethod
    def start(self, options: Json, seats: int) -> State:
        """A new game, with options from `read_options`."""

    @abstractmethod
    def next_options(self, options: Json, finished: State, winners: Sequence[int] = ()) -> Json:
        """The options of a match's next game: who deals or starts it.

        `winners` is for a game that was resigned, whose state names none.
        """

    def game_points(self, finished: State) -> tuple[int, ...]:
        """The game points that a finished game gives each side."""
        return tuple(int(side in finished.winners) for side in range(len(finished.scores)))

    def final_scores(self, options: Json) -> FinalScores:
        """For the results that a tournament is given. Raises if these options do not suit one."""
        return FinalScores(range(10_000), range(10_000))

    def obvious_action(self, state: State, seat: int) -> str | None:
        """A seat's move, if everyone can see that it has no choice.

        Making any other forced move at once would tell the opponents something.
        """
        return None

    def read_highlight(self, fields: Json) -> Highlight:
        """Read the public fields of a `highlight_event`."""
        raise NotImplementedError

    def reading_time(self, events: Sequence[Event]) -> float:
        """Seconds that the next move's clock waits while the players read these events."""
        return 0

    @abstractmethod
    def choose(self, level: str, view: Json, legal: Sequence[str], rng: Random) -> str:
        """A bot's action, from its own view alone, at any of `LEVELS`.

        It may run in a worker process, so the game object must be picklable.
        """


class AnalysedGame(Game):
    """A game that can put a value on choices and positions, for hints and reviews."""

    has_analysis = True

    @abstractmethod
    def advise(self, view: Json, legal: Sequence[str]) -> list[Advice]:
        """The worth of every legal action, best first, from one seat's view alone."""

    def with_stand_ins(
        self, options: Json, seats: int, moves: Sequence[tuple[int | None, str]]
    ) -> list[StandIn]:
        """One for each move. Only a game that has `read_with_unseen` changes any."""
        return [StandIn(action) for _, action in moves]

    def plan(self, view: Json, legal: Sequence[str]) -> Message | None:
        """How the score should shape this decision, in a player's words."""
        return None

    @abstractmethod
    def explain(self, view: Json, chosen: Advice, best: Advice) -> Message:
        """Why a choice falls short of the best, in a player's words."""

    def explain_bonus(self, chosen: Advice, best: Advice) -> Message:
        """The same, for a choice that falls short mostly in its `bonus`."""
        return Message("Does worse at this table's stakes.")

    def round_of(self, state: State) -> int:
        """The deal or round, from 1, to which the next action belongs. Comparisons go by these."""
        return 1

    @abstractmethod
    def outlook(self, state: State) -> tuple[float, ...]:
        """Each side's winning chance with nothing hidden. For a review, never for a player.

        A lone player cannot lose, so their figure is the points by which they are ahead of par.
        """

    def luck(self, before: State, after: State) -> tuple[float, ...]:
        """How an action by chance changed each side's outlook. Its expected value is zero."""
        return tuple(map(sub, self.outlook(after), self.outlook(before)))
