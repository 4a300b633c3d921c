"""Brings a seat, or all that a guest has, to another device, by a short code that works once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from pegboard.accounts import guests, sessions
from pegboard.accounts.browsers import Browser
from pegboard.accounts.codes import hash_code, new_code
from pegboard.accounts.sign_in_limit import SignInLimit
from pegboard.errors import ForbiddenError
from pegboard.game import IllegalError
from pegboard.store.players import Player, check_exists, find_player
from pegboard.store.retired import retire
from pegboard.store.schema.accounts import transfers
from pegboard.store.site_lock import lock_site
from pegboard.store.store import Store
from pegboard.tables.live_table import LiveTable

CODE_SECONDS = 600
EVERYTHING = ""
"""In place of a table's id."""


class Offer(NamedTuple):
    table_id: str
    player: str


@dataclass(frozen=True)
class TransferService:
    store: Store
    now: Callable[[], float]
    limit: SignInLimit

    async def offer(self, live: LiveTable, seat: int) -> str:
        """Make a code for all the seats of the player in `seat`. It replaces any earlier one."""
        if live.table.terms.rated:
            raise IllegalError("A rated game goes with your account. Sign in on the other device.")
        if live.table.terms.deals:
            raise IllegalError("This game stays with its player. Move all your games instead.")
        if live.table.match.over:
            raise IllegalError("The game is over.")
        player = live.sitters[live.table.seats[seat].sitter or ""].player
        return await self._new_code(player, live.id, groups=2)

    async def offer_everything(self, player: Player) -> str:
        if player.account:
            raise IllegalError("Your games go with your account. Sign in on the other device.")
        return await self._new_code(player.id, EVERYTHING, groups=3)

    async def find(self, browser: Browser, code: str) -> Offer:
        async with self.limit.code_guess(browser):
            return await self.store.read(_find, code, self.now())

    async def use_up(self, offer: Offer) -> None:
        await self.store.write(_delete_code, *offer)

    async def _new_code(self, player: str, table_id: str, groups: int) -> str:
        code = new_code(groups)
        row = {"code_hash": hash_code(code), "until": self.now() + CODE_SECONDS}

        def save(connection: Connection) -> None:
            lock_site(connection)
            check_exists(connection, player)
            _delete_code(connection, table_id, player)
            connection.execute(insert(transfers).values(player_id=player, table_id=table_id, **row))

        await self.store.write(save)
        return code


def become_guest(code: str, connection: Connection, session: sessions.NewSession) -> None:
    """Use up a code from `offer_everything`. Both devices are then the same guest."""
    lock_site(connection)
    now, old_cookie_hash = session.created_at, session.browser.cookie_hash
    guest = _find(connection, code, now).player
    previous = find_player(connection, old_cookie_hash)
    if previous and previous.account:
        raise IllegalError("You are signed in already. Sign out first.")
    if previous and previous.id == guest:
        raise IllegalError("That code is for your other device. Everything is here already.")
    if previous:
        # A guest cannot sign out, so one who was set aside here could never come back.
        may_merge = session.merge_guest or not guests.count_games(connection, previous.id)
        if not may_merge or guests.are_opponents(connection, previous.id, guest):
            raise IllegalError(
                "This browser keeps someone else's games. To share it, each needs an account."
            )
        guests.merge_guest(connection, session.saved_kinds, previous.id, guest, now)
    if old_cookie_hash:
        retire(connection, old_cookie_hash, guest, now)
    sessions.begin(connection, guest, session)
    _delete_code(connection, EVERYTHING, guest)


def _delete_code(connection: Connection, table_id: str, player: str) -> None:
    theirs = (transfers.c.player_id == player) & (transfers.c.table_id == table_id)
    connection.execute(delete(transfers).where(theirs))


def _find(connection: Connection, code: str, now: float) -> Offer:
    row = connection.execute(
        select(transfers).where(transfers.c.code_hash == hash_code(code), transfers.c.until > now)
    ).first()
    if row is None:
        raise ForbiddenError("That code is wrong, has been used or has lapsed. Ask for a new one.")
    return Offer(row.table_id, row.player_id)
