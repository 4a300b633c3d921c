"""An open database, used from the event loop without ever blocking it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from sqlalchemy import Connection, Engine

from pegboard.store.bell import Bell
from pegboard.store.engines import READERS, database_url, is_postgres, opened
from pegboard.store.upgrade import upgrade
from pegboard.store.writer import OUT_OF_ORDER, UNFIT, Writer, unavailable, unfit, went_stale

T = TypeVar("T")


class Store:
    def __init__(self, reading: Engine, writing: Engine) -> None:
        self.bell = Bell()
        self.writer = Writer(writing, self.bell)
        self._reading = reading
        self._readers = ThreadPoolExecutor(READERS, "reader")

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, query)

    async def write(self, work: Callable[[Connection], T], ring: Collection[str] = ()) -> T:
        """Do some work, all or nothing, and ring the bell for its topics once it is durable.

        The work may be rolled back and run again, so it must touch nothing but the database.
        """
        outcome: T = await self.writer.submit(work, ring)
        return outcome

    async def close(self) -> None:
        self.bell.close()
        await self.writer.close()
        await asyncio.to_thread(self._readers.shutdown)

    def _read(self, query: Callable[[Connection], T], may_retry: bool = True) -> T:
        try:
            with self._reading.connect() as connection:
                return query(connection)
        except OUT_OF_ORDER as error:
            if may_retry and went_stale(error):
                return self._read(query, may_retry=False)
            raise unavailable(error) from None
        except UNFIT:
            raise unfit() from None


@asynccontextmanager
async def open_store(db: str) -> AsyncIterator[Store]:
    """Open a database, creating or migrating it as needed."""
    url = database_url(db)
    with opened(url, writing=False) as reading, opened(url, writing=True) as writing:
        upgrade(writing)
        store = Store(reading, writing)
        if is_postgres(writing):
            store.bell.listen_elsewhere(url)
        try:
            yield store
        finally:
            await store.close()
