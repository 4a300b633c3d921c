"""Running jobs. Each kind has its own runner and task, so a slow kind delays no other."""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Connection, Delete, Update, delete, select, update

from pegboard.errors import UnavailableError
from pegboard.store.jobs import JOBS_TOPIC
from pegboard.store.schema.jobs import jobs
from pegboard.store.site_lock import lock_site
from pegboard.store.store import Store
from pegboard.tasks import PeriodicTask

POLL_SECONDS = 5
FIRST_RETRY_SECONDS = 5
"""A failed job waits this long, then twice as long after each failure. It is never dropped."""
LONGEST_RETRY_SECONDS = 3600
LEASE_SECONDS = 60
"""How long an async job is reserved for one server. Its handler is cancelled after half of it."""

logger = logging.getLogger(__name__)


class _Job(NamedTuple):
    key: str
    due_at: float
    failures: int


class _Runner(ABC):
    _jobs_at_once = 1

    def __init__(self, store: Store, kind: str, now: Callable[[], float]) -> None:
        self._store = store
        self._kind = kind
        self._now = now

    def task(self) -> PeriodicTask:
        """A task that runs jobs as they come due. Call this once, when the server starts."""
        task = PeriodicTask(f"{self._kind} jobs", self.run_due, every=POLL_SECONDS)
        self._store.pubsub.subscribe(JOBS_TOPIC, lambda _: task.wake())
        return task

    async def run_due(self) -> None:
        """Try each job that is due, oldest first."""
        await self._run_due_by(self._now())

    async def run_all(self) -> None:
        """Try each pending job now, even if it is waiting for a retry."""
        await self._run_due_by(math.inf)

    @abstractmethod
    async def _run(self, job: _Job) -> None: ...

    async def _run_due_by(self, limit: float) -> None:
        query = (
            select(jobs.c.key, jobs.c.due_at, jobs.c.failures)
            .where(jobs.c.kind == self._kind, jobs.c.due_at <= limit)
            .order_by(jobs.c.due_at, jobs.c.key)
        )
        due = await self._store.read(lambda db: [_Job(*row) for row in db.execute(query)])
        for start in range(0, len(due), self._jobs_at_once):
            await asyncio.gather(*map(self._run, due[start : start + self._jobs_at_once]))

    async def _retry_later(self, job: _Job, error: Exception) -> None:
        # The key is left out of the log: a table's id is an invitation to it.
        if isinstance(error, UnavailableError):
            # No fault of the job's: for one, workers refuse all work while the server stops.
            logger.warning("A %s job was put off: %s", self._kind, error)
        else:
            logger.error("A %s job failed, and will be tried again", self._kind, exc_info=error)
        delay = min(FIRST_RETRY_SECONDS * 2**job.failures, LONGEST_RETRY_SECONDS)
        retry = update(jobs).values(due_at=self._now() + delay, failures=job.failures + 1)
        await self._store.write(self._change, job, retry)

    def _change(self, connection: Connection, job: _Job, statement: Update | Delete) -> bool:
        """Change a job's row, unless it has been done, claimed or rescheduled since it was read."""
        same = (jobs.c.kind == self._kind, jobs.c.key == job.key, jobs.c.due_at == job.due_at)
        return connection.execute(statement.where(*same)).rowcount == 1


class JobRunner(_Runner):
    """Does each job exactly once: its handler runs in the transaction that deletes its row.

    Like any work for `Store.write`, the handler must touch nothing but the database.
    """

    def __init__(
        self,
        store: Store,
        kind: str,
        handler: Callable[[Connection, str], None],
        now: Callable[[], float] = time.time,
    ) -> None:
        super().__init__(store, kind, now)
        self._handler = handler

    async def _run(self, job: _Job) -> None:
        def work(connection: Connection) -> None:
            # Taken first, since a handler that took it while holding the row could deadlock.
            lock_site(connection)
            if self._change(connection, job, delete(jobs)):
                self._handler(connection, job.key)

        try:
            # The handler may add jobs of its own.
            await self._store.write(work, topics=[JOBS_TOPIC])
        except Exception as error:
            await self._retry_later(job, error)
            if isinstance(error, UnavailableError):
                raise


class AsyncJobRunner(_Runner):
    """Does work outside the database, such as sending a message, at least once.

    The job is leased while its handler runs, and deleted afterwards. If the server dies between
    the two, the job is done again when the lease ends. A handler that returns a time puts its job
    off until then.
    """

    _jobs_at_once = 20

    def __init__(
        self,
        store: Store,
        kind: str,
        handler: Callable[[str], Awaitable[float | None]],
        now: Callable[[], float] = time.time,
    ) -> None:
        super().__init__(store, kind, now)
        self._handler = handler

    async def _run(self, job: _Job) -> None:
        leased = job._replace(due_at=self._now() + LEASE_SECONDS)
        lease = update(jobs).values(due_at=leased.due_at)
        if not await self._store.write(self._change, job, lease):
            return
        try:
            async with asyncio.timeout(LEASE_SECONDS / 2):
                later = await self._handler(job.key)
        except Exception as error:
            await self._retry_later(leased, error)
        else:
            change = delete(jobs) if later is None else update(jobs).values(due_at=later)
            await self._store.write(self._change, leased, change)
