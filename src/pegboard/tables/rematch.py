"""A rematch is a new table with the same terms and company, which every person must accept."""

from pegboard.game import IllegalError
from pegboard.tables.draft import Draft
from pegboard.tables.hall import Hall
from pegboard.tables.room import Room
from pegboard.tables.sitters import Visitor, fingerprint, new_id


async def accept_rematch(hall: Hall, room: Room, visitor: Visitor) -> None:
    def accept(draft: Draft) -> None:
        room.seat(visitor)
        if not draft.table.match.over:
            raise IllegalError("A rematch can be offered once the game is over.")
        if any(seat.is_open for seat in draft.table.seats):
            raise IllegalError("This table has been closed.")
        for seat in room.seats_of(visitor):
            if seat not in draft.table.rematch_accepted:
                draft.take("accept_rematch", seat=seat)

    await hall.change(room, accept)
    table = room.table
    if table.rematch or not set(table.people) <= set(table.rematch_accepted):
        return

    def seat_again(draft: Draft) -> None:
        for number, seat in enumerate(table.seats):
            if seat.person:
                sitter = room.sitters[seat.person]._replace(id=new_id())
                draft.sit(number, sitter, seeding=seat.seeding)
            else:
                draft.take("seat_bot", seat=number, level=seat.bot)

    terms = table.terms._replace(opening=(), script=())
    rematch = await hall.open(terms, seat_again, request=fingerprint(f"rematch {room.id}"))

    def announce(draft: Draft) -> None:
        if not draft.table.rematch:
            draft.take("rematch", table=rematch.id)

    await hall.change(room, announce)
