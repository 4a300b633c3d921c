"""The browsers that are signed in as a player, and putting an end to them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from pegboard.club.choices import revise
from pegboard.store.club_schema import searches, transfers
from pegboard.store.schema import sessions, sitters, tokens

_A_QUERY = 500


class Browser(NamedTuple):
    """One that is signing in. It gets a new cookie, since someone else may know its old one."""

    old_cookie_hash: str
    cookie_hash: str
    device: str


class Session(NamedTuple):
    cookie_hash: str
    device: str
    created_at: float

    @property
    def id(self) -> str:
        return self.cookie_hash[:16]


def sessions_of(connection: Connection, player: str) -> list[Session]:
    query = select(*sessions.c[Session._fields]).where(sessions.c.player_id == player)
    return [Session(*row) for row in connection.execute(query.order_by(sessions.c.created_at))]


def begin(connection: Connection, player: str, browser: Browser, now: float) -> None:
    row = {"cookie_hash": browser.cookie_hash, "device": browser.device}
    connection.execute(insert(sessions).values(player_id=player, created_at=now, **row))


def end(connection: Connection, player: str, cookie_hashes: Collection[str]) -> None:
    ended = sessions.c.cookie_hash.in_(cookie_hashes)
    connection.execute(delete(sessions).where(sessions.c.player_id == player, ended))
    revoke(connection, player)


def end_all(connection: Connection, player: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.player_id == player))
    revoke(connection, player)


def revoke(connection: Connection, player: str) -> None:
    """Take back all that a cookie could have been exchanged for.

    Nothing says which cookie a seat's token came from, so every one goes. A browser that is still
    signed in needs no token, and a program with such a cookie gets a new one by joining again.
    """
    theirs = select(sitters.c.id).where(sitters.c.player_id == player)
    connection.execute(delete(tokens).where(tokens.c.sitter_id.in_(theirs)))
    for table in (transfers, searches):
        connection.execute(delete(table).where(table.c.player_id == player))
    revise(connection)


def players_by_cookie(connection: Connection, cookie_hashes: Collection[str]) -> dict[str, str]:
    query = select(sessions.c.cookie_hash, sessions.c.player_id)
    return {
        row.cookie_hash: row.player_id
        for some in in_batches(cookie_hashes)
        for row in connection.execute(query.where(sessions.c.cookie_hash.in_(some)))
    }


def tokens_at(connection: Connection, table_ids: Collection[str]) -> set[str]:
    query = select(tokens.c.token_hash).join(sitters)
    return {
        token_hash
        for some in in_batches(table_ids)
        for token_hash in connection.scalars(query.where(sitters.c.table_id.in_(some)))
    }


def in_batches(keys: Collection[str]) -> Iterator[list[str]]:
    """A statement takes only so many parameters."""
    listed = list(keys)
    return (listed[at : at + _A_QUERY] for at in range(0, len(listed), _A_QUERY))
