"""Reading records, however they were typed and saved."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from pegboard.encoding import decode
from pegboard.game import Game, InvalidError, Json
from pegboard.games import GAMES, find_game
from pegboard.record.record import Line, Record, at_line

MAX_BYTES: Final = 2_000_000
"""The most text that is read at once. A standard game takes about 2,000 bytes."""

_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_UNSEEN = "\ufeff\u200b\u200e\u200f\u2060\x1a\x00"
_HEADER = re.compile(r"([^\W\d_][\w\s-]{0,40})[:：](.*)")
_ACTION = re.compile(r"(\*|[0-9]{1,3})[\s.:)]*([^\W\d].*)")
_OPTION = re.compile(r"([\w-]+)=([^=]*?)[\s,;]*(?=\s[\w-]+=|(?<=[,;])[\w-]+=|$)\s?")
_MAX_OPTIONS = 500
_MAX_TITLE_LINES = 20
_OPENING = ("game", "player", "options")
_CLOSING = ("resigned", "timeout", "ended")


class _Row(NamedTuple):
    """A line that says something: a header if it has a name."""

    number: int
    name: str | None
    text: str
    after_gap: bool


@dataclass
class _Draft:
    headers: list[_Row] = field(default_factory=list)
    actions: list[_Row] = field(default_factory=list)

    def named(self, name: str) -> list[_Row]:
        return [row for row in self.headers if row.name == name]


def read_records(text: str | bytes) -> list[Record]:
    """Every game in a text. What cannot be read raises `InvalidError`, which names the line.

    >>> [record] = read_records("Game: Cribbage\\nplayer: Ann\\nplayer: Bo\\n* CUT 4♥ 10♠")
    >>> record.lines
    (Line(seat=None, action='cut 4H TS', number=4),)
    """
    if len(text) > MAX_BYTES:
        raise InvalidError("That is too large for a record: over {n} MB.", n=MAX_BYTES // 10**6)
    rows = _rows(text if isinstance(text, str) else decode(text))
    if not any(row.name == "game" for row in rows):
        raise InvalidError('This is not a record: it has no line such as "game: cribbage".')
    return [_record(draft) for draft in _drafts(rows)]


def _rows(text: str) -> list[_Row]:
    rows, after_gap = [], True
    for number, typed in enumerate(_LINE_END.split(text), 1):
        line = typed.strip().strip(_UNSEEN).strip()
        if header := _HEADER.match(line):
            name = " ".join(unicodedata.normalize("NFKC", header[1]).lower().split())
            rows.append(_Row(number, name, header[2].strip(), after_gap))
        elif said := unicodedata.normalize("NFKC", line).partition("#")[0].strip():
            rows.append(_Row(number, None, said, after_gap))
        after_gap = not line or line.startswith("#")
    return rows


def _drafts(rows: list[_Row]) -> list[_Draft]:
    """Share the rows out among games. Titles belong to none."""
    drafts, opened, has_game = [_Draft()], False, False
    # Rows that may yet turn out to stand above the next game's headers.
    undecided: list[_Row] = []
    for row in rows:
        if row.name in _OPENING:
            if drafts[-1].actions or (row.name == "game" and has_game):
                drafts.append(_Draft())
                has_game = False
            above = [each for each in undecided if each.name]
            drafts[-1].headers += [*above, row]
            undecided, opened, has_game = [], True, has_game or row.name == "game"
        elif not opened:
            undecided.append(row)
        elif _may_head_next_game(row, bool(undecided)):
            undecided.append(row)
            if len(undecided) > _MAX_TITLE_LINES and not row.name:
                # That is no title, and it will be refused: there is no call to read on.
                break
        else:
            _add(drafts[-1], [*undecided, row])
            undecided = []
    _add(drafts[-1], undecided)
    return drafts


def _may_head_next_game(row: _Row, follows_another: bool) -> bool:
    if not (row.after_gap or follows_another) or row.name in _CLOSING:
        return False
    return bool(row.name) or not (_ACTION.fullmatch(row.text) or _is_bare_action(row.text))


def _is_bare_action(text: str) -> bool:
    for game in GAMES.values():
        try:
            game.read_action(text)
        except InvalidError:
            continue
        return True
    return False


def _add(draft: _Draft, rows: list[_Row]) -> None:
    for row in rows:
        (draft.headers if row.name else draft.actions).append(row)


def _record(draft: _Draft) -> Record:
    opening = (draft.named("game") or draft.headers)[0]
    players = tuple(row.text for row in draft.named("player"))
    with at_line(opening.number):
        if opening.name != "game":
            raise InvalidError("Headers belong above their game's actions.")
        game = find_game("".join(unicodedata.normalize("NFKC", opening.text).lower().split()))
        if len(players) not in game.seats:
            raise InvalidError(
                'This game needs a "player:" line for each of {low} to {high} players, not {n}.',
                low=game.seats[0],
                high=game.seats[-1],
                n=len(players),
            )
    options = _options(game, draft.named("options"), len(players))
    lines = tuple(_line(game, row, len(players)) for row in draft.actions)
    others = [row for row in draft.headers if row.name not in _OPENING]
    headers = tuple((row.name or "", row.text) for row in others)
    return Record(game.name, players, options, lines, headers, tuple(row.number for row in others))


def _options(game: Game, rows: list[_Row], seats: int) -> Json:
    given: dict[str, str] = {}
    for row in rows:
        with at_line(row.number):
            for name, value in _settings(row.text):
                if given.setdefault(name, value) != value:
                    raise InvalidError('The option "{name}" is given twice.', name=name[:40])
    with at_line(rows[-1].number if rows else 0):
        return game.read_options(given, seats)


def _settings(typed: str) -> list[tuple[str, str]]:
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if len(text) <= _MAX_OPTIONS:
        text = re.sub(" ?= ?", "=", text)
        if not _OPTION.sub("", text):
            return [(name.replace("-", "_"), value) for name, value in _OPTION.findall(text)]
    raise InvalidError(
        '"{text}" is not a list of options. Write them as name=value.', text=text[:40]
    )


def _line(game: Game, row: _Row, seats: int) -> Line:
    with at_line(row.number):
        found = _ACTION.fullmatch(row.text)
        if not found:
            raise InvalidError(
                '"{text}" is not a line of a record. Start with a seat\'s number, or * for chance.',
                text=row.text[:40],
            )
        seat = None if found[1] == "*" else int(found[1])
        if seat is not None and seat >= seats:
            raise InvalidError("There is no seat {seat}. Seats count from 0.", seat=seat)
        return Line(seat, game.read_action(" ".join(found[2].split())), row.number)
