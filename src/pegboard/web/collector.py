"""Runs Python's garbage collector by the clock, so that no move waits long behind it.

Left alone, the collector counts objects made less objects freed. A busy site frees as many as it
makes, so the young ones pile up unseen, and then stop every table for a tenth of a second.
"""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator, Sized
from contextlib import asynccontextmanager

SHORTEST_REST, LONGEST_REST = 0.05, 0.5
"""Seconds between looks at the young objects."""
SHARE = 0.03
"""Of the time. On a server with none to spare, a longer rest lets more die without being seen."""
WEIGHING = 10
"""Seconds between counts of all objects."""
BLOCKS_A_CONNECTION = 1000
"""More than one holds, with its share of a table."""
GROWTH = 1.5
"""A look at the old objects takes most of a second on a full server. It is made only when memory
has grown this many times, beyond what the open connections explain."""


@asynccontextmanager
async def collecting_by_the_clock(connections: Sized) -> AsyncIterator[None]:
    gc.collect()
    # Whatever start-up has made is here to stay.
    gc.freeze()
    gc.disable()
    collecting = asyncio.create_task(_collect(connections))
    try:
        yield
    finally:
        collecting.cancel()
        gc.enable()


async def _collect(connections: Sized) -> None:
    def unexplained() -> int:
        return sys.getallocatedblocks() - BLOCKS_A_CONNECTION * len(connections)

    settled = at_start = sys.getallocatedblocks()
    while True:
        await _collect_young(until=time.monotonic() + WEIGHING)
        if unexplained() > GROWTH * settled:
            gc.collect()
            settled = max(at_start, unexplained())


async def _collect_young(until: float) -> None:
    while (began := time.monotonic()) < until:
        gc.collect(1)
        rest = (time.monotonic() - began) / SHARE
        await asyncio.sleep(min(max(rest, SHORTEST_REST), LONGEST_REST))
