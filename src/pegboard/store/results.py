"""The record of a finished match: written by the transaction that ends it, and never changed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from pegboard.game import Json
from pegboard.store.jobs import add_job
from pegboard.store.participants import Participant, participants_at
from pegboard.store.schema.results import results
from pegboard.store.schema.tables import tables
from pegboard.tables.storage import Commit
from pegboard.tables.table import GameOutcome

RESULT_JOB = "result"
"""The kind of job that passes a new result on to its readers. Its key is the table's id."""


class ResultSeat(NamedTuple):
    side: int
    bot: str | None
    """The level of the bot that had the seat at the end."""
    participant: Participant | None
    """The person who sat here, even if a bot took over. Looked up when the result is read."""


class Result(NamedTuple):
    table_id: str
    game: str
    rated: bool
    ended_at: float
    seats: Sequence[ResultSeat]
    games: Sequence[GameOutcome]
    """In order. Empty only for an old match whose log was damaged before results were kept."""
    wins: Sequence[int]
    """Games won, by side."""
    points: Sequence[int]
    """Game points, by side."""
    winners: Sequence[int]
    """The winning sides: several after a tie, and none if the table closed with no result."""
    ending: Json | None
    """If the match was cut short: the ``reason``, and the ``seat`` that caused it."""
    tournament: str | None = None
    deals: str | None = None

    @property
    def participants(self) -> list[Participant]:
        return [seat.participant for seat in self.seats if seat.participant]


def store_result(connection: Connection, commit: Commit) -> None:
    """Store the result of the match that a commit ends, with the job that announces it."""
    table, match = commit.after, commit.after.match
    row = {
        "table_id": commit.table_id,
        "game": table.terms.game.name,
        "rated": table.terms.rated,
        "ended_at": commit.entry.at,
        "seats": [
            {"side": table.state.side_of(number), "bot": seat.bot}
            for number, seat in enumerate(table.seats)
        ],
        "games": [game._asdict() for game in match.games],
        "wins": match.wins,
        "points": match.points,
        "winners": match.winners,
        "ending": match.ending,
    }
    connection.execute(insert(results), row)
    add_job(connection, RESULT_JOB, commit.table_id, due_at=commit.entry.at)


def read_results(connection: Connection, table_ids: Collection[str]) -> dict[str, Result]:
    """The results of those tables that have one, by table id."""
    participants = participants_at(connection, table_ids)
    found = {}
    deals = tables.c.terms["deals"].as_string().label("deals")
    query = select(results, tables.c.tournament, deals).join(tables)
    for row in connection.execute(query.where(results.c.table_id.in_(table_ids))):
        by_seat = {participant.seat: participant for participant in participants[row.table_id]}
        seats = [ResultSeat(s["side"], s["bot"], by_seat.get(n)) for n, s in enumerate(row.seats)]
        games = [GameOutcome(**game) for game in row.games]
        found[row.table_id] = Result(**row._asdict())._replace(seats=seats, games=games)
    return found
