"""Work that a server does again and again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pegboard.game import PegboardError

_SHORTEST_REST = 0.2

logger = logging.getLogger(__name__)


class Duty:
    """Done when woken, and every so often regardless, since a wake-up can be lost."""

    def __init__(self, work: Callable[[], Awaitable[None]], every: float) -> None:
        self._work = work
        self._every = every
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._work()
            except PegboardError as error:
                logger.warning("A duty was put off (%s)", error.code)
            except Exception:
                logger.exception("A duty failed")
            await asyncio.sleep(_SHORTEST_REST)
            await wait_for(self._woken, self._every - _SHORTEST_REST)


async def wait_for(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
