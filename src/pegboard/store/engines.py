"""Connecting to a SQLite file or a PostgreSQL server, and what differs between them."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

READERS = 4
LOCK_WAIT = 3
"""Seconds to wait for a lock, or for a connection, before players are told."""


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
    if url.drivername == "sqlite":
        return _sqlite(url, writing)
    try:
        return create_engine(
            url,
            pool_size=1 if writing else READERS,
            hide_parameters=True,
            connect_args={"connect_timeout": LOCK_WAIT},
        )
    except ImportError:
        raise DatabaseError(
            "PostgreSQL's driver is missing. Install Pegboard with its extra: [postgres]."
        ) from None


def _sqlite(url: URL, writing: bool) -> Engine:
    engine = create_engine(
        url,
        pool_size=1 if writing else READERS,
        hide_parameters=True,
        connect_args={"timeout": LOCK_WAIT, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Only the writer checkpoints: before SQLite 3.51.3 two connections could race to do it.
        pragmas = ["synchronous=FULL", "foreign_keys=ON"] if writing else ["query_only=ON"]
        for pragma in pragmas:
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
