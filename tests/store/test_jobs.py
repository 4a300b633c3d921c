import asyncio
import subprocess
import sys
from functools import partial

import pytest
from sqlalchemy import insert, select

from pegboard.errors import UnavailableError
from pegboard.store import job_runner
from pegboard.store.job_runner import AsyncJobRunner, JobRunner
from pegboard.store.jobs import JOBS_TOPIC, add_job
from pegboard.store.schema.accounts import players
from pegboard.store.schema.jobs import jobs
from pegboard.store.store import open_store
from pegboard.tasks import running
from pegboard.tokens import new_id

pytestmark = pytest.mark.anyio

KILLED_IN_THE_HANDLER = """
import asyncio, os, signal, sys
from pegboard.store.job_runner import JobRunner
from pegboard.store.store import open_store

def handler(connection, key):
    connection.exec_driver_sql("INSERT INTO players VALUES ('half done', 'a', 0)")
    print("killing", flush=True)
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

async def main():
    async with open_store(sys.argv[1]) as store:
        await JobRunner(store, "test", handler).run_due()

asyncio.run(main())
"""


class Clock:
    now = 100

    def __call__(self):
        return self.now


@pytest.fixture
async def store(database):
    async with open_store(database) as opened:
        yield opened


async def add(store, *keys, kind="test", due_at=0):
    for key in keys:
        await store.write(add_job, kind, key, due_at, topics=[JOBS_TOPIC])


def record(connection, key):
    """A handler that leaves one row each time that it commits."""
    connection.execute(insert(players).values(id=new_id(), name=key, created_at=0))


async def recorded(store):
    return await store.read(lambda db: sorted(db.scalars(select(players.c.name))))


async def pending(store):
    return await store.read(lambda db: dict(db.execute(select(*jobs.c["key", "due_at"])).all()))


async def test_only_due_jobs_of_the_runners_kind_run_oldest_first(store):
    for key, due_at in ("second", 100), ("first", 99), ("later", 101):
        await add(store, key, due_at=due_at)
    await add(store, "other", kind="other")
    keys = []
    await JobRunner(store, "test", lambda _, key: keys.append(key), Clock()).run_due()
    assert (keys, await pending(store)) == (["first", "second"], {"later": 101, "other": 0})


async def test_a_job_is_lost_with_the_transaction_that_added_it(store):
    with pytest.raises(ZeroDivisionError):
        await store.write(lambda db: add_job(db, "test", "a", 0) or 1 / 0)
    assert await pending(store) == {}


async def test_two_servers_do_each_job_once(store, database):
    sent = []

    async def send(key):
        sent.append(key)

    await add(store, *"abcde")
    await add(store, *"vwxyz", kind="send")
    async with open_store(database) as other:
        runners = [JobRunner(each, "test", record) for each in (store, other)]
        runners += [AsyncJobRunner(each, "send", send) for each in (store, other)]
        await asyncio.gather(*(runner.run_due() for runner in runners * 2))
    assert (await recorded(store), sorted(sent)) == ([*"abcde"], [*"vwxyz"])
    assert await pending(store) == {}


async def test_a_job_is_done_once_though_a_server_was_killed_while_doing_it(store, database):
    await add(store, "a")
    command = [sys.executable, "-c", KILLED_IN_THE_HANDLER, database]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "killing\n"
    await JobRunner(store, "test", record).run_due()
    assert (await recorded(store), await pending(store)) == (["a"], {})


async def test_a_failing_job_blocks_no_other_and_is_retried_until_it_works(store, caplog):
    broken, clock = {"a-secret-id"}, Clock()

    def handler(connection, key):
        record(connection, key)
        assert key not in broken, "broken"

    await add(store, "a-secret-id", "b")
    runner, waits = JobRunner(store, "test", handler, clock), []
    for _ in range(12):
        await runner.run_due()
        await runner.run_due()
        [due_at] = (await pending(store)).values()
        waits.append(due_at - clock.now)
        clock.now = due_at
    assert waits == [5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600]
    assert await recorded(store) == ["b"]
    assert set(caplog.messages) == {"A test job failed, and will be tried again"}
    broken.clear()
    await runner.run_due()
    assert (await recorded(store), await pending(store)) == (["a-secret-id", "b"], {})


async def test_an_async_job_that_fails_or_hangs_is_retried(store, monkeypatch):
    monkeypatch.setattr(job_runner, "LEASE_SECONDS", 0.02)

    async def send(key):
        if key == "fails":
            raise OSError
        if key == "hangs":
            await asyncio.Event().wait()

    await add(store, "fails", "hangs", "works")
    await AsyncJobRunner(store, "test", send, Clock()).run_due()
    assert await pending(store) == {"fails": 105, "hangs": 105}


async def test_a_job_whose_worker_is_away_is_put_off_without_a_traceback(store, caplog):
    async def grade(key):
        raise UnavailableError("The engine is restarting.")

    await add(store, "a")
    await AsyncJobRunner(store, "test", grade, Clock()).run_due()
    assert await pending(store) == {"a": 105}
    assert [(line.levelname, line.exc_info) for line in caplog.records] == [("WARNING", None)]


async def test_a_slow_async_job_does_not_hold_up_the_next(store):
    second_sent = asyncio.Event()

    async def send(key):
        if key == "second":
            second_sent.set()
        await second_sent.wait()

    await add(store, "first", "second")
    await AsyncJobRunner(store, "test", send).run_due()
    assert await pending(store) == {}


async def test_an_async_job_whose_server_stops_is_done_again_after_its_lease(store):
    clock, started, sent = Clock(), asyncio.Event(), []

    async def hang(key):
        started.set()
        await asyncio.Event().wait()

    async def send(key):
        sent.append(clock.now)

    await add(store, "a")
    async with running(AsyncJobRunner(store, "test", hang, clock).task()):
        await started.wait()
    for clock.now in 159, 160, 161:
        await AsyncJobRunner(store, "test", send, clock).run_due()
    assert sent == [160]


async def test_a_job_that_is_added_again_while_it_runs_stays_pending(store):
    await add(store, "a")
    await AsyncJobRunner(store, "test", partial(add, store, due_at=500), Clock()).run_due()
    assert await pending(store) == {"a": 500}


async def test_a_new_job_does_not_wait_for_the_next_poll(store, monkeypatch):
    monkeypatch.setattr(job_runner, "POLL_SECONDS", 10**6)
    sent = asyncio.Queue()
    async with running(AsyncJobRunner(store, "test", sent.put).task()):
        for key in "ab":
            await add(store, key)
            assert await sent.get() == key
