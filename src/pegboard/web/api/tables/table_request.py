"""Dependencies for the routes of one table: the table, who is asking, and from which seat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query

from pegboard.game import IllegalError
from pegboard.tables.draft import EntryDraft
from pegboard.tables.live_table import LiveTable
from pegboard.tables.service import TableService
from pegboard.tables.sitters import Visitor
from pegboard.tables.snapshots import snapshot
from pegboard.web.auth import VisitorDep
from pegboard.web.responses import JsonResponse
from pegboard.web.site import SiteDep


@dataclass
class TableRequest:
    table_service: TableService
    live: LiveTable
    visitor: Visitor
    requested_seat: int | None
    """The ``seat`` parameter, from a visitor who has several seats."""

    @property
    def viewpoint(self) -> int | None:
        return self.live.viewpoint(self.visitor, self.requested_seat)

    @property
    def seat(self) -> int:
        return self.live.seat(self.visitor, self.requested_seat)

    def snapshot(self) -> JsonResponse:
        return self._snapshot_from(self.viewpoint)

    async def act(self, decide: Callable[[EntryDraft, int], None]) -> JsonResponse:
        """Change the table as the visitor's seat, and respond with the new snapshot."""
        seat = self.seat
        await self.table_service.change(self.live, lambda draft: decide(draft, self.seat))
        # A shared device gets the view of the seat that acted, unless that seat is now gone.
        mine = self.live.seats_of(self.visitor)
        return self._snapshot_from(seat if seat in mine else next(iter(mine), None))

    def _snapshot_from(self, seat: int | None) -> JsonResponse:
        return JsonResponse(snapshot(self.live, self.visitor, seat, self.table_service.now()))


async def _table_request(
    table_id: str,
    site: SiteDep,
    visitor: VisitorDep,
    seat: Annotated[int | None, Query(description="Which of my seats, on a shared device.")] = None,
) -> TableRequest:
    live = await site.table_service.load(table_id)
    live.check_may_look(visitor)
    return TableRequest(site.table_service, live, visitor, seat)


TableRequestDep = Annotated[TableRequest, Depends(_table_request)]


async def _readable_table(table_id: str, site: SiteDep, visitor: VisitorDep) -> str:
    (await site.table_service.load(table_id)).viewpoint(visitor)
    return table_id


ReadableTableDep = Annotated[str, Depends(_readable_table)]
"""The id of a table whose finished games the visitor may read. A wrong token is refused."""


async def _record_text(table_id: ReadableTableDep, site: SiteDep) -> str:
    records = await site.table_service.record_texts(table_id)
    if not records:
        raise IllegalError("No game has finished at this table yet.")
    return "\n".join(records)


RecordTextDep = Annotated[str, Depends(_record_text)]
"""The records of the games that have finished at the table."""
