"""``pegboard backup``"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from pegboard.cli._database import DatabaseFlag, database_or_default
from pegboard.cli._terminal import AsJson, CommandError, print_json, printable


def command(
    file: Annotated[str, typer.Argument(help="The file to write, or - for standard output.")],
    db: DatabaseFlag = None,
    as_json: AsJson = False,
) -> None:
    """Copy everything out of a site, which may be running."""
    from pegboard.store.backups import back_up, is_backup

    if file == "-":
        back_up(database_or_default(db), sys.stdout.buffer)
        return
    path = Path(file)
    if path.exists() and path.stat().st_size:
        with path.open("rb") as existing:
            if not is_backup(existing):
                raise CommandError(f"{file} exists and is not a backup, so it was left alone.")
    with _replacing(path) as written:
        rows = back_up(database_or_default(db), written)
    if as_json:
        print_json({"file": file, "rows": rows})
    else:
        print(
            printable(f"Saved in {file}. Tables: {rows['tables']:,}. Players: {rows['players']:,}.")
        )


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the path once it is whole on the disk."""
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    descriptor, unfinished = tempfile.mkstemp(".unfinished", path.name, path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
