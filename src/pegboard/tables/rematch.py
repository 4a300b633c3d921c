"""A rematch is a new table with the same terms and players. Every person must accept it."""

from pegboard.game import IllegalError
from pegboard.tables.draft import EntryDraft
from pegboard.tables.live_table import LiveTable
from pegboard.tables.service import TableService
from pegboard.tables.sitters import Visitor
from pegboard.tokens import hash_secret, new_id


async def accept_rematch(table_service: TableService, live: LiveTable, visitor: Visitor) -> None:
    def accept(draft: EntryDraft) -> None:
        live.seat(visitor)
        if not draft.table.match.over:
            raise IllegalError("A rematch can be offered once the game is over.")
        if any(seat.is_open for seat in draft.table.seats):
            raise IllegalError("This table has been closed.")
        for seat in live.seats_of(visitor):
            if seat not in draft.table.rematch_accepted:
                draft.add_step("accept_rematch", seat=seat)

    await table_service.change(live, accept)
    table = live.table
    if table.rematch or not set(table.people) <= set(table.rematch_accepted):
        return

    def seat_again(draft: EntryDraft) -> None:
        for number, seat in enumerate(table.seats):
            if seat.person:
                sitter = live.sitters[seat.person]._replace(id=new_id())
                draft.sit(number, sitter, seeding=seat.seeding)
            else:
                draft.add_step("seat_bot", seat=number, level=seat.bot)

    terms = table.terms._replace(opening=(), script=(), tournament=None, deals=None)
    # With this key, servers that race to open the rematch all get the same table.
    request = hash_secret(f"rematch {live.id}")
    rematch = await table_service.open(terms, seat_again, request, after=table)

    def announce(draft: EntryDraft) -> None:
        if not draft.table.rematch:
            draft.add_step("rematch", table=rematch.id)

    await table_service.change(live, announce)
