"""A table's socket: moves in, snapshots out."""

import asyncio
from contextlib import suppress
from typing import TypeVar

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, StrictInt, ValidationError

from pegboard.game import Json, PegboardError
from pegboard.tables import moves
from pegboard.tables.errors import NoTokenError
from pegboard.tables.log import Entry
from pegboard.tables.room import Room
from pegboard.tables.sitters import STRANGER, Visitor
from pegboard.tables.snapshots import events_seen, snapshot
from pegboard.web.answers import UnreadableError, bad_field, explain, status_of
from pegboard.web.api.playing import Move
from pegboard.web.api.seats import OneSeat
from pegboard.web.guard import LARGEST_MOVE, check_size, read_json
from pegboard.web.site import Site
from pegboard.web.visitors import cookie_of, identify

router = APIRouter()

HELLO_WAIT = 30

Shape = TypeVar("Shape", bound=BaseModel)


class Hello(BaseModel):
    token: str | None = None
    after: StrictInt | None = Field(None, ge=0)
    seat: StrictInt | None = None


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    site: Site = socket.app.state.site
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            hello = await _receive_hello(socket)
            room = await site.hall.room(table_id)
            line = _Line(socket, site, room, await identify(socket, site, hello.token))
            await line.serve(hello)
        except PegboardError as error:
            await _send(socket, explain(error, socket))
            await socket.close(4000 + status_of(error))


class _Line:
    """One connection to a table.

    What it owes its client is a few entries and the table as it stands, never a queue of messages.
    A client that stops reading therefore holds up nobody, and gets one snapshot when it resumes.
    """

    def __init__(self, socket: WebSocket, site: Site, room: Room, visitor: Visitor) -> None:
        self._socket = socket
        self._site = site
        self._room = room
        self._visitor = visitor
        self._seat: int | None = None
        self._seq = 0
        self._unsent: list[Entry] = []
        self._telling: asyncio.Task[None] | None = None
        self._replying = True

    async def serve(self, hello: Hello) -> None:
        hall, room = self._site.hall, self._room
        self._seat = room.viewpoint(self._visitor, hello.seat)
        self._seq = room.table.seq if hello.after is None else min(hello.after, room.table.seq)
        try:
            await hall.listen(room, self._hear, self._seq)
            await self._reply({})
            while True:
                await self._attend(await _receive(self._socket))
        finally:
            hall.stop_listening(room, self._hear)
            if self._telling:
                self._telling.cancel()

    async def _attend(self, text: str | bytes) -> None:
        message: Json = {}
        try:
            message = _read(text)
            if "ping" in message:
                await _send(self._socket, {"pong": message["ping"]})
            elif message.keys() == {"seat"}:
                self._seat = self._room.seat(self._visitor, _shaped(OneSeat, message).seat)
                await self._reply({})
            else:
                await self._move(_shaped(Move, message))
        except PegboardError as error:
            self._replying = False
            await _send(self._socket, explain(error, self._socket) | {"id": message.get("id")})
            self._tell_soon()

    async def _move(self, move: Move) -> None:
        room = self._room
        # The move's own events then travel with its acknowledgement, in one message.
        self._replying = True
        await self._site.hall.change(
            room,
            lambda draft: moves.move(
                room,
                draft,
                room.seat(self._visitor, self._current_seat()),
                move.id,
                move.decision,
                move.action,
            ),
        )
        await self._reply({"ack": move.id})

    async def _reply(self, extra: Json) -> None:
        self._replying = True
        if self._telling:
            await self._telling
        await self._tell(extra)
        self._replying = False
        self._tell_soon()

    def _hear(self, entry: Entry) -> None:
        self._unsent.append(entry)
        self._tell_soon()

    def _tell_soon(self) -> None:
        if self._unsent and not self._replying and not self._telling:
            self._telling = asyncio.create_task(self._tell_news())

    async def _tell_news(self) -> None:
        with suppress(WebSocketDisconnect, PegboardError):
            while self._unsent and not self._replying:
                await self._tell({})
        self._telling = None

    async def _tell(self, extra: Json) -> None:
        if self._visitor == STRANGER and cookie_of(self._socket) and self._someone_sat():
            # A browser becomes a player only when it first sits down, which may be just now.
            self._visitor = await identify(self._socket, self._site, None)
        room, seat = self._room, self._current_seat()
        message = snapshot(room, self._visitor, seat, self._site.hall.now())
        message["events"] = events_seen(self._unsent, seat, self._seq)
        self._seq, self._unsent = room.table.seq, []
        await _send(self._socket, message | extra)

    def _someone_sat(self) -> bool:
        return any(step["do"] == "sit" for entry in self._unsent for step in entry.steps)

    def _current_seat(self) -> int | None:
        """Seats are taken, swapped and lost while a socket stays open."""
        mine = self._room.seats_of(self._visitor)
        if self._seat not in mine:
            self._seat = mine[0] if mine else None
        return self._seat


async def _receive_hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_WAIT):
            return _shaped(Hello, _read(await _receive(socket)))
    except TimeoutError:
        raise NoTokenError("A socket must begin by saying who it is.") from None


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"])
    text: str | bytes = message.get("text") or message.get("bytes") or ""
    return text


def _read(text: str | bytes) -> Json:
    check_size(len(text), LARGEST_MOVE)
    message = read_json(text)
    if not isinstance(message, dict):
        raise UnreadableError("A message must be a JSON object.")
    return message


def _shaped(shape: type[Shape], message: Json) -> Shape:
    try:
        return shape.model_validate(message)
    except ValidationError as error:
        raise bad_field(error.errors()) from None


async def _send(socket: WebSocket, message: Json) -> None:
    try:
        await socket.send_text(orjson.dumps(message).decode())
    except RuntimeError:
        # Starlette's word for sending on a socket that has already closed.
        raise WebSocketDisconnect from None
