"""Connecting to a SQLite file or a PostgreSQL server, and what differs between them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Executable, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError

READERS = 4
LOCK_WAIT = 3
"""Seconds to wait for a lock, or for a connection, before players are told."""

POSTGRES_CONNECTION: dict[str, Any] = {
    "connect_timeout": LOCK_WAIT,
    "application_name": "pegboard",
    # A database that vanishes from the network says no goodbye, and the system would wait hours.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# A server that freezes in mid-commit must not keep its tables locked from the others.
_POSTGRES_PATIENCE = (
    f"SET lock_timeout = '{LOCK_WAIT}s'; SET idle_in_transaction_session_timeout = '30s'"
)

# Fewer checkpoints than SQLite's default: each copies a page for every table in play.
_WRITER_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "wal_autocheckpoint=4000")


class DatabaseError(OSError):
    """The database cannot be used. The message is for whoever runs the site."""


def database_url(db: str) -> URL:
    """A file's path, or a URL that starts with ``postgresql://`` or ``sqlite:///``."""
    if "://" not in db:
        return URL.create("sqlite", database=str(Path(db).expanduser()))
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise DatabaseError("The database's URL cannot be read.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database:
        return url
    raise DatabaseError(f"{url.drivername}:// is neither a SQLite file nor a postgresql:// URL.")


def connect(url: URL, *, writing: bool) -> Engine:
    """The engine for the one writing connection, or for the readers."""
    return (_sqlite if url.drivername == "sqlite" else _postgres)(url, writing)


@contextmanager
def opened(url: URL, *, writing: bool) -> Iterator[Engine]:
    """An engine for the length of a block, in which a failure becomes a `DatabaseError`."""
    engine = connect(url, writing=writing)
    try:
        yield engine
    except (DBAPIError, sqlite3.Error) as error:
        # Not the URL itself, whose query may hold a password.
        where = f"{url.database} on {url.host}" if url.host else url.database
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise DatabaseError(f"Cannot use the database {where}: {cause}") from None
    finally:
        engine.dispose()


def _postgres(url: URL, writing: bool) -> Engine:
    try:
        engine = create_engine(
            url,
            pool_size=1 if writing else READERS,
            hide_parameters=True,
            connect_args={k: v for k, v in POSTGRES_CONNECTION.items() if k not in url.query},
        )
    except ImportError:
        raise DatabaseError(
            "PostgreSQL's driver is missing. Install Pegboard with its extra: [postgres]."
        ) from None

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _: object) -> None:
        connection.cursor().execute(_POSTGRES_PATIENCE)
        connection.commit()

    return engine


def _sqlite(url: URL, writing: bool) -> Engine:
    if writing:
        Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url,
        pool_size=1 if writing else READERS,
        hide_parameters=True,
        connect_args={"timeout": LOCK_WAIT, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Only the writer checkpoints: before SQLite 3.51.3 two connections could race to do it.
        for pragma in _WRITER_PRAGMAS if writing else ["query_only=ON"]:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A deferred transaction that goes on to write fails at once if the file is busy.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def is_postgres(connection: Connection | Engine) -> bool:
    return connection.dialect.name == "postgresql"


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what happens on a conflict."""
    return postgresql.insert(table) if is_postgres(connection) else sqlite.insert(table)


def overwriting(connection: Connection, table: Table, *columns: str) -> Executable:
    """An INSERT that, where the row is there already, changes just these columns."""
    return _overwriting(is_postgres(connection), table, columns)


# Building the statement takes longer than running it.
@cache
def _overwriting(in_postgres: bool, table: Table, columns: tuple[str, ...]) -> Executable:
    new = postgresql.insert(table) if in_postgres else sqlite.insert(table)
    if not columns:
        return new.on_conflict_do_nothing()
    changes = {name: new.excluded[name] for name in columns}
    return new.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
