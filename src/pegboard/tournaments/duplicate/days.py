"""The calendar of the game of the day. A day is one date, wherever in the world it is that date."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from itertools import count

from pegboard.game import Game, Json
from pegboard.tournaments.duplicate.deal_sets import DealSet

OPPONENT = "club"
DAYS_KEPT = 365
"""How far back a day can still be played."""

_LAST_ZONE = timezone(timedelta(hours=-12))


def today(now: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(now, zone).date()


def closing_time(day: date) -> float:
    """When it has ended in every time zone.

    >>> datetime.fromtimestamp(closing_time(date(2030, 5, 1)), timezone.utc).isoformat()
    '2030-05-02T12:00:00+00:00'
    """
    return datetime.combine(day + timedelta(1), time(), _LAST_ZONE).timestamp()


def origin(game: str, day: date) -> str:
    return f"day {game} {day}"


def new_deals(game: Game, options: Json, day: date) -> DealSet:
    """The date decides only who goes first. The seed is random."""
    deals = DealSet.fresh(origin(game.name, day), game, options, OPPONENT, day.toordinal())
    return deals._replace(day=day.isoformat(), closes_at=closing_time(day))


def streak(played: Iterable[str], until: date) -> int:
    """Days in a row. Today's game may still be to come, so without it the run ends yesterday.

    >>> streak(["2030-04-28", "2030-04-30", "2030-05-01"], date(2030, 5, 2))
    2
    """
    days = set(map(date.fromisoformat, played))
    last = until if until in days else until - timedelta(1)
    return next(back for back in count() if last - timedelta(back) not in days)
