"""An open database, used from the event loop without ever blocking it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from shutil import disk_usage
from typing import TypeVar, TypeVarTuple

from sqlalchemy import Connection, Engine, delete, insert, select

from pegboard.errors import UnavailableError
from pegboard.store.checkpoints import Checkpointer
from pegboard.store.connection import READER_THREADS, make_private, opened
from pegboard.store.pubsub import PubSub
from pegboard.store.revisions import newest_revision, revision_of
from pegboard.store.schema.moderation import setting_values
from pegboard.store.schema.site import site
from pegboard.store.schema.tables import sitters
from pegboard.store.upgrade import create_schema, migrate, migrating, read_snapshot
from pegboard.store.upgrade_copies import erase_from_copy, find_copies, save_copy
from pegboard.store.urls import DatabaseError, DatabaseUrl, database_url
from pegboard.store.writer import (
    BAD_VALUE_ERRORS,
    DATABASE_FAILURES,
    Writer,
    bad_value_error,
    lost_before_commit,
    unavailable_error,
)
from pegboard.tables.sitters import DELETED_PLAYER
from pegboard.tokens import new_id

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_DELETED_TOPIC = "deleted:"
_PROBE_BYTES = 100_000
"""More than a move needs, so that a disk with room for this has room for moves."""

logger = logging.getLogger(__name__)


class Store:
    def __init__(
        self, url: DatabaseUrl, read_engine: Engine, write_engine: Engine, *, serving: bool
    ) -> None:
        self.pubsub = PubSub()
        self.url = url
        self._checkpointer = Checkpointer(write_engine, url.file) if serving and url.file else None
        self.writer = Writer(write_engine, self.pubsub, self._checkpointer)
        self._copy_editor = ThreadPoolExecutor(1, "upgrade-copies")
        self._read_engine = read_engine
        self._readers = ThreadPoolExecutor(READER_THREADS, "reader")

    async def read(self, query: Callable[[Connection, *Arguments], T], *arguments: *Arguments) -> T:
        """Call ``query(connection, *arguments)`` on a reader's thread."""
        reading = self._readers.submit(self._read, lambda connection: query(connection, *arguments))
        return await asyncio.wrap_future(reading)

    async def write(
        self,
        work: Callable[[Connection, *Arguments], T],
        *arguments: *Arguments,
        topics: Collection[str] = (),
    ) -> T:
        """Call ``work(connection, *arguments)`` atomically, and publish `topics` once durable.

        The work may be rolled back and run again, so it must touch nothing but the database.
        """
        outcome: T = await self.writer.submit(
            lambda connection: work(connection, *arguments), topics
        )
        return outcome

    async def check_health(self) -> None:
        """Raise `UnavailableError` unless the database can be read and written.

        Writing is tried only when it is in doubt, so that checks do not keep an idle disk busy.
        """
        await self.read(lambda connection: connection.scalar(select(sitters.c.id).limit(1)))
        file = self.url.file
        if self.writer.is_failing or (file and disk_usage(file.parent).free < _PROBE_BYTES * 10):
            await self.write(_write_and_delete)
            self.writer.is_failing = False

    async def remove_traces(self, player: str) -> None:
        """After a player's rows are deleted, erase them from free pages and upgrade copies too."""
        if self._checkpointer:
            self._checkpointer.request_vacuum()
        # The writer vacuums a SQLite file before this write, which also tells the other servers
        # to erase the player from their own upgrade copies.
        await self.write(self.pubsub.publish_remote, [_DELETED_TOPIC + player])
        await asyncio.wrap_future(self._copy_editor.submit(self._erase_from_copies, player))

    def follow_deletions(self) -> None:
        """Erase players who were deleted elsewhere from this machine's upgrade copies."""

        def erase(player: str | None) -> None:
            self._copy_editor.submit(self._erase_from_copies, player)

        self.pubsub.subscribe(_DELETED_TOPIC, erase)
        # Deletions made while this server was down.
        erase(None)

    async def close(self) -> None:
        self.pubsub.close()
        await asyncio.to_thread(self._copy_editor.shutdown)
        await self.writer.close()
        await asyncio.to_thread(self._readers.shutdown)

    def _erase_from_copies(self, player: str | None) -> None:
        deleted = select(sitters.c.id).where(sitters.c.player_id == DELETED_PLAYER)
        for path in find_copies(self.url):
            try:
                seats = self._read(lambda connection: set(connection.scalars(deleted)))
                erase_from_copy(path, player, seats)
            except (OSError, UnavailableError) as error:
                logger.error("Cannot remove deleted players from %s: %s", path, error)

    def _read(self, query: Callable[[Connection], T], may_retry: bool = True) -> T:
        try:
            with self._read_engine.connect() as connection:
                return query(connection)
        except DATABASE_FAILURES as error:
            if may_retry and lost_before_commit(error):
                return self._read(query, may_retry=False)
            raise unavailable_error(error) from None
        except BAD_VALUE_ERRORS:
            raise bad_value_error() from None


def _write_and_delete(connection: Connection) -> None:
    connection.execute(insert(setting_values).values(name="probe", value="." * _PROBE_BYTES))
    connection.execute(delete(setting_values).where(setting_values.c.name == "probe"))


@asynccontextmanager
async def open_store(db: str) -> AsyncIterator[Store]:
    """Open a database for a server. A new one is created; an old one is backed up and migrated."""
    url = database_url(db)
    with (
        opened(url, writing=False) as read_engine,
        opened(url, writing=True, serving=True) as write_engine,
    ):
        with migrating(write_engine) as connection:
            if not (revision := revision_of(connection, url)):
                create_schema(connection)
            elif revision != newest_revision():
                save_copy(url, revision)
                migrate(connection, "head")
            if not connection.scalar(select(site.c.id)):
                connection.execute(insert(site).values(id=new_id()))
        make_private(url)
        store = Store(url, read_engine, write_engine, serving=True)
        store.follow_deletions()
        if not url.file:
            store.pubsub.listen_remote(url)
        try:
            yield store
        finally:
            await store.close()


@asynccontextmanager
async def open_existing_store(url: DatabaseUrl) -> AsyncIterator[Store]:
    """Open a database for a command, whether or not it is being served. It is never migrated."""
    with read_snapshot(url) as (_, revision):
        if revision != newest_revision():
            raise DatabaseError(
                f"The database {url} is from an earlier release. Nothing has been changed: start"
                " pegboard serve on it, which makes a copy and upgrades it."
            )
    with opened(url, writing=False) as read_engine, opened(url, writing=True) as write_engine:
        store = Store(url, read_engine, write_engine, serving=False)
        try:
            yield store
        finally:
            await store.close()
