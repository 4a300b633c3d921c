"""A hall on a real database, with a clock that the test moves."""

from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from pegboard.store.logs import Logs
from pegboard.store.store import open_store
from pegboard.tables import moves, seating
from pegboard.tables.hall import Hall
from pegboard.tables.sitters import Visitor, new_sitter
from pegboard.tables.snapshots import snapshot
from pegboard.tables.steward import Steward
from pegboard.tables.terms import agree_terms
from pegboard.tables.workers import Workers

ANN, BO, CY = (Visitor(player=name) for name in ("Ann", "Bo", "Cy"))

_move_ids = map(str, count())


class Time:
    def __init__(self):
        self.now = 1_000_000.0

    def __call__(self):
        return self.now


class Venue:
    """One server's view of the tables, and the things that players do there."""

    def __init__(self, store, time):
        self.store = store
        self.time = time
        self.hall = Hall(Logs(store), time)
        self.workers = Workers(1)
        self.steward = Steward(self.hall, self.workers)

    async def open(self, game="cribbage", seats=(ANN, BO), options=None, seeding=False, **terms):
        places = [sitter(seat) if isinstance(seat, Visitor) else seat for seat in seats]
        return await self.hall.open(
            agree_terms(game, len(seats), options or {}, **terms),
            partial(seating.seat_company, places=places, seeding=seeding),
        )

    async def join(self, room, visitor, seat=None):
        newcomer = sitter(visitor)
        await self.hall.change(
            room, lambda draft: seating.join(room, draft, visitor, newcomer, seat, seeding=False)
        )

    async def move(self, room, seat=None, action=None, move_id=None, decision=None):
        """By default, the first legal action of the first seat to act."""
        table = room.table
        seat = table.to_act[0] if seat is None else seat
        action = action or table.state.legal(seat)[0]
        decision = table.decisions[seat] if decision is None else decision
        move_id = move_id or next(_move_ids)
        await self.hall.change(
            room, lambda draft: moves.move(room, draft, seat, move_id, decision, action)
        )

    async def play_out(self, room):
        while room.table.to_act:
            await self.move(room)

    async def wait(self, seconds):
        """Let time pass with the site running."""
        for _ in range(seconds):
            self.time.now += 1
            await self.steward.tend_due_tables()

    def look(self, room, visitor):
        return snapshot(room, visitor, room.viewpoint(visitor), self.time())


def sitter(visitor):
    return new_sitter(visitor.player, visitor.player, "secret")


@asynccontextmanager
async def open_venue(database, time=None):
    async with open_store(database) as store:
        venue = Venue(store, time or Time())
        try:
            yield venue
        finally:
            await venue.steward.stop()
            venue.workers.close()
