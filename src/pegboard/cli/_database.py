"""The ``--db`` flag, which every command that opens the site's database shares."""

from typing import Annotated

import typer
from platformdirs import user_data_path

DatabaseFlag = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="PEGBOARD_DB",
        metavar="FILE_OR_URL",
        help="A SQLite file or a postgresql:// URL.",
        show_default="a file in your data folder",
    ),
]


def database_or_default(db: str | None) -> str:
    return db or str(user_data_path("pegboard", appauthor=False) / "pegboard.db")
