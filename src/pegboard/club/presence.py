"""Who is at a table now, whichever server they reach it through."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from pegboard.club.sessions import in_batches
from pegboard.store.club_schema import presences
from pegboard.store.engines import upsert
from pegboard.store.schema import sessions, sitters

BEAT = 5
LEASE = 15
"""Seconds for which a server's word holds. If it dies, its players are away after this."""


class Presence(NamedTuple):
    table_id: str
    sitter: str
    hosting: bool


def vouch(connection: Connection, server: str, people: Collection[Presence], until: float) -> None:
    """Say that people are present until a time, which may be now."""
    if people:
        new = upsert(connection, presences).values(server=server, until=until)
        changes = {"until": new.excluded.until, "hosting": new.excluded.hosting}
        connection.execute(
            new.on_conflict_do_update(index_elements=presences.primary_key, set_=changes),
            [person._asdict() for person in people],
        )


def present_at(
    connection: Connection, table_ids: Collection[str], now: float
) -> dict[str, set[str]]:
    """Each table's sitters. A program has no browser to vouch for it, and counts as present."""
    vouched = exists().where(
        presences.c.table_id == sitters.c.table_id,
        presences.c.sitter == sitters.c.id,
        presences.c.until > now,
    )
    has_browser = exists().where(sessions.c.player_id == sitters.c.player_id)
    query = select(sitters.c.table_id, sitters.c.id).where(vouched | ~has_browser)
    present = defaultdict(set)
    for some in in_batches(table_ids):
        for table_id, sitter in connection.execute(query.where(sitters.c.table_id.in_(some))):
            present[table_id].add(sitter)
    return present
