"""Who may sit down at a rated or a public table."""

from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import Connection, exists, func, select

from pegboard.club.shunning import foes_of
from pegboard.game import IllegalError, InvalidError
from pegboard.store.club_schema import accounts, bans
from pegboard.store.players import Player
from pegboard.store.store import Store
from pegboard.tables.errors import ForbiddenError
from pegboard.tables.room import Room
from pegboard.tables.seating import Place
from pegboard.tables.terms import Terms


class NoAccountError(ForbiddenError):
    code = "no_account"


def check_opening(terms: Terms, player: Player, places: Sequence[Place]) -> None:
    if terms.rated and places.count(None) != 1:
        raise InvalidError("A rated game is between two people, each with their own account.")
    _check_account(terms, player)


async def foes_at(store: Store, terms: Terms, player: Player) -> Collection[str]:
    """Whom a player must not meet at such a table. A private link is its host's own choice."""
    return await store.read(partial(foes_of, player=player.id)) if terms.public else ()


def check_joining(room: Room, player: Player, foes: Collection[str]) -> None:
    """An account that comes twice gets its one seat back, so the two at a table always differ."""
    _check_account(room.table.terms, player)
    if any(person in foes for person in _people(room)):
        raise ForbiddenError("You cannot sit at this table. Please choose another.")


async def check_rematch(store: Store, room: Room) -> None:
    """One of the two may have been deleted or banned since."""

    def count_accounts(connection: Connection) -> int:
        return connection.execute(
            select(func.count())
            .where(accounts.c.player_id.in_(_people(room)))
            .where(~exists().where(bans.c.player_id == accounts.c.player_id))
        ).scalar_one()

    if room.table.terms.rated and room.table.match.over and await store.read(count_accounts) < 2:
        raise IllegalError("A rated game is between two people, each with their own account.")


def _check_account(terms: Terms, player: Player) -> None:
    if terms.rated and not player.account:
        raise NoAccountError("A rated game needs an account. Sign in, or make one, and come back.")


def _people(room: Room) -> list[str]:
    return [sitter.player for seat in room.table.people if (sitter := room.sitter_at(seat))]
