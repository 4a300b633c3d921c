"""Creating a database's schema, and migrating it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, func, insert, select

from pegboard.store.connection import is_postgres, opened
from pegboard.store.revisions import MIGRATIONS, newest_revision, revision_of, version_table
from pegboard.store.schema import metadata
from pegboard.store.urls import DatabaseError, DatabaseUrl

_MIGRATION_LOCK_ID = 8121
_ALEMBIC_LOCK = threading.Lock()
"""Alembic keeps the running migration in a global, and backups migrate in threads."""


@contextmanager
def migrating(engine: Engine) -> Iterator[Connection]:
    """A transaction for changing the schema. Only one server at a time can be in it."""
    with engine.connect() as connection:
        # Alembic's batch mode drops and recreates a SQLite table, which others may refer to.
        _pragma(connection, "foreign_keys=OFF")
        with connection.begin():
            if is_postgres(connection):
                # A migration, here or on another server, may outlast the timeouts meant for moves.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK_ID)))
            yield connection
        _pragma(connection, "foreign_keys=ON")
        _pragma(connection, "journal_mode=WAL")


def create_schema(connection: Connection) -> None:
    """Give an empty database the newest schema at once. A test holds it equal to a migrated one."""
    metadata.create_all(connection, checkfirst=False)
    version_table.create(connection)
    connection.execute(insert(version_table).values(version_num=newest_revision()))


def migrate(connection: Connection, revision: str) -> None:
    # Imported here, since it costs 9 MB and most runs of a server never migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _ALEMBIC_LOCK:
        command.upgrade(config, revision)


@contextmanager
def read_snapshot(url: DatabaseUrl) -> Iterator[tuple[Connection, str]]:
    """A consistent read-only view of an existing site, and its schema's version."""
    advice = "Serve it once first, or give --db."
    if url.file and not url.file.is_file():
        raise DatabaseError(f"There is no database at {url}. {advice}")
    with opened(url, writing=False) as engine, engine.connect() as connection:
        if is_postgres(connection):
            connection.execution_options(isolation_level="REPEATABLE READ")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        if not (revision := revision_of(connection, url)):
            raise DatabaseError(f"The database {url} holds no Pegboard site. {advice}")
        yield connection, revision


def _pragma(connection: Connection, pragma: str) -> None:
    if not is_postgres(connection):
        # Through the driver, since these do nothing inside a transaction.
        connection.connection.cursor().execute(f"PRAGMA {pragma}")
