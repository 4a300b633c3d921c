"""Tables at which no game ever started are forgotten. Played games never are."""

from collections.abc import Iterator

from sqlalchemy import Column, ColumnElement, Connection, Table, delete, exists, select

from pegboard.store.schema import log, metadata, players, sitters, tables

_AT_ONCE = 200


def abandoned_tables(connection: Connection, before: float) -> list[str]:
    """Some of those that still wait for players, and where nothing has happened since a time."""
    return list(connection.scalars(select(tables.c.id).where(_abandoned(before)).limit(_AT_ONCE)))


def forget_tables(connection: Connection, ids: list[str], before: float) -> None:
    # Whoever is sitting down just now either has the lock first and is seen, or finds no table.
    chosen = select(tables.c.id).where(tables.c.id.in_(ids))
    connection.execute(chosen.order_by(tables.c.id).with_for_update())
    ids = list(connection.scalars(chosen.where(_abandoned(before))))
    company = list(
        connection.scalars(select(sitters.c.player_id).where(sitters.c.table_id.in_(ids)))
    )
    _delete(connection, tables, tables.c.id.in_(ids))
    unknown = (~exists().where(child == parent) for child, parent in _references_to(players))
    connection.execute(delete(players).where(players.c.id.in_(company), *unknown))


def _abandoned(before: float) -> ColumnElement[bool]:
    lately = exists().where(log.c.table_id == tables.c.id, log.c.at >= before)
    return (tables.c.status == "waiting") & (tables.c.created_at < before) & ~lately


def _references_to(table: Table) -> Iterator[tuple[Column[object], Column[object]]]:
    for other in metadata.tables.values():
        yield from ((key.parent, key.column) for key in other.foreign_keys if key.references(table))


def _delete(connection: Connection, table: Table, which: ColumnElement[bool]) -> None:
    """Delete rows with all that refers to them, since the schema itself cascades nothing."""
    for child, parent in _references_to(table):
        _delete(connection, child.table, child.in_(select(parent).where(which)))
    connection.execute(delete(table).where(which))
