"""A whole site as one file, which either kind of database can load.

The file is gzipped JSON Lines. A header gives the schema's version. Each table is an object with
its name and columns, followed by a list for each row. An end marker comes last.

A backup is loaded into the schema of its own version and then migrated, so old ones still open.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import IO, Any

from pydantic_core import from_json
from sqlalchemy import JSON, Connection, MetaData, Table, create_engine, insert, select

from pegboard.game import Json
from pegboard.slices import with_checkpoints
from pegboard.store.connection import make_private, opened
from pegboard.store.revisions import newest_revision, refuse_newer, revision_of, version_table
from pegboard.store.schema import metadata
from pegboard.store.upgrade import migrate, migrating
from pegboard.store.urls import DatabaseError, DatabaseUrl

FORMAT = 1
_MAGIC = b'{"pegboard-backup":'
_END = {"end": True}
_BATCH_SIZE = 200
_MAX_LINE_BYTES = 16 << 20

_HOUSEKEEPING_TABLES = {"pulse", "outages", "attempts", "presences", "site", "host_links"}
"""Tables that a server fills by itself: a site with rows only there is still empty."""


class DamagedBackupError(DatabaseError):
    def __init__(self) -> None:
        super().__init__("The backup is cut off or damaged. Nothing has been changed.")


def dump(connection: Connection, revision: str, file: IO[bytes]) -> Counter[str]:
    """Write a backup of everything that a connection sees. Returns each table's row count."""

    def batches() -> Iterator[tuple[str, list[Json]]]:
        for table in tables_at(revision):
            query = select(table).execution_options(yield_per=_BATCH_SIZE)
            names = table.columns.keys()
            for rows in with_checkpoints(connection.execute(query).partitions()):
                yield str(table.name), [dict(zip(names, row, strict=True)) for row in rows]

    return write_backup(file, revision, batches())


def write_backup(
    file: IO[bytes], revision: str, batches: Iterable[tuple[str, list[Json]]]
) -> Counter[str]:
    """Write batches of rows, each with its table's name. Returns each table's row count."""
    counts: Counter[str] = Counter()
    heading = None
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as compressed:
        compressed.write(_line({"pegboard-backup": FORMAT, "schema": revision}))
        for name, rows in batches:
            if not rows:
                continue
            if heading != (wanted := {"table": name, "columns": list(rows[0])}):
                compressed.write(_line(heading := wanted))
            compressed.write(b"".join(_line(tuple(row.values())) for row in with_checkpoints(rows)))
            counts[name] += len(rows)
        compressed.write(_line(_END))
    return counts


def restore(
    url: DatabaseUrl, file: IO[bytes], is_unused: Callable[[Connection], bool] | None = None
) -> Counter[str]:
    """Load a backup into an empty database, all or nothing. Returns each table's row count.

    A database that is not quite empty is replaced too, if `is_unused` says that it may be.
    """
    # Read through once first, so that a bad file does not even create a database.
    revision = check_backup(file)
    tables = {table.name: table for table in tables_at(revision)}
    counts: Counter[str] = Counter()
    with opened(url, writing=True) as engine, migrating(engine) as connection:
        _clear_if_empty(connection, url, is_unused)
        migrate(connection, revision)
        for name, rows in read_batches(file):
            if name not in tables:
                raise DamagedBackupError()
            connection.execute(insert(tables[name]), rows)
            counts[name] += len(rows)
        migrate(connection, "head")
    make_private(url)
    return counts


def is_backup(file: IO[bytes]) -> bool:
    file.seek(0)
    try:
        return gzip.GzipFile(fileobj=file).read(len(_MAGIC)) == _MAGIC
    except (OSError, EOFError, zlib.error):
        return False


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _read_lines(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as compressed:
            while line := compressed.readline(_MAX_LINE_BYTES):
                yield from_json(line)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise DamagedBackupError() from None


def check_backup(file: IO[bytes]) -> str:
    """Check that a backup is complete and not too new, and return its schema's version."""
    if not is_backup(file):
        raise DatabaseError("That file is not a Pegboard backup, or only the very start of one.")
    values = _read_lines(file)
    header = last = next(values)
    for value in with_checkpoints(values):
        last = value
    if header["pegboard-backup"] != FORMAT:
        raise DatabaseError("The backup is from a newer release: upgrade Pegboard to open it.")
    if last != _END:
        raise DamagedBackupError()
    revision = str(header.get("schema"))
    refuse_newer("backup", revision)
    return revision


def read_batches(file: IO[bytes]) -> Iterator[tuple[str, list[Json]]]:
    heading: Json = {}
    rows: list[Json] = []
    for value in _read_lines(file):
        if rows and (isinstance(value, dict) or len(rows) == _BATCH_SIZE):
            yield heading["table"], rows
            rows = []
        if isinstance(value, dict):
            heading = value
            continue
        try:
            rows.append(dict(zip(heading["columns"], value, strict=True)))
        except (KeyError, TypeError, ValueError):
            raise DamagedBackupError() from None


@cache
def tables_at(revision: str) -> Sequence[Table]:
    """The schema as the migrations leave it at some version, parents before their children."""
    schema, scratch = MetaData(), create_engine("sqlite://")
    with scratch.begin() as connection:
        if revision == newest_revision():
            metadata.create_all(connection)
        else:
            migrate(connection, revision)
        schema.reflect(connection, only=lambda name, _: name != version_table.name)
    scratch.dispose()
    for table in schema.tables.values():
        for column in table.columns:
            is_json = isinstance(column.type, JSON)
            column.type = JSON(bool(column.nullable)) if is_json else column.type.as_generic()
    return schema.sorted_tables


def _clear_if_empty(
    connection: Connection, url: DatabaseUrl, is_unused: Callable[[Connection], bool] | None
) -> None:
    """Drop the tables of a site that has never been used. Refuse any other database."""
    revision = revision_of(connection, url)
    tables = tables_at(revision) if revision else []
    used = (
        connection.execute(select(t).limit(1)).first()
        for t in tables
        if t.name not in _HOUSEKEEPING_TABLES
    )
    if any(used) and not (is_unused and is_unused(connection)):
        raise DatabaseError(
            f"The database {url} is not empty. Nothing has been changed: name a new one with --db."
        )
    for table in reversed(tables):
        table.drop(connection)
    if revision:
        version_table.drop(connection)
