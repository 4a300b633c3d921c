"""A spreadsheet of games: writing a tournament's, and ranking anyone's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pegboard.game import LEVELS, InvalidError
from pegboard.games import find_game
from pegboard.names import name_key, read_name
from pegboard.spreadsheets import (
    Row,
    first_rows,
    heading_key,
    possible_sheets,
    read_whole_number,
    to_csv,
)
from pegboard.tournaments import progress
from pegboard.tournaments.scoring import WIN_POINTS, CardLine, PairingResult, Scoring
from pegboard.tournaments.standings import Totals, ranked
from pegboard.tournaments.state import Tournament

_COLUMNS = {
    "stage": (),
    "round": ("rnd", "game", "gameno", "roundno"),
    "player": ("name", "playername"),
    "opponent": ("opp", "opponentname", "vs", "versus", "against"),
    "score": ("playerscore",),
    "opponent score": ("oppscore", "opponentsscore"),
    "spread": ("netspread", "margin", "+/-"),
    "unplayed": (),
    "unplayed points": (),
    "rules": (),
}
"""Each column, and the other headings that it goes by."""
_BY_HEADING = {key: name for name, more in _COLUMNS.items() for key in (heading_key(name), *more)}
_DUPLICATE = "duplicate"
"""The stage of a game against a bot, which is not ranked itself."""
_BOTS = frozenset(f"bot:{level}" for level in LEVELS)


class Placed(NamedTuple):
    place: int
    name: str
    totals: Totals


class _Game(NamedTuple):
    line: int
    round: str
    sides: dict[str, CardLine]
    """Each player's line. A bye has one."""
    scores: dict[str, int] | None = None


def write_results(state: str, names: Mapping[int, str]) -> bytes:
    """One row for each game that counts in the standings."""
    tournament = Tournament.loads(state)
    settings, rules = tournament.settings, find_game(tournament.settings.game)
    described = f"{rules.name} {rules.write_options(settings.options, 2)}".strip()
    rows: list[list[str | int]] = [[*_COLUMNS]]
    scoring, earlier = settings.scoring, Counter[tuple[int, tuple[int, ...]]]()
    for game, lines in progress.counted_games(tournament):
        earlier[game.round, game.players] += 1
        number = earlier[game.round, game.players]
        players, outcome = [names[player] for player in game.players], game.outcome
        players += [settings.opponent] * game.against_bot
        scores: Sequence[str | int] = ["", ""]
        unplayed: Sequence[str | int] = ["", ""]
        if outcome and outcome.kind == "played":
            scores = scoring.scores(outcome)
        else:
            if outcome and outcome.winner:
                players, lines = players[::-1], lines[::-1]
            kind = "bye" if not outcome else "forfeit" if outcome.winner is not None else "absent"
            unplayed = [kind, lines[0].points]
        label = game.round if number == 1 else f"R{game.round}, game {number}"
        cells = [*[*players, ""][:2], *scores, lines[0].spread, *unplayed]
        rows.append([_DUPLICATE if game.against_bot else game.stage, label, *cells, described])
    return to_csv(rows)


def rank_results(data: bytes, rules: str) -> list[Placed]:
    """`rules` is a game's name and options, for the rows that do not give their own."""
    _scoring(rules)
    columns, rows = _find_table(data)
    players = {_cells(row, columns).get("player", "").casefold() for row in rows}
    has_rounds = any(_cells(row, columns).get("round") for row in rows)
    games, round_key = [], ""
    for row in rows:
        cells = _cells(row, columns)
        try:
            # A round may be named only on its first row, as merged cells are saved.
            if has_rounds and (cells.get("round") or not round_key):
                round_key = f"{cells.get('stage')} {_read_round(cells.get('round', ''))}"
            games.append(
                _read_game(row.line, cells | {"round": round_key}, rules, "bye" in players)
            )
        except InvalidError as error:
            raise _at_line(row.line, error) from None
    _check_spellings(games)
    if not has_rounds:
        _check_not_doubled(games)
    cards = defaultdict(list)
    for game in _each_once(games):
        for name, line in game.sides.items():
            cards[name].append(line)
    totals = {name: Totals.of(cards[name]) for name in sorted(cards, key=str.casefold)}
    places = ranked(totals, lambda name: totals[name].merit)
    return [Placed(place, name, totals[name]) for place, name in places]


def _find_table(data: bytes) -> tuple[dict[str, int], list[Row]]:
    for rows in possible_sheets(data):
        for index, header in first_rows(rows):
            columns = _columns(header)
            has_result = "spread" in columns or {"score", "opponent score"} <= columns.keys()
            if {"player", "opponent"} <= columns.keys() and has_result:
                # A long sheet may repeat its header on each page.
                return columns, [row for row in rows[index:] if row.cells != header.cells]
    raise InvalidError(
        'No row has the headings "player" and "opponent", with either "score" and '
        '"opponent score" or "spread".'
    )


def _columns(header: Row) -> dict[str, int]:
    """A column's own name wins over another heading for it, such as "game" beside "round"."""
    keys = [heading_key(cell) for cell in header.cells]
    found = {_BY_HEADING[key]: keys.index(key) for key in reversed(keys) if key in _BY_HEADING}
    return found | {
        name: keys.index(key) for name in _COLUMNS if (key := heading_key(name)) in keys
    }


