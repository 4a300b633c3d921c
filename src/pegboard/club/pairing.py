"""Finding an opponent. A search lives for as long as its player keeps asking."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from pegboard.club.lock import take_turn
from pegboard.club.ratings import Standing, standings
from pegboard.club.shunning import foes_of
from pegboard.store.club_schema import searches
from pegboard.store.engines import overwriting
from pegboard.store.players import Player
from pegboard.store.schema import players
from pegboard.store.store import Store
from pegboard.tables.draft import Draft
from pegboard.tables.hall import Hall
from pegboard.tables.sitters import Sitter, fingerprint, new_id
from pegboard.tables.terms import agree_terms

LEASE = 5
"""Seconds after the last asking in which a player can still be paired."""
CLOSE_ENOUGH = 150
"""The difference in rating that is accepted at once."""
ANYONE_AFTER = 12
"""Seconds of waiting over which that widens, until any opponent will do."""
BOT_AFTER = 20

_WIDENING = 40


class Wish(NamedTuple):
    id: str
    """The asker's name for this search, so that asking again never starts a second game."""
    game: str
    rated: bool = False
    seeding: bool = False


class Progress(NamedTuple):
    waited: float = 0
    pair: str | None = None


def is_new(connection: Connection, player: str, wish: Wish) -> bool:
    return not connection.scalar(select(exists().where(_is(player, wish.id))))


def search(connection: Connection, player: Player, wish: Wish, now: float) -> Progress:
    """Begin or renew a search, and pair it with the nearest in rating who will do."""
    take_turn(connection)
    mine = connection.execute(select(searches).where(searches.c.player_id == player.id)).first()
    if mine and mine.pair and mine.id == wish.id:
        return _told(connection, player.id, Progress(now - mine.since, mine.pair), now)
    if mine and mine.pair and mine.until > now:
        # From a second tab, which must not lose a game that the first has yet to hear of.
        return Progress(now - mine.since, mine.pair)
    goes_on = mine and not mine.pair and mine.game == wish.game and mine.until > now
    since = mine.since if mine and goes_on else now
    rating = standings(connection, [player.id], wish.game, now).get(player.id, Standing()).rating
    row = wish._replace(rated=wish.rated and player.account)._asdict()
    row |= {"rating": rating, "since": since, "until": now + LEASE, "pair": None}
    connection.execute(overwriting(connection, searches, *row), {"player_id": player.id, **row})

    gap, foes = func.abs(searches.c.rating - rating), foes_of(connection, player.id)
    others = connection.execute(
        select(searches.c.player_id, searches.c.since, gap)
        .where(searches.c.game == wish.game, searches.c.until > now, searches.c.pair.is_(None))
        .where(searches.c.player_id != player.id)
        .order_by(gap, searches.c.since)
    ).all()
    for other, their_since, difference in others:
        if other not in foes and _will_do(difference, waited=now - min(since, their_since)):
            both, pair = searches.c.player_id.in_([player.id, other]), new_id()
            connection.execute(update(searches).where(both).values(pair=pair))
            return _told(connection, player.id, Progress(now - since, pair), now)
    return Progress(now - since)


def give_up(connection: Connection, player: str, search_id: str) -> str | None:
    """End a search. If it has been paired it is too late, and the pair is returned."""
    take_turn(connection)
    mine = _is(player, search_id)
    connection.execute(delete(searches).where(mine, searches.c.pair.is_(None)))
    pair: str | None = connection.scalar(select(searches.c.pair).where(mine))
    return pair


async def table_for(store: Store, hall: Hall, pair: str) -> str | None:
    """A pair's table. Whichever of the two asks first opens it, on any server.

    There is none if the other went away before that, and then the search goes on.
    """
    request = fingerprint(f"pair {pair}")
    query = select(searches, players.c.name).join(players).where(searches.c.pair == pair)
    both = await store.read(lambda db: db.execute(query.order_by(searches.c.since)).all())
    if table_id := await hall.storage.table_opened_by(request):
        return table_id
    if len(both) < 2:
        await store.write(partial(_unpair, pair=pair))
        return None

    def seat_both(draft: Draft) -> None:
        for seat, row in enumerate(both):
            draft.sit(seat, Sitter(new_id(), row.player_id, row.name), seeding=row.seeding)

    terms = agree_terms(both[0].game, 2, {}, public=True, rated=all(row.rated for row in both))
    return (await hall.open(terms, seat_both, request)).id


def _told(connection: Connection, player: str, progress: Progress, now: float) -> Progress:
    connection.execute(update(searches).where(searches.c.player_id == player).values(until=now))
    return progress


def _is(player: str, search_id: str) -> ColumnElement[bool]:
    return (searches.c.player_id == player) & (searches.c.id == search_id)


def _unpair(connection: Connection, pair: str) -> None:
    take_turn(connection)
    connection.execute(update(searches).where(searches.c.pair == pair).values(pair=None))


def _will_do(difference: float, waited: float) -> bool:
    return waited >= ANYONE_AFTER or difference <= CLOSE_ENOUGH + _WIDENING * waited
