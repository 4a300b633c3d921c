"""Runs Python's garbage collector by the clock, so that no move waits long behind it.

Left alone, the collector counts objects made less objects freed. A busy site frees as many as it
makes, so the young ones pile up unseen, and then stop every table for a tenth of a second.
"""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SHORTEST_REST, LONGEST_REST = 0.05, 0.5
"""Seconds between looks at the young objects."""
SHARE = 0.03
"""Of the time. On a server with none to spare, a longer rest lets more die without being seen."""
WEIGHING = 10
"""Seconds between counts of all objects."""
GROWTH = 1.5
"""Old objects are looked at only when there are this many times as many as after the last look."""


@asynccontextmanager
async def collecting_by_the_clock() -> AsyncIterator[None]:
    gc.collect()
    # Whatever start-up has made is here to stay.
    gc.freeze()
    gc.disable()
    collecting = asyncio.create_task(_collect())
    try:
        yield
    finally:
        collecting.cancel()
        gc.enable()


async def _collect() -> None:
    settled = sys.getallocatedblocks()
    while True:
        await _collect_young(until=time.monotonic() + WEIGHING)
        blocks = sys.getallocatedblocks()
        settled = min(settled, blocks)
        if blocks > GROWTH * settled:
            gc.collect()
            settled = sys.getallocatedblocks()


async def _collect_young(until: float) -> None:
    while (began := time.monotonic()) < until:
        gc.collect(1)
        rest = (time.monotonic() - began) / SHARE
        await asyncio.sleep(min(max(rest, SHORTEST_REST), LONGEST_REST))
