"""What a Typer command needs: the shared options, and the ways to print."""

from typing import Annotated

import typer

from pegboard.cli._output import BAD_INPUT, CommandError, complain, json_line, print_json, printable

__all__ = [
    "BAD_INPUT",
    "AsJson",
    "CommandError",
    "complain",
    "json_line",
    "print_json",
    "printable",
]

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value a line.")]
