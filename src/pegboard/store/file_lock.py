"""Allows one server at a time on a SQLite file, which has no way to notify a second of moves."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pegboard.store.connection import create_private, opened
from pegboard.store.revisions import revision_of
from pegboard.store.urls import DatabaseError, database_url

_TIMEOUT_SECONDS = 2
"""How long to wait for a server that is shutting down to release the lock."""


class AlreadyServedError(DatabaseError):
    """Another server has the file."""


@contextmanager
def exclusive_file_lock(db: str) -> Iterator[None]:
    url = database_url(db)
    if not url.file:
        yield
        return
    lock_file = Path(f"{url.file.resolve()}-server")
    if url.file.exists() and not lock_file.exists():
        # Refuse a file that is not a Pegboard database before creating a lock file beside it.
        with opened(url, writing=False) as engine, engine.connect() as connection:
            revision_of(connection, url)
    create_private(lock_file)
    # SQLite's own lock on an empty file works on every OS, and is released if the process dies.
    try:
        lock = sqlite3.connect(lock_file, timeout=_TIMEOUT_SECONDS)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise DatabaseError(f"Cannot open the database {url}: {error}") from None
        raise AlreadyServedError(
            f"Another Pegboard server is using {url}. Stop it, or name another file with"
            " --db. To run several servers, use PostgreSQL."
        ) from None
    with closing(lock):
        yield
