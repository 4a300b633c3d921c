"""Players, and the browsers that stand for them."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from pegboard.store.schema import players, sessions, sitters
from pegboard.tables.sitters import new_id


class Player(NamedTuple):
    id: str
    name: str


def find_player(connection: Connection, cookie_hash: str) -> Player | None:
    query = select(players.c.id, players.c.name).join(sessions)
    row = connection.execute(query.where(sessions.c.cookie_hash == cookie_hash)).first()
    return Player(*row) if row else None


def meet_player(connection: Connection, cookie_hash: str, name: str, now: float) -> Player:
    """The player that a cookie stands for, a new guest if need be. A name given is remembered."""
    player = find_player(connection, cookie_hash)
    if player is None:
        player = Player(new_id(), name)
        connection.execute(insert(players).values(id=player.id, name=name, created_at=now))
        connection.execute(
            insert(sessions).values(cookie_hash=cookie_hash, player_id=player.id, created_at=now)
        )
    elif name and name != player.name:
        player = player._replace(name=name)
        connection.execute(update(players).where(players.c.id == player.id).values(name=name))
    return player


def unfinished_tables(connection: Connection, player: str, most: int) -> list[str]:
    """The ids of the tables at which a player still sits, newest first."""
    query = (
        select(sitters.c.table_id)
        .where(sitters.c.player_id == player, sitters.c.ended_at.is_(None))
        .where(sitters.c.seat.is_not(None))
        .order_by(sitters.c.created_at.desc())
        .limit(most)
    )
    return list(dict.fromkeys(connection.scalars(query)))
