"""The versions of the schema, and which one a database has. None of this loads Alembic."""

import re
from functools import cache
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
)

from pegboard.store.urls import DatabaseError, DatabaseUrl

MIGRATIONS = Path(__file__).with_name("migrations")
version_table = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)

_CORE_TABLES = {"players", "tables", "sitters", "log"}
"""Other programs use Alembic too, so its version table alone does not make a database ours."""


@cache
def known_revisions() -> tuple[str, ...]:
    """Oldest first. A migration's file name begins with its revision."""
    return tuple(sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py")))


def newest_revision() -> str:
    return known_revisions()[-1]


def revision_of(connection: Connection, url: DatabaseUrl) -> str | None:
    """The version of a database's schema, or None if it is empty.

    Raises `DatabaseError` if it is from a newer release, or belongs to another program.
    """
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    versions = connection.scalars(select(version_table)) if version_table.name in tables else ()
    revision = "".join(versions)
    if re.fullmatch(r"\d{4}", revision):
        refuse_newer(f"database {url}", revision)
        if tables >= _CORE_TABLES:
            return revision
    raise DatabaseError(
        f"The database {url} is not empty, and is not a Pegboard site. Nothing has been changed:"
        " name another with --db."
    )


def refuse_newer(what: str, revision: str) -> None:
    if revision not in known_revisions():
        raise DatabaseError(
            f"The {what} is from a newer release of Pegboard (schema {revision}). "
            "Nothing has been changed: upgrade Pegboard to open it."
        )
