"""The ``pegboard`` command. Each module here that defines ``command`` is one of its commands."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from pegboard.cli._terminal import BAD_INPUT, CommandError, complain
from pegboard.game import PegboardError

__all__ = ["CommandError", "main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input is one line on standard error."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a suit symbol must not crash a console that cannot show it.
        sys.stdout.reconfigure(errors="replace")
    try:
        app = _app(arguments[0] if arguments else None)
        status = app(arguments or ["--help"], prog_name="pegboard", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever read our output has had enough; the last flush must not complain of it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except typer.Abort:
        return 1
    except typer.TyperException as error:
        complain(error.format_message() or "Missing command.")
    except (CommandError, PegboardError) as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    else:
        return status if isinstance(status, int) else 0
    return BAD_INPUT


def _app(asked: str | None) -> typer.Typer:
    """Only the command asked for is imported, so that the quick ones start quickly."""
    names = [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]
    app = typer.Typer(add_completion=asked not in names, pretty_exceptions_enable=False)
    app.callback()(_pegboard)
    for name in [asked] if asked in names else [] if asked == "--version" else names:
        command = import_module(f"{__name__}.{name}").command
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
