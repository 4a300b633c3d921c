"""One request's visit to one table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query

from pegboard.tables.draft import Draft
from pegboard.tables.hall import Hall
from pegboard.tables.room import Room
from pegboard.tables.sitters import Visitor
from pegboard.tables.snapshots import snapshot
from pegboard.web.answers import JsonAnswer
from pegboard.web.site import SiteDep
from pegboard.web.visitors import VisitorDep


@dataclass
class Visit:
    hall: Hall
    room: Room
    visitor: Visitor
    wanted: int | None
    """The seat asked for, by someone who holds several."""

    @property
    def viewpoint(self) -> int | None:
        return self.room.viewpoint(self.visitor, self.wanted)

    @property
    def seat(self) -> int:
        return self.room.seat(self.visitor, self.wanted)

    def look(self) -> JsonAnswer:
        return self._answer(self.viewpoint)

    async def act(self, decide: Callable[[Draft, int], None]) -> JsonAnswer:
        """Change the table as the visitor's seat, and answer with how it then stands."""
        seat = self.seat
        await self.hall.change(self.room, lambda draft: decide(draft, self.seat))
        # The seat may have been given up or moved. A shared device stays with the one that acted.
        mine = self.room.seats_of(self.visitor)
        return self._answer(seat if seat in mine else next(iter(mine), None))

    def _answer(self, seat: int | None) -> JsonAnswer:
        return JsonAnswer(snapshot(self.room, self.visitor, seat, self.hall.now()))


async def _visit(
    table_id: str,
    site: SiteDep,
    visitor: VisitorDep,
    seat: Annotated[int | None, Query(description="Which of my seats, on a shared device.")] = None,
) -> Visit:
    return Visit(site.hall, await site.hall.room(table_id), visitor, seat)


VisitDep = Annotated[Visit, Depends(_visit)]
