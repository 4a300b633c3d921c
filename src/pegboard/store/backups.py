"""A whole site as one file, which either kind of database can load.

The file is gzipped JSON, a value a line: a header that names the schema's version, then for each
table an object that names it and its columns, followed by a list for each row, then an end mark.
It is read with the schema of its own version and migrated afterwards, so old backups stay good.
"""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import orjson
from sqlalchemy import (
    JSON,
    Connection,
    LargeBinary,
    MetaData,
    Table,
    create_engine,
    func,
    insert,
    inspect,
    select,
)

from pegboard.game import Json
from pegboard.store.engines import DatabaseError, database_url, is_postgres, opened
from pegboard.store.upgrade import migrate, migrating, refuse_newer, revision_of

FORMAT = 1
_MARK = b'{"pegboard-backup":'
_END = {"end": True}
_ROWS_AT_ONCE = 1000
_LONGEST_LINE = 16 << 20

_UPKEEP = {"pulse", "outages", "attempts", "presences"}
"""Tables of passing notes: a site with rows only there is still empty."""


def back_up(db: str, file: IO[bytes]) -> Counter[str]:
    """Copy a site, running or not, as it stands at one moment. Gives the rows of each table."""
    url = database_url(db)
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        raise DatabaseError(f"There is no database at {url.database}.")
    rows: Counter[str] = Counter()
    with opened(url, writing=False) as engine, engine.connect() as connection:
        if is_postgres(connection):
            connection.execution_options(isolation_level="REPEATABLE READ")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        if not (revision := revision_of(connection)):
            raise DatabaseError("That database holds no Pegboard site.")
        with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed:
            packed.write(_line({"pegboard-backup": FORMAT, "schema": revision}))
            for table in _tables_at(revision):
                packed.write(_line({"table": table.name, "columns": table.columns.keys()}))
                query = select(table).execution_options(yield_per=_ROWS_AT_ONCE)
                for some in connection.execute(query).partitions():
                    packed.write(b"".join(_line(tuple(row)) for row in some))
                    rows[table.name] += len(some)
            packed.write(_line(_END))
    return rows


def restore(db: str, file: IO[bytes]) -> Counter[str]:
    """Load a backup into an empty database, all or nothing. Gives the rows of each table."""
    # Read through once first, so that a bad file does not even create a database.
    revision = _check(file)
    tables = {table.name: table for table in _tables_at(revision)}
    rows: Counter[str] = Counter()
    with opened(database_url(db), writing=True) as engine, migrating(engine) as connection:
        _clear_if_empty(connection)
        migrate(connection, revision)
        for name, some in _batches(file):
            if name not in tables:
                raise _damaged()
            _insert(connection, tables[name], some)
            rows[name] += len(some)
        if is_postgres(connection):
            for table in tables.values():
                _resume_numbering(connection, table)
        migrate(connection, "head")
    return rows


def is_backup(file: IO[bytes]) -> bool:
    file.seek(0)
    try:
        return gzip.GzipFile(fileobj=file).read(len(_MARK)) == _MARK
    except (OSError, EOFError, zlib.error):
        return False


def _line(value: object) -> bytes:
    return orjson.dumps(value, lambda raw: b64encode(raw).decode(), orjson.OPT_APPEND_NEWLINE)


def _values(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as packed:
            while line := packed.readline(_LONGEST_LINE):
                yield orjson.loads(line)
    except (gzip.BadGzipFile, EOFError, zlib.error, orjson.JSONDecodeError):
        raise _damaged() from None


def _damaged() -> DatabaseError:
    return DatabaseError("The backup is cut off or damaged. Nothing has been changed.")


def _check(file: IO[bytes]) -> str:
    """The version of the schema in a backup that is whole."""
    if not is_backup(file):
        raise DatabaseError("That file is not a Pegboard backup, or only the very start of one.")
    values = _values(file)
    header = last = next(values)
    for value in values:
        last = value
    if header["pegboard-backup"] != FORMAT:
        raise DatabaseError("The backup is from a newer release: upgrade Pegboard to open it.")
    if last != _END:
        raise _damaged()
    revision = str(header.get("schema"))
    refuse_newer("backup", revision)
    return revision


def _batches(file: IO[bytes]) -> Iterator[tuple[str, list[Json]]]:
    heading: Json = {}
    rows: list[Json] = []
    for value in _values(file):
        if rows and (isinstance(value, dict) or len(rows) == _ROWS_AT_ONCE):
            yield heading["table"], rows
            rows = []
        if isinstance(value, dict):
            heading = value
            continue
        try:
            rows.append(dict(zip(heading["columns"], value, strict=True)))
        except (KeyError, TypeError, ValueError):
            raise _damaged() from None


def _tables_at(revision: str) -> list[Table]:
    """The schema as the migrations leave it at some version, parents before their children."""
    schema, scratch = MetaData(), create_engine("sqlite://")
    with scratch.begin() as connection:
        migrate(connection, revision)
        schema.reflect(connection, only=lambda name, _: name != "alembic_version")
    scratch.dispose()
    for table in schema.tables.values():
        for column in table.columns:
            is_json = isinstance(column.type, JSON)
            column.type = JSON(bool(column.nullable)) if is_json else column.type.as_generic()
    return schema.sorted_tables


def _clear_if_empty(connection: Connection) -> None:
    """Drop the schema that a server made, if nobody has used it. Refuse anything else."""
    revision = revision_of(connection)
    ours = _tables_at(revision) if revision else []
    used = (connection.execute(select(t).limit(1)).first() for t in ours if t.name not in _UPKEEP)
    if any(used) or (not revision and inspect(connection).get_table_names()):
        raise DatabaseError("The database is not empty. Nothing has been changed: name a new one.")
    for table in reversed(ours):
        table.drop(connection)
    if revision:
        connection.exec_driver_sql("DROP TABLE alembic_version")


def _insert(connection: Connection, table: Table, rows: list[Json]) -> None:
    for name in (column.name for column in table.columns if isinstance(column.type, LargeBinary)):
        for row in rows:
            row[name] = None if row[name] is None else b64decode(row[name])
    connection.execute(insert(table), rows)


def _resume_numbering(connection: Connection, table: Table) -> None:
    """PostgreSQL's counters do not notice rows that bring their own numbers."""
    if (column := table.autoincrement_column) is not None:
        counter = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(counter, func.max(column))))
