"""Giving each result to each of its readers exactly once.

The transaction that ends a match adds one job. Doing that job replaces it with one job for each
reader, so that readers fail and retry independently. A new reader needs a line in `READERS`, and a
job runner for its kind whose handler calls `read_results`.
"""

from collections.abc import Callable

from sqlalchemy import Connection

from pegboard.store.jobs import add_job
from pegboard.store.results import Result, read_results

RATING_JOB = "rating"
RIVALRY_JOB = "rivalry"
TOURNAMENT_JOB = "tournament"
DUPLICATE_JOB = "duplicate"

READERS: dict[str, Callable[[Result], bool]] = {
    RATING_JOB: lambda result: result.rated and bool(result.winners),
    RIVALRY_JOB: lambda result: any(game.winners for game in result.games),
    TOURNAMENT_JOB: lambda result: result.tournament is not None,
    DUPLICATE_JOB: lambda result: result.deals is not None,
}
"""Each reader's kind of job, and which results it wants.

It is a constant so that `rate_finished_games`, given only a store, delivers to every reader.
"""


def deliver_result(connection: Connection, table_id: str) -> None:
    result = read_results(connection, [table_id])[table_id]
    for kind, wants in READERS.items():
        if wants(result):
            add_job(connection, kind, table_id, due_at=result.ended_at)
