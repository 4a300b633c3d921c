"""Real games, played over sockets as fast as they are answered or on a schedule."""

import asyncio
import time
from array import array
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

import picows

PATIENCE = 120
"""Seconds after which a site that has not seated everyone is given up."""


class Seat(picows.WSListener):
    """One player's socket. A site's own kind of seat reads the messages."""

    def __init__(self, table):
        self.table = table
        self.transport = None
        self.version = -1
        self.legal = ()
        self.over = False

    async def connect(self, url):
        self.table.seats.append(self)
        await picows.ws_connect(lambda: self, url, websocket_handshake_timeout=PATIENCE)

    async def overhear(self, url, headers):
        """Hold a second socket, whose messages are not read."""
        transport, _ = await picows.ws_connect(
            picows.WSListener, url, websocket_handshake_timeout=PATIENCE, extra_headers=headers
        )
        self.table.others.append(transport)

    def send(self, text):
        self.transport.send(picows.WSMsgType.TEXT, text)

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == picows.WSMsgType.TEXT:
            self.read(frame.get_payload_as_bytes())
            self.table.changed.set()

    def on_ws_disconnected(self, transport):
        self.table.fail("a socket was closed")


class Table:
    def __init__(self):
        self.seats = []
        self.others = []
        self.changed = asyncio.Event()
        self._failure = None

    def fail(self, why):
        self._failure = self._failure or why
        self.changed.set()

    async def seen_by_all(self, after=-1):
        """Wait until every seat has the same position, later than a version, and one can move."""
        one, other = self.seats[0], self.seats[-1]
        while not (after < one.version == other.version and (one.legal or other.legal or one.over)):
            if self._failure:
                raise ConnectionError(self._failure)
            self.changed.clear()
            await self.changed.wait()

    async def move(self, rng):
        seat = next(seat for seat in self.seats if seat.legal)
        seat.move(rng.choice(seat.legal))
        await self.seen_by_all(after=seat.version)

    @property
    def over(self):
        return self.seats[0].over

    def close(self):
        for transport in filter(None, [*(seat.transport for seat in self.seats), *self.others]):
            transport.send_close(picows.WSCloseCode.OK)
            transport.disconnect()


@dataclass
class Load:
    """Two players at each of some tables. A table that ends makes way for a new one.

    With a `rate`, each move has its moment and is timed from then, whether or not the site was
    ready for it. Without one, each table moves again as soon as both players have seen its last.
    """

    site: object
    tables: int
    rate: float | None = None
    waits: array = field(default_factory=lambda: array("d"))
    """For each move, the seconds from when it was due until both players had seen it."""
    games: int = 0
    dropped: int = 0
    _owed: dict = field(default_factory=dict)
    _players: list = field(default_factory=list)

    async def __aenter__(self):
        doorway = asyncio.Semaphore(16)

        async def open_table():
            async with doorway:
                return await self._open()

        async with asyncio.timeout(PATIENCE):
            tables = await asyncio.gather(*(open_table() for _ in range(self.tables)))
        self._players = [asyncio.create_task(self._play(*each)) for each in enumerate(tables)]
        return self

    async def __aexit__(self, *_):
        for player in self._players:
            player.cancel()
        for outcome in await asyncio.gather(*self._players, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    def unanswered(self):
        """How long each move that is overdue has waited so far."""
        now, waits = time.perf_counter(), []
        for due in self._owed.values():
            while due < now:
                waits.append(now - due)
                due += self.tables / self.rate if self.rate else float("inf")
        return waits

    async def _open(self):
        table = Table()
        await self.site.seat_players(table)
        await table.seen_by_all()
        return table

    async def _play(self, number, table):
        rng = Random(number)
        interval = self.tables / self.rate if self.rate else 0
        due = time.perf_counter() + rng.random() * interval
        while True:
            with closing(table):
                try:
                    while not table.over:
                        self._owed[number] = due
                        if (early := due - time.perf_counter()) > 0:
                            await asyncio.sleep(early)
                        await table.move(rng)
                        now = time.perf_counter()
                        self.waits.append(max(0, now - due))
                        due = due + interval if interval else now
                    self.games += 1
                except ConnectionError:
                    self.dropped += 1
            table = await self._open()
