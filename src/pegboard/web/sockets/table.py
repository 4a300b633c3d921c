"""The table topic: moves in, snapshots out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pydantic import BaseModel, Field, StrictBool, StrictInt
from pydantic_core import to_json

from pegboard.game import Json, PegboardError
from pegboard.tables import moves
from pegboard.tables.log import LogEntry
from pegboard.tables.sitters import ANONYMOUS, Visitor
from pegboard.tables.snapshots import events_seen, snapshot
from pegboard.web.api.tables.playing import Move
from pegboard.web.api.tables.seats import OneSeat
from pegboard.web.auth import rate_key
from pegboard.web.responses import RawJson
from pegboard.web.sockets.topic import Topic, validate


class TableParams(BaseModel):
    table: str
    after: StrictInt | None = Field(None, ge=0)
    """The client wants the events that followed this seq."""
    seat: StrictInt | None = None
    hidden: StrictBool = False
    """Whether the page is out of sight, so that its player should get notices."""


class Visibility(BaseModel):
    hidden: StrictBool


class TableTopic(Topic):
    """Each message is a snapshot, with the events since the message before."""

    @asynccontextmanager
    async def subscribed(self, params: Json) -> AsyncIterator[None]:
        wanted, client, tables = validate(TableParams, params), self.client, self.site.table_service
        self._live = live = await tables.load(wanted.table)
        self._seat = live.viewpoint(await client.identify(), wanted.seat)
        self._rate_key = rate_key(client.websocket, client.token)
        self._seq, self._hidden = live.table.seq, wanted.hidden
        self._unsent: list[LogEntry] = []
        self._someone_sat_down = self._sent_any = False
        tables.listen(live, self._on_entry)
        try:
            after = self._seq if wanted.after is None else wanted.after
            self._missed = await tables.events_json(live, self._seat, after)
            with (
                self.site.presence.connected(live, lambda: client.visitor),
                self.site.push.lookers.looking(live, self._looker),
            ):
                yield
        finally:
            tables.stop_listening(live, self._on_entry)

    async def next_message(self) -> Json | None:
        return await self._snapshot() if self._unsent or not self._sent_any else None

    async def reply(self, message: Json) -> Json:
        if message.keys() == {"seat"}:
            self._seat = self._live.seat(self.client.visitor, validate(OneSeat, message).seat)
            return await self._snapshot()
        if message.keys() == {"hidden"}:
            self._hidden = validate(Visibility, message).hidden
            return await self._snapshot()
        move, live = validate(Move, message), self._live
        self.site.rate_limiter.move(self._rate_key)
        await self.client.identify()
        with self.site.shutdown_guard.storing_move():
            await self.site.table_service.change(
                live,
                lambda draft: moves.move(
                    live, draft, self._acting_seat(), move.id, move.decision, move.action
                ),
            )
        return await self._snapshot() | {"ack": move.id}

    def _looker(self) -> Visitor:
        return ANONYMOUS if self._hidden else self.client.visitor

    def _on_entry(self, entry: LogEntry) -> None:
        self._unsent.append(entry)
        self._someone_sat_down |= any(step["do"] == "sit" for step in entry.steps)
        self.changed.set()

    async def _snapshot(self) -> Json:
        # The new player may be this client, who must be sent that seat's view of the entry.
        while self._someone_sat_down:
            self._someone_sat_down = False
            with suppress(PegboardError):
                await self.client.identify()
        live, seat = self._live, self._current_seat()
        message = snapshot(live, self.client.visitor, seat, self.site.table_service.now())
        message["events"] = events_seen(self._unsent, seat, self._seq)
        if not self._sent_any:
            message["events"] = _joined(self._missed, to_json(message["events"]))
            del self._missed
        self._seq, self._unsent, self._sent_any = live.table.seq, [], True
        return message

    def _current_seat(self) -> int | None:
        """Seats are taken, swapped and lost while a socket stays open."""
        self._live.check_may_look(self.client.visitor)
        mine = self._live.seats_of(self.client.visitor)
        if self._seat not in mine:
            self._seat = mine[0] if mine else None
        return self._seat

    def _acting_seat(self) -> int:
        return self._live.seat(self.client.visitor, self._current_seat())


def _joined(*json_lists: bytes) -> RawJson:
    """
    >>> _joined(b"[1,2]", b"[]", b"[3]")
    b'[1,2,3]'
    """
    return RawJson(b"[%b]" % b",".join(each[1:-1] for each in json_lists if each != b"[]"))
