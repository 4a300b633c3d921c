"""Bringing a database's schema up to this release's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select

from pegboard.store.engines import DatabaseError, is_postgres

_MIGRATION_LOCK = 8121


def upgrade(engine: Engine) -> None:
    with migrating(engine) as connection:
        migrate(connection, "head")


@contextmanager
def migrating(engine: Engine) -> Iterator[Connection]:
    """One transaction in which the schema may change. Servers that start together take turns."""
    with engine.connect() as connection:
        # A migration may recreate a table that others refer to.
        _pragma(connection, "foreign_keys=OFF")
        with connection.begin():
            if is_postgres(connection):
                # Another server's migration may rightly take longer than any move.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            revision_of(connection)
            yield connection
        _pragma(connection, "foreign_keys=ON")
        _pragma(connection, "journal_mode=WAL")


def migrate(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def revision_of(connection: Connection) -> str | None:
    """The version of a database's schema; None if it has none. A newer one is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision:
        refuse_newer("database", revision)
    return revision


def refuse_newer(what: str, revision: str) -> None:
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    if revision not in {script.revision for script in scripts}:
        raise DatabaseError(
            f"The {what} is from a newer release of Pegboard (schema {revision}). "
            "Nothing has been changed: upgrade Pegboard to open it."
        )


def _config() -> Config:
    config = Config()
    migrations = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    return config


def _pragma(connection: Connection, pragma: str) -> None:
    if not is_postgres(connection):
        # Through the driver, since these do nothing inside a transaction.
        connection.connection.cursor().execute(f"PRAGMA {pragma}")
