"""One server at a time on a SQLite file: a second would not hear of the first one's moves."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pegboard.store.engines import DatabaseError, database_url

_HANDOVER_WAIT = 2
"""Seconds for a server that is stopping to let go."""


@contextmanager
def sole_server(db: str) -> Iterator[None]:
    url = database_url(db)
    if url.drivername != "sqlite":
        yield
        return
    file = Path(url.database or "").resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    # SQLite's own lock on an empty file works on every system, and ends with a killed process.
    try:
        lock = sqlite3.connect(f"{file}-server", timeout=_HANDOVER_WAIT)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise DatabaseError(f"Cannot open the database {url.database}: {error}") from None
        raise DatabaseError(
            f"Another Pegboard server is using {url.database}. Stop it, or name another file with"
            " --db. To run several servers, use PostgreSQL."
        ) from None
    with closing(lock):
        yield
