"""The Typer application, made of the modules that define ``command``."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Annotated

import typer

from pegboard.cli._output import CommandError


def run(arguments: list[str]) -> int:
    app = _app(arguments[0] if arguments else None)
    try:
        status = app(arguments or ["--help"], prog_name="pegboard", standalone_mode=False)
    except typer.Abort:
        return 1
    except typer.TyperException as error:
        raise CommandError(error.format_message() or "Missing command.") from None
    return status if isinstance(status, int) else 0


def _app(asked: str | None) -> typer.Typer:
    """Only the command asked for is imported, so that the quick ones start quickly."""
    modules = iter_modules([str(Path(__file__).parent)])
    names = [module.name for module in modules if not module.name.startswith("_")]
    app = typer.Typer(add_completion=asked not in names, pretty_exceptions_enable=False)
    app.callback()(_pegboard)
    for name in [asked] if asked in names else [] if asked == "--version" else names:
        command = import_module(f"{__package__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print("pegboard", import_module("importlib.metadata").version("pegboard"))
        raise typer.Exit


def _pegboard(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Cribbage and the dice game Top 3: host the site, count hands, referee records."""
