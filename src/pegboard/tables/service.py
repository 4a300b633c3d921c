"""All the tables that this server has in memory, and the one way to change them.

The log's unique (table, seq) decides the order of moves. A cached table may be behind the log,
because another server wrote to it or the database's reply was lost. So the service reads the new
entries before it refuses a change, and whenever a write finds its seq taken.
"""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, tzinfo
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from pegboard.errors import DamagedError, ExpiredError, NotFoundError, UnavailableError
from pegboard.faults import Fault, report_fault
from pegboard.game import Json, PegboardError
from pegboard.record import Record
from pegboard.tables import replaying
from pegboard.tables.draft import EntryDraft
from pegboard.tables.live_table import Listener, LiveTable
from pegboard.tables.log import empty_table
from pegboard.tables.seeds import RANDOM_SEEDS, SeedSource
from pegboard.tables.sitters import Sitter
from pegboard.tables.storage import Commit, Storage, WriteConflictError
from pegboard.tables.stored_log import StoredEntry
from pegboard.tables.table import Table
from pegboard.tables.terms import Terms
from pegboard.tokens import new_id
from pegboard.workers.pool import Workers

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

RECENT_BYTES = 12_000_000
"""The memory for recently used tables that have no listener: about a thousand ordinary ones."""

_MAX_ATTEMPTS = 20
_SHORT_ENTRIES_BYTES = 20_000
_TABLE_ID = re.compile(r"[a-z2-7]{20}")
_STEPS_NEEDING_SITTERS = ("sit", "accept_rematch")
"""After these steps the sitters are read again: one is new, or their blocks now matter."""