def _cells(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    return {name: row.cells[at] for name, at in columns.items() if at < len(row.cells)}


def _read_game(line: int, cells: Mapping[str, str], rules: str, bye_is_a_name: bool) -> _Game:
    text = defaultdict(str, cells)
    player, opponent = read_name(text["player"], 200), read_name(text["opponent"], 200)
    if not player:
        raise InvalidError("The player's name is missing.")
    if name_key(player) == name_key(opponent):
        raise InvalidError("{name} cannot play against themselves.", name=player)
    number = {
        column: read_whole_number(text[column])
        for column in ("score", "opponent score", "spread", "unplayed points")
        if text[column] not in ("", "-", "–")
    }
    round_key = text["round"]
    scoring, unplayed = _scoring(text["rules"] or rules), text["unplayed"].casefold()
    by_default = scoring._replace(
        bye_points=number.get("unplayed points", WIN_POINTS),
        bye_spread=abs(number.get("spread", scoring.bye_spread)),
    )
    is_blank = not opponent and "score" not in number and by_default == scoring
    is_named_bye = opponent.casefold() == "bye" and not bye_is_a_name
    if unplayed == "bye" or is_named_bye or (is_blank and (round_key or number)):
        return _Game(line, round_key, {player: by_default.bye})
    if not opponent:
        raise InvalidError('The opponent\'s name is missing. For a bye, write "bye".')
    if unplayed in ("forfeit", "absent"):
        winner = None if unplayed == "absent" else int(number.get("spread", 0) < 0)
        outcome, scoring = PairingResult("forfeit", winner), by_default
    else:
        outcome = _read_outcome(number, scoring)
    names = player, opponent
    scores = dict(zip(names, outcome.scores, strict=True)) if outcome.scores else None
    sides = dict(zip(names, scoring.lines(outcome), strict=True))
    if text["stage"].casefold() == _DUPLICATE:
        sides = {name: side for name, side in sides.items() if name not in _BOTS}
    return _Game(line, round_key, sides, scores)


def _read_outcome(number: Mapping[str, int], scoring: Scoring) -> PairingResult:
    if "score" in number and "opponent score" in number:
        scores = number["score"], number["opponent score"]
        if number.get("spread", scores[0] - scores[1]) != scores[0] - scores[1]:
            raise InvalidError("The spread is not the score less the opponent's score.")
        return scoring.read_scores(*scores)
    if "spread" not in number:
        raise InvalidError("The result is missing. Give both scores, or the spread.")
    return scoring.read_spread(number["spread"])


def _read_round(typed: str) -> str:
    """
    >>> [_read_round(typed) for typed in ("1.0", "Round 01", "R1, game 2", "Semi-final")]
    ['1', '1', '1 2', 'semi-final']
    """
    key = name_key(typed)
    if "final" in key:
        return key
    numbers = re.findall(r"\d+", re.sub(r"[.,]0+$", "", key)) or [typed]
    return " ".join(str(read_whole_number(number)) for number in numbers)


@lru_cache(16)
def _scoring(rules: str) -> Scoring:
    name, *options = rules.casefold().split() or [""]
    game = find_game(name)
    given = dict(option.partition("=")[::2] for option in options)
    return Scoring(game.final_scores(game.read_options(given, 2)))


def _check_spellings(games: Sequence[_Game]) -> None:
    first: dict[str, tuple[str, int]] = {}
    for game in games:
        for name in game.sides:
            spelling, line = first.setdefault(name_key(name).rstrip(".,"), (name, game.line))
            if spelling != name:
                raise InvalidError(
                    '"{one}" on line {line} and "{other}" on line {other_line} are spelt almost '
                    "alike. Spell them the same, or tell them apart.",
                    one=spelling,
                    line=line,
                    other=name,
                    other_line=game.line,
                )


def _check_not_doubled(games: Sequence[_Game]) -> None:
    """With no rounds each row is a game, which would be wrong if all are given from both sides."""
    rows = Counter(tuple(game.sides.items()) for game in games if len(game.sides) == 2)
    if rows.total() > 2 and all(rows[sides[::-1]] == times for sides, times in rows.items()):
        raise InvalidError('Every game is given from both sides. Add a column "round".')


def _each_once(games: Sequence[_Game]) -> Iterator[_Game]:
    """Within a round, a game may be given from both sides."""
    seen: dict[tuple[str, str], _Game] = {}
    for game in games:
        earlier = [(n, seen[game.round, n]) for n in game.sides if (game.round, n) in seen]
        for name, other in earlier:
            scores_differ = game.scores and other.scores and game.scores != other.scores
            if other.sides != game.sides or scores_differ:
                raise InvalidError(
                    "Line {line} and line {other_line} disagree about the game of {name}.",
                    line=other.line,
                    other_line=game.line,
                    name=name,
                )
        if not earlier:
            seen |= {(game.round, name): game for name in game.sides if game.round}
            yield game


def _at_line(line: int, error: InvalidError) -> InvalidError:
    located = InvalidError("Line {line}: {reason}", line=line, reason=error.message)
    return located.with_details(line=line)
