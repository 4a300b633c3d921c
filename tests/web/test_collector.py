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
async def connections(monkeypatch):
    monkeypatch.setattr(collector, "WEIGHING", 0.01)
    connections = []
    async with collector.collecting_by_the_clock(connections):
        await asyncio.sleep(0)
        yield connections
    gc.unfreeze()
    assert gc.isenabled()


async def freed(reference):
    async with asyncio.timeout(60):
        while reference():
            await asyncio.sleep(0.01)
    return True


async def test_young_garbage_is_freed(connections):
    assert await freed(weakref.ref(Knot()))


async def test_old_garbage_waits_for_growth_that_connections_do_not_explain(connections):
    knot, blocks = Knot(), sys.getallocatedblocks()
    connections += range(2 * blocks // collector.BLOCKS_A_CONNECTION)
    knot.ballast = [object() for _ in range(blocks)]
    gc.collect(1)
    old = weakref.ref(knot)
    del knot
    for _ in range(3):
        assert await freed(weakref.ref(Knot()))
    assert old()
    connections.clear()
    assert await freed(old)