class TableService:
    def __init__(
        self, storage: Storage, workers: Workers, now: Callable[[], float] = time.time
    ) -> None:
        self.storage = storage
        self.workers = workers
        self.now = now
        self.watched: dict[str, LiveTable] = {}
        """The tables that have listeners."""
        self.on_change: list[Callable[[LiveTable], None]] = []
        """Called after each entry that this server writes."""
        self._live_tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveTable] = LRUCache(RECENT_BYTES, _cached_size)

    async def open(
        self,
        terms: Terms,
        seat_players: Callable[[EntryDraft], None],
        request: str | None = None,
        *,
        seeds: SeedSource = RANDOM_SEEDS,
        after: Table | None = None,
    ) -> LiveTable:
        """Open a table, perhaps as a rematch `after` another. One `request` gives one table."""
        if 0 < len(seeds.fixed) < terms.options["best_of"]:
            raise ValueError("a match needs a fixed seed for each game that it may last")
        live = LiveTable(new_id(), empty_table(terms))
        draft = EntryDraft(live.table, self.now())
        draft.open(seeds, **_as_rematch(after))
        seat_players(draft)
        try:
            await self._store(live, draft, request)
        except WriteConflictError:
            earlier = request and await self.storage.table_opened_by(request)
            if not earlier:
                raise UnavailableError("The table could not be opened. Please try again.") from None
            return await self.load(earlier)
        return self._cache(live)

    async def load(self, table_id: str) -> LiveTable:
        """A table as it stands in the database now."""
        if live := self._live_tables.get(table_id):
            await self.catch_up(live)
            return self._cache(live)
        entries, sitters = await self._whole_log(table_id)
        live = LiveTable(table_id, *await self._replay(table_id, replaying.replay_log, entries))
        live.update_sitters(sitters)
        return self._cache(live)

    def in_memory(self, table_id: str) -> LiveTable | None:
        """A table as this server last knew it, with no query."""
        return self._live_tables.get(table_id)

    async def change(self, live: LiveTable, decide: Callable[[EntryDraft], None]) -> None:
        """Store the steps that `decide` adds, and only then let anyone see them.

        After a conflict `decide` is called again with the newer table, so checks belong in it.
        """
        async with live.lock:
            for _ in range(_MAX_ATTEMPTS):
                try:
                    draft = EntryDraft(live.table, self.now())
                    decide(draft)
                    await self._store(live, draft)
                except WriteConflictError:
                    await self._catch_up(live)
                except PegboardError:
                    if not await self._catch_up(live):
                        raise
                else:
                    return
        raise UnavailableError("The table is busy. Please try again.")

    async def release_seeds(self, live: LiveTable) -> None:
        """Reveal the withheld seeds of finished games now, and each later one as its game ends."""

        def release(draft: EntryDraft) -> None:
            if draft.table.seed_source.withheld:
                draft.add_step("release_seeds")

        await self.change(live, release)

    async def catch_up(self, live: LiveTable) -> None:
        async with live.lock:
            await self._catch_up(live)

    async def catch_up_with_many(self, live_tables: Sequence[LiveTable]) -> list[LiveTable]:
        """Update many tables with one query. Returns those that still need their own `catch_up`."""
        unread = await self.storage.read_new_entries(
            {live.id: live.table.seq for live in live_tables}
        )
        behind = []
        for live in (live for live in live_tables if live.id in unread):
            entries = [entry for entry in unread[live.id] if entry.seq > live.table.seq]
            if live.lock.locked() or not _apply_if_simple(live, entries):
                behind.append(live)
        return behind

    async def events_json(self, live: LiveTable, seat: int | None, after: int) -> bytes:
        """A JSON list of the events that a seat may see, from `after` up to the cached seq."""
        if after >= (until := live.table.seq):
            return b"[]"
        entries = [e for e in await self.storage.read_history(live.id, after) if e.seq <= until]
        return await self.workers.run_if_long(replaying.events_json, entries, seat, after)

    def listen(self, live: LiveTable, listener: Listener) -> None:
        """Call a listener with each entry from now on."""
        live.listeners.append(listener)
        self.watched[live.id] = live

    def stop_listening(self, live: LiveTable, listener: Listener) -> None:
        if listener in live.listeners:
            live.listeners.remove(listener)
        if not live.listeners:
            self.watched.pop(live.id, None)
            if live.table.match.over:
                self._recent.pop(live.id, None)
            else:
                self._cache(live)  # It has grown since it was last weighed.

    async def record_texts(self, table_id: str) -> list[str]:
        """The records of a table's finished games."""
        return await self.with_games(table_id, replaying.record_texts)

    async def with_games(
        self, table_id: str, function: Callable[[list[Record]], T], zone: tzinfo = UTC
    ) -> T:
        """Apply a light, picklable function to a table's finished games, dated in a time zone."""
        log = await self._whole_log(table_id)
        return await self._replay(table_id, replaying.with_games, function, *log, zone)

    async def _whole_log(self, table_id: str) -> tuple[list[StoredEntry], list[Sitter]]:
        if _TABLE_ID.fullmatch(table_id):
            entries, sitters = await self.storage.read_log(table_id, after=0)
            if entries:
                return entries, sitters
            if await self.storage.has_expired(table_id):
                raise _expired()
        raise NotFoundError("There is no such table. Check that you have the whole link.")

    async def _store(self, live: LiveTable, draft: EntryDraft, request: str | None = None) -> None:
        if draft.table.terms.opening and not draft.table.started:
            # Starting the game plays the whole opening.
            entry, draft.table = await self.workers.run_if_long(replaying.finish_draft, draft)
        else:
            entry = draft.finish()
        if entry:
            new = draft.new_sitters
            players = {sitter.player for sitter in (*live.sitters.values(), *new)}
            await self.storage.append(
                Commit(live.id, entry, live.table, draft.table, new, request, players)
            )
            await self._add_sitters(live, draft)
            live.advance(entry, draft.table)
            for callback in self.on_change:
                callback(live)

    async def _add_sitters(self, live: LiveTable, draft: EntryDraft) -> None:
        live.update_sitters(draft.new_sitters)
        # Only the database knows whether a new name must be marked as a guest's.
        if any(sitter.name for sitter in draft.new_sitters):
            with suppress(UnavailableError):
                _, sitters = await self.storage.read_log(live.id, draft.table.seq)
                live.update_sitters(sitters)

    async def _catch_up(self, live: LiveTable) -> bool:
        """Apply what the database has and the cache lacks. Returns whether anything changed."""
        known = live.table.seq, dict(live.sitters)
        entries, sitters = await self.storage.read_log(live.id, live.table.seq)
        if live.sitters and not sitters:
            raise _expired()  # It has expired while it was in memory.
        replayed = []
        if entries:
            replayed = await self._replay(live.id, replaying.replay_more, live.table, entries)
        live.update_sitters(sitters)
        for entry, table in replayed:
            live.advance(entry, table)
        return known != (live.table.seq, live.sitters)

    async def _replay(
        self, table_id: str, function: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        try:
            return await self.workers.run_if_long(function, *arguments)
        except DamagedError:
            # Not the cause, which might name a hidden card, nor the whole id, which gives access.
            report_fault(Fault.DAMAGED_TABLE, "Table %s… is damaged", table_id[:8])
            raise

    def _cache(self, live: LiveTable) -> LiveTable:
        # Two requests may have loaded the table at once, and all must share one object.
        live = self._live_tables.setdefault(live.id, live)
        self._recent[live.id] = live
        return live


def _as_rematch(earlier: Table | None) -> Json:
    """Against the computer it begins as a match's next game would, so the loser deals."""
    if earlier is None:
        return {}
    if not (earlier.is_against_computer and earlier.match.winners and earlier.started):
        return {"rematch": True}
    winners = earlier.match.games[-1].winners
    options = earlier.terms.game.next_options(earlier.options, earlier.state, winners)
    return {"rematch": True, "options": options}


def _cached_size(live: LiveTable) -> int:
    return min(live.estimated_bytes(), RECENT_BYTES)


def _apply_if_simple(live: LiveTable, entries: Sequence[StoredEntry]) -> bool:
    """Apply entries, unless they are long or damaged, or need a query. Returns whether it did."""
    if sum(len(entry.steps) for entry in entries) > _SHORT_ENTRIES_BYTES:
        return False
    try:
        replayed = replaying.replay_more(live.table, entries)
    except DamagedError:
        return False
    if any(step["do"] in _STEPS_NEEDING_SITTERS for entry, _ in replayed for step in entry.steps):
        return False
    for entry, table in replayed:
        live.advance(entry, table)
    return True


def _expired() -> ExpiredError:
    return ExpiredError(
        "Nobody joined this table for a long time, so it was cleared away. "
        "No game was played at it. Ask for a new link, or open a table of your own."
    )
