"""Bringing a database's schema up to this release's."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select

from pegboard.store.engines import DatabaseError, is_postgres

_MIGRATION_LOCK = 8121


def upgrade(engine: Engine) -> None:
    """Migrate in one transaction. Servers that start together take turns."""
    config = Config()
    migrations = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    with engine.connect() as connection:
        # A migration may recreate a table that others refer to.
        _pragma(connection, "foreign_keys=OFF")
        with connection.begin():
            if is_postgres(connection):
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _refuse_newer(connection, config)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        _pragma(connection, "foreign_keys=ON")
        _pragma(connection, "journal_mode=WAL")


def _refuse_newer(connection: Connection, config: Config) -> None:
    version = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if version and version not in known:
        raise DatabaseError(
            f"The database is from a newer release of Pegboard (schema {version}). "
            "It has not been changed: upgrade Pegboard to open it."
        )


def _pragma(connection: Connection, pragma: str) -> None:
    if not is_postgres(connection):
        # Through the driver, since these do nothing inside a transaction.
        connection.connection.cursor().execute(f"PRAGMA {pragma}")
