"""``pegboard bot``"""

import sys
from random import Random
from typing import Annotated

import typer

from pegboard.cli._lines import batches_of_lines
from pegboard.cli._terminal import AsJson, CommandError, print_json
from pegboard.cribbage.arena.answers import answer
from pegboard.game import LEVELS

_LONGEST_QUESTION = 10_000


def command(
    level: Annotated[str, typer.Argument(help=f"One of: {', '.join(LEVELS)}.")],
    seed: Annotated[str | None, typer.Option(help="Makes the random bot repeatable.")] = None,
    as_json: AsJson = True,
) -> None:
    """Answer cribbage questions: one JSON object a line in, one a line out."""
    if level.lower() not in LEVELS:
        raise CommandError(f'There is no level "{level[:40]}". Choose from: {", ".join(LEVELS)}.')
    rng = Random(seed)
    lines = (line for batch in batches_of_lines(_LONGEST_QUESTION) for line in batch)
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_QUESTION:
            raise CommandError(f"line {number}: longer than {_LONGEST_QUESTION} characters.")
        if line.strip():
            try:
                print_json(answer(level.lower(), line, rng))
            except ValueError as error:
                raise CommandError(f"line {number}: {error}") from None
            sys.stdout.flush()
