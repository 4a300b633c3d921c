"""Makes a finished game against the computer into deals that others can play."""

from sqlalchemy import Connection, select

from pegboard.game import IllegalError, Json
from pegboard.games import find_analysed_game
from pegboard.record import Record
from pegboard.store.schema.tables import sitters
from pegboard.tables.live_table import LiveTable
from pegboard.tables.table import Table
from pegboard.tables.terms import Terms
from pegboard.tokens import new_id
from pegboard.tournaments.duplicate import deal_sets, playthroughs
from pegboard.tournaments.duplicate.analysis import Graded
from pegboard.tournaments.duplicate.deal_sets import DealSet


def check_shareable(table: Table, number: int) -> None:
    find_analysed_game(table.terms.game.name)
    if not table.is_against_computer:
        raise IllegalError("Only a game against the computer can be played by others.")
    if table.is_sealed:
        raise IllegalError("Others have yet to play this game, so it cannot be shared yet.")
    if number > len(table.match.games) or not table.match.games[number - 1].winners:
        raise IllegalError("No game has finished at this table yet.")


def deals_of(
    live: LiveTable, record: Record, number: int, seat: int, *, other_side: bool
) -> DealSet:
    """For the other side, the next seat's bot changes places with the player."""
    table, game = live.table, live.table.terms.game
    bots = [each.bot for each in table.seats]
    if other_side:
        other = (seat + 1) % len(bots)
        bots[seat], bots[other] = bots[other], None
    options = game.read_options({**record.options, "best_of": 1}, len(bots))
    terms = Terms(game, len(bots), options, auto_last_card=table.terms.auto_last_card)
    if number == 1:
        terms = terms._replace(opening=table.terms.opening, script=table.terms.script)
    origin = f"table {live.id} {number} {bots.index(None)}"
    return DealSet(
        new_id(),
        origin,
        terms,
        bots,
        table.past_seeds[number - 1],
        table.past_randomness[number - 1],
    )


def save(
    connection: Connection, live: LiveTable, new: DealSet, graded: Graded, now: float
) -> DealSet:
    """Store the deals, with the game of whoever first had their seat."""
    deals = deal_sets.add(connection, new)
    if deals.id == new.id:
        sitter, bot = live.table.seats[deals.seat][:2]
        player = connection.scalar(select(sitters.c.player_id).filter_by(id=sitter or ""))
        first = playthroughs.add(connection, deals.id, now, player=player, bot=bot, ranked=not bot)
        playthroughs.save(connection, first, graded)
    return deals


def describe(connection: Connection, deals: DealSet, viewer: str | None) -> Json:
    """Who shared them. Only that player is told the table, since its link shows the cards."""
    _, table_id, number, _ = deals.origin.split()
    seated = select(sitters).where(sitters.c.table_id == table_id, sitters.c.seat.is_not(None))
    sharer = connection.execute(seated).one()
    is_other_side, is_mine = sharer.seat != deals.seat, sharer.player_id == viewer
    source = {"table": table_id, "game": int(number)} if is_mine else None
    return {"name": sharer.name, "other_side": is_other_side, "source": source}
