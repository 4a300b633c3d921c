import asyncio
import gc
import sys
import weakref

import pytest

from pegboard.web import collector

pytestmark = pytest.mark.anyio


class Knot:
    """Only the collector can free it."""

    def __init__(self):
        self.itself = self


@pytest.fixture
async def collecting(monkeypatch):
    monkeypatch.setattr(collector, "WEIGHING", 0.01)
    async with collector.collecting_by_the_clock():
        await asyncio.sleep(0)
        yield
    gc.unfreeze()
    assert gc.isenabled()


async def freed(reference):
    async with asyncio.timeout(60):
        while reference():
            await asyncio.sleep(0.01)
    return True


async def test_young_garbage_is_freed(collecting):
    assert await freed(weakref.ref(Knot()))


async def test_old_garbage_waits_until_memory_has_grown(collecting):
    knot = Knot()
    gc.collect(1)
    old = weakref.ref(knot)
    del knot
    assert await freed(weakref.ref(Knot()))
    assert old()
    old().ballast = [object() for _ in range(sys.getallocatedblocks())]
    assert await freed(old)
