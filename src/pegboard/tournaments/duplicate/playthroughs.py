"""Each player's one game with a set of deals, and `master`'s."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, update

from pegboard.game import Json
from pegboard.store.schema.duplicate import deal_sets, playthroughs
from pegboard.store.schema.results import results
from pegboard.store.schema.tables import tables
from pegboard.store.site_lock import lock_site
from pegboard.tables.table import GameOutcome
from pegboard.tokens import new_id
from pegboard.tournaments.duplicate.analysis import Figures, Graded, Moves

PAR_LEVEL = "master"


class Playthrough(NamedTuple):
    id: str
    deal_set_id: str
    player_id: str | None
    bot: str | None
    """The level of the bot that played the seat, if no person did."""
    member: int | None
    """In a tournament, the entrant's number."""
    ranked: bool
    table_id: str | None
    """None for a bot's, for the game that was shared, and for a moment before a table opens."""
    outcome: GameOutcome | None
    """None until the game is over."""
    figures: Figures | None
    """None until it has been graded, which is soon after that."""

    @property
    def is_played_out(self) -> bool:
        return self.outcome is not None and self.outcome.ending is None


def add(
    connection: Connection,
    deal_set_id: str,
    now: float,
    *,
    player: str | None = None,
    bot: str | None = None,
    member: int | None = None,
    ranked: bool = True,
) -> str:
    """The caller holds the site's lock, and has checked that they have none yet."""
    row: Json = {"id": new_id(), "deal_set_id": deal_set_id, "created_at": now, "ranked": ranked}
    connection.execute(
        insert(playthroughs), row | {"player_id": player, "bot": bot, "member": member}
    )
    return str(row["id"])


def add_par(connection: Connection, deal_set_id: str, graded: Graded, now: float) -> None:
    lock_site(connection)
    if not has_par(connection, deal_set_id):
        save(connection, add(connection, deal_set_id, now, bot=PAR_LEVEL, ranked=False), graded)


def has_par(connection: Connection, deal_set_id: str) -> bool:
    query = select(playthroughs.c.id).filter_by(deal_set_id=deal_set_id, bot=PAR_LEVEL)
    return connection.scalar(query) is not None


def save(connection: Connection, playthrough_id: str, graded: Graded) -> None:
    values = graded._asdict() | {
        "outcome": graded.outcome._asdict(),
        "figures": graded.figures._asdict(),
    }
    connection.execute(update(playthroughs).filter_by(id=playthrough_id).values(values))


def with_id(connection: Connection, playthrough_id: str) -> Playthrough | None:
    return next(iter(_read(connection, playthroughs.c.id == playthrough_id)), None)


def at_table(connection: Connection, table_id: str) -> Playthrough | None:
    return with_id(
        connection, connection.scalar(select(tables.c.request).filter_by(id=table_id)) or ""
    )


def of_deals(connection: Connection, deal_set_id: str) -> list[Playthrough]:
    return _read(connection, playthroughs.c.deal_set_id == deal_set_id)


def of_player(connection: Connection, deal_set_id: str, player: str | None) -> Playthrough | None:
    """A guest and an account that merge may bring one each. The first then stands."""
    theirs = playthroughs.c.deal_set_id == deal_set_id, playthroughs.c.player_id == (player or "")
    return next(iter(_read(connection, *theirs)), None)


def of_tournament(
    connection: Connection, tournament_id: str, *conditions: ColumnElement[bool]
) -> list[Playthrough]:
    its_deals = select(deal_sets.c.id).filter_by(tournament=tournament_id)
    entrants = playthroughs.c.member.is_not(None)
    return _read(connection, playthroughs.c.deal_set_id.in_(its_deals), entrants, *conditions)


def of_entrant(
    connection: Connection, tournament_id: str, member: int, player: str
) -> list[Playthrough]:
    """Those under this name or by this player, so that neither can play the same deals twice."""
    either = (playthroughs.c.member == member) | (playthroughs.c.player_id == player)
    return of_tournament(connection, tournament_id, either)


def read_moves(connection: Connection, playthrough_id: str) -> Moves:
    moves = connection.scalar(select(playthroughs.c.moves).filter_by(id=playthrough_id))
    return [(seat, action) for seat, action in moves or ()]


def first_choices(
    connection: Connection, deal_set_id: str, counted: Collection[str]
) -> list[dict[str, str]]:
    query = select(*playthroughs.c["id", "first_choices"]).filter_by(deal_set_id=deal_set_id)
    return [row.first_choices or {} for row in connection.execute(query) if row.id in counted]


def days_played(connection: Connection, player: str, game: str) -> list[str]:
    """The days whose game a player began on the day, and played to its end."""
    ending = results.c.ending.is_(None)
    query = select(deal_sets.c.day).select_from(_WITH_TABLES.join(deal_sets))
    query = query.where(playthroughs.c.player_id == player, playthroughs.c.ranked, ending)
    return [*connection.scalars(query.where(results.c.game == game, deal_sets.c.day.is_not(None)))]


_WITH_TABLES = playthroughs.outerjoin(tables, tables.c.request == playthroughs.c.id).outerjoin(
    results
)


def _read(connection: Connection, *conditions: ColumnElement[bool]) -> list[Playthrough]:
    """Oldest first. A table's own result is read too, so that a game is over as soon as it ends."""
    own = playthroughs.c["id", "deal_set_id", "player_id", "bot", "member", "ranked"]
    query = select(*own, tables.c.id, *playthroughs.c["outcome", "figures"], results.c.games)
    query = query.select_from(_WITH_TABLES).where(*conditions)
    found = []
    for row in connection.execute(query.order_by(*playthroughs.c["created_at", "id"])):
        *fields, outcome, figures, games = row
        outcome = games[0] if games else outcome
        parts = [*fields, outcome and GameOutcome(**outcome), figures and Figures(**figures)]
        found.append(Playthrough._make(parts))
    return found
