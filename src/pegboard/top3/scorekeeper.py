"""Keeping the score of a match played with real dice."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pegboard.game import IllegalError, InvalidError, PegboardError
from pegboard.top3.attempt import read_kept
from pegboard.top3.dice import tidy
from pegboard.top3.options import Options
from pegboard.top3.sheet.content import GameSheet, Sheet
from pegboard.top3.standing import Standing
from pegboard.top3.views import Entry, entry

MOST_POINTS = 999

Noted = str | int
"""An attempt as the scorekeeper is told of it: the kept dice as typed, or a plain number."""

_NUMBER = re.compile(r"([-−–+]?)\s*(\d{1,9})(?:[.,]0{1,2})?")


def read_points(typed: str | int) -> int:
    """A plain number, for house rules.

    >>> read_points(" 12 "), read_points("−3")
    (12, -3)
    """
    number = _NUMBER.fullmatch(tidy(str(typed)))
    if not number or int(number[2]) > MOST_POINTS:
        raise InvalidError(
            'Points must be a whole number from -{most} to {most}, not "{text}".',
            most=MOST_POINTS,
            text=str(typed)[:20],
        )
    return int(number[2]) if number[1] in "+" else -int(number[2])


def keep_score(players: Sequence[str], options: Options, games: Sequence[Sequence[Noted]]) -> Sheet:
    """Check and total each game's attempts, given in the order of play.

    >>> keep_score(["Ann", "Bo"], Options(attempts=1), [["1 2 5", 4]]).games[0].winners
    (0,)
    """
    sheet = Sheet(tuple(players), options)
    first = options.first or 0
    for number, noted in enumerate(games or [[]], 1):
        if sheet.games and not sheet.games[-1].over:
            raise IllegalError("Game {game} is not finished yet.", game=number - 1)
        if sheet.over:
            raise IllegalError("The match is over.")
        game = _score_game(Standing(options, (0,) * len(players), first), noted)
        sheet = sheet._replace(games=(*sheet.games, game))
        first = game.standing.next_first
    return sheet


def _score_game(standing: Standing, noted: Sequence[Noted]) -> GameSheet:
    columns: list[list[Entry]] = [[] for _ in standing.scores]
    for place, attempt in enumerate(noted, 1):
        if standing.over:
            raise IllegalError("The game is over.")
        with _in_round(standing.round, named=place < len(noted)):
            box = _entry(attempt, standing)
        columns[standing.turn].append(box)
        standing = standing.after(box["points"])
    return GameSheet(standing, columns, standing.winners)


def _entry(noted: Noted, standing: Standing) -> Entry:
    before = standing.scores[standing.turn]
    if isinstance(noted, int):
        return {"kept": [], "joker_at": None, "points": noted, "total": before + noted}
    attempt = read_kept(noted, joker=standing.options.joker)
    if not attempt.kept:
        raise InvalidError("An attempt keeps at least one die.")
    return entry(attempt, before + attempt.points)


@contextmanager
def _in_round(number: int, *, named: bool) -> Iterator[None]:
    """Say where a refused attempt stands, unless it is the one just entered."""
    try:
        yield
    except PegboardError as error:
        if not named:
            raise
        raise InvalidError(
            "Attempt {number}: {reason}", number=number, reason=error.message
        ) from None
