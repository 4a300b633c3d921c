"""``pegboard verify``"""

from typing import Annotated

import typer

from pegboard.cli._records import records_in
from pegboard.cli._terminal import AsJson, CommandError, print_json, printable
from pegboard.record import verify

_DIFFERS = 1


def command(
    file: Annotated[str, typer.Argument(help="A record, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Check a record's cards or dice against its seeds. Exits 1 where they differ."""
    with records_in(file) as records:
        verdicts = [verify(record) for record in records]
    for game, (status, message, checked, line) in enumerate(verdicts, 1):
        if as_json:
            found = {"status": status, "verified": status == "verified", "checked": checked}
            print_json({"game": game, **found, "line": line, "message": str(message)})
        else:
            counted = f" Lines checked: {checked}." if status == "verified" else ""
            print(printable(f"Game {game}: {status}. {message}{counted}"))
    statuses = {verdict.status for verdict in verdicts}
    if "differs" in statuses:
        raise typer.Exit(_DIFFERS)
    if "uncheckable" in statuses:
        raise CommandError(f"{file}: uncheckable, for want of a seed and its hash.")
