"""Storing tournaments, and the log of their changes."""

import json
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from pegboard.errors import NotFoundError
from pegboard.game import Json
from pegboard.store.schema.clubs import clubs, tournament_changes, tournaments
from pegboard.store.schema.tables import sitters, tables
from pegboard.store.site_lock import lock_site
from pegboard.tournaments.settings import Settings
from pegboard.tournaments.transition import Transition
from pegboard.tournaments.views import OpenTable

CLUB_TOPIC = "club:"
"""Followed by a club's id. Published when any of its tournaments changes."""
CHANGES_A_PAGE = 50

ChangeKind = Literal[
    "started",
    "closed",
    "entered",
    "left",
    "fixed_seat",
    "seeded",
    "hands",
    "renamed",
    "substituted",
    "rounds",
    "ruled",
    "reported",
    "card",
    "more_time",
    "table_result",
    "claimed",
    "released",
    "reopened",
    "undone",
    "redone",
]


class Stored(NamedTuple):
    id: str
    club_id: str
    name: str
    state: str
    version: int
    revision: int
    status: str
    created_at: float

    @property
    def settings(self) -> Settings:
        """They come first in the state, so the rest need not be parsed."""
        return Settings(*json.JSONDecoder().raw_decode(self.state, 1)[0])

    @property
    def topics(self) -> list[str]:
        return [CLUB_TOPIC + self.club_id]


class Change(NamedTuple):
    """An entry in the log. Its details name players only by number."""

    kind: ChangeKind
    details: Json


def read_tournament(connection: Connection, tournament_id: str) -> Stored:
    query = select(*tournaments.c[Stored._fields]).where(tournaments.c.id == tournament_id)
    if row := connection.execute(query).first():
        return Stored(*row)
    raise not_found_error()


def read_revision(connection: Connection, tournament_id: str) -> int | None:
    return connection.scalars(select(tournaments.c.revision).filter_by(id=tournament_id)).first()


def not_found_error() -> NotFoundError:
    return NotFoundError("There is no such club or tournament. Check that you have the whole link.")


def insert_tournament(connection: Connection, club_id: str, row: Json) -> None:
    season = connection.scalar(select(clubs.c.season).filter_by(id=club_id))
    new = {"club_id": club_id, "season": season, "version": 0, "revision": 0, "status": "waiting"}
    connection.execute(insert(tournaments), row | new)


def save(
    connection: Connection, stored: Stored, transition: Transition, change: Change, now: float
) -> bool:
    """Returns False if someone else has changed the tournament since it was read."""
    lock_site(connection)
    unchanged = update(tournaments).filter_by(id=stored.id, version=stored.version)
    values = {
        "state": transition.state,
        "status": transition.status,
        "summary": transition.summary,
        "version": stored.version + 1,
        "revision": tournaments.c.revision + 1,
        "due_at": now if transition.is_online else None,
    }
    if not connection.execute(unchanged.values(values)).rowcount:
        return False
    change = change._replace(details=change.details | transition.details)
    log_change(connection, stored.id, change, now, transition.difference)
    return True


def log_change(
    connection: Connection,
    tournament_id: str,
    change: Change,
    now: float,
    difference: str | None = None,
) -> None:
    lock_site(connection)
    if change.kind in ("undone", "redone"):
        original = update(tournament_changes).values(undone=change.kind == "undone")
        key = {"tournament_id": tournament_id, "number": change.details["change"]}
        connection.execute(original.filter_by(**key))
        difference = None
    latest = select(func.max(tournament_changes.c.number)).filter_by(tournament_id=tournament_id)
    row = {
        "tournament_id": tournament_id,
        "number": (connection.scalar(latest) or 0) + 1,
        "at": now,
    }
    row |= {**change._asdict(), "difference": difference, "undone": False}
    connection.execute(insert(tournament_changes), row)


def read_changes(connection: Connection, tournament_id: str, before: int | None) -> list[Json]:
    """Newest first."""
    columns = tournament_changes.c["number", "at", "kind", "details", "undone"]
    query = select(*columns).filter_by(tournament_id=tournament_id)
    query = query.where(tournament_changes.c.number < before) if before else query
    query = query.order_by(tournament_changes.c.number.desc()).limit(CHANGES_A_PAGE)
    return [dict(row) for row in connection.execute(query).mappings()]


def read_change(connection: Connection, tournament_id: str, number: int) -> Json:
    query = select(tournament_changes).filter_by(tournament_id=tournament_id, number=number)
    if row := connection.execute(query).mappings().first():
        return dict(row)
    raise NotFoundError("There is nothing at this address.")


def delete_tournament(connection: Connection, tournament_id: str) -> None:
    lock_site(connection)
    connection.execute(delete(tournament_changes).filter_by(tournament_id=tournament_id))
    connection.execute(delete(tournaments).filter_by(id=tournament_id))


def touch(connection: Connection, tournament_id: str, **values: object) -> None:
    """Have its pages read it again."""
    lock_site(connection)
    values["revision"] = tournaments.c.revision + 1
    connection.execute(update(tournaments).filter_by(id=tournament_id).values(values))


def due_tournaments(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).where(tournaments.c.due_at <= now)))


def set_due(connection: Connection, stored: Stored, at: float | None) -> None:
    """Unless the tournament has changed since it was read, and so may be due again."""
    lock_site(connection)
    unchanged = update(tournaments).filter_by(id=stored.id, revision=stored.revision)
    connection.execute(unchanged.values(due_at=at))


def table_request(tournament_id: str, opening: int) -> str:
    """No two tables can share this, so servers that race to open a game get the same one."""
    return f"tournament {tournament_id} {opening}"


def unfinished_tables(connection: Connection, tournament_id: str) -> dict[int, OpenTable]:
    """By `Pairing.opening`."""
    unfinished = tables.c.status.in_(("waiting", "playing"))
    query = select(*tables.c["request", "id", "status"], sitters.c.seat).outerjoin(sitters)
    found: dict[int, OpenTable] = {}
    for row in connection.execute(query.where(tables.c.tournament == tournament_id, unfinished)):
        opening = int(row.request.split()[-1])
        table = found.setdefault(opening, OpenTable(row.id, row.status, ()))
        if row.seat is not None:
            found[opening] = table._replace(seated=(*table.seated, row.seat))
    return found
