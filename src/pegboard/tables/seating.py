"""Taking a seat, and the host's say in who sits where."""

from collections.abc import Sequence

from pegboard.game import LEVELS, IllegalError, InvalidError
from pegboard.tables.draft import Draft
from pegboard.tables.errors import ForbiddenError, FullError
from pegboard.tables.room import Room
from pegboard.tables.sitters import Sitter, Visitor, fingerprint
from pegboard.tables.table import Table

WELCOME_BACK_LASTS = 3600

Place = Sitter | str | None
"""Who is to have a seat at a new table: a person, a level of bot, or whoever comes."""


def read_level(level: str) -> str:
    if level not in LEVELS:
        raise InvalidError(
            'There is no bot called "{level}". Choose from: {levels}.',
            level=level[:40],
            levels=", ".join(LEVELS),
        )
    return level


def seat_company(draft: Draft, places: Sequence[Place], *, seeding: bool) -> None:
    for seat, place in enumerate(places):
        if isinstance(place, Sitter):
            draft.sit(seat, place, seeding=seeding)
        elif place is not None:
            draft.take("seat_bot", seat=seat, level=read_level(place))


def join(
    room: Room, draft: Draft, visitor: Visitor, sitter: Sitter, wanted: int | None, *, seeding: bool
) -> None:
    """Give a visitor an open seat, as `sitter`, or give them back the one that they had."""
    table = draft.table
    if room.seats_of(visitor):
        return
    for number, seat in enumerate(table.seats):
        earlier = room.sitter_at(number)
        if earlier and visitor.is_(earlier) and not seat.forfeited and not table.match.over:
            draft.take("sit", seat=number, sitter=earlier.id, seeding=seeding)
            return
    free = [number for number, seat in enumerate(table.seats) if seat.is_open]
    if not free:
        raise FullError("This table is full, but you may watch.")
    if table.match.over:
        raise FullError("This table has been closed.")
    if wanted is not None and wanted not in free:
        raise FullError("That seat is not open.")
    draft.sit(free[0] if wanted is None else wanted, sitter, seeding=seeding)


def seat_bot(draft: Draft, asker: int, seat: int, level: str) -> None:
    _check_arranging(draft.table, asker, [seat])
    if draft.table.terms.rated:
        raise IllegalError("A rated game is between two people, each with their own account.")
    if not draft.table.seats[seat].is_open:
        raise FullError("That seat is not open.")
    draft.take("seat_bot", seat=seat, level=read_level(level))


def swap(draft: Draft, asker: int, one: int, other: int) -> None:
    _check_arranging(draft.table, asker, [one, other])
    draft.take("swap", seats=[one, other])


def invite_back(draft: Draft, asker: int, seat: int, code: str) -> None:
    """Let whoever brings `code` take over a seat whose browser has forgotten it."""
    table = draft.table
    _check_host(table, asker)
    if table.terms.public or table.terms.rated or table.match.over:
        raise IllegalError("A player can be invited back only to a private, unrated game.")
    if seat == asker or seat not in range(len(table.seats)) or not table.seats[seat].sitter:
        raise IllegalError("No other player has sat in that seat.")
    until = draft.at + WELCOME_BACK_LASTS
    draft.take("invite_back", seat=seat, code_hash=fingerprint(code), until=until)


def come_back(
    room: Room, draft: Draft, visitor: Visitor, sitter: Sitter, code: str, *, seeding: bool
) -> None:
    # This also keeps a host from using the code to look at an opponent's hand in passing.
    if room.seats_of(visitor):
        return
    for number, seat in enumerate(draft.table.seats):
        code_hash, until = seat.welcome_back or ("", 0)
        if code_hash == fingerprint(code) and draft.at < until and not draft.table.match.over:
            earlier = room.sitter_at(number)
            name = sitter.name or (earlier.name if earlier else "")
            draft.sit(number, sitter._replace(name=name), seeding=seeding)
            return
    raise ForbiddenError("That invitation has been used or has lapsed. Ask for a new one.")


def _check_host(table: Table, asker: int) -> None:
    if table.seats[asker].sitter != table.host:
        raise ForbiddenError("Only the table's host can do that.")


def _check_arranging(table: Table, asker: int, seats: Sequence[int]) -> None:
    _check_host(table, asker)
    if table.status != "waiting":
        raise IllegalError("The seats are settled once the game has started.")
    if any(seat not in range(len(table.seats)) for seat in seats):
        raise InvalidError("This table has no such seat.")
