"""The one way to read and change a stored tournament."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from pegboard.errors import UnavailableError
from pegboard.store.store import Store
from pegboard.tournaments import queries, transition
from pegboard.tournaments.queries import Change, Stored
from pegboard.tournaments.transition import Action
from pegboard.workers.pool import Workers

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_MAX_ATTEMPTS = 20
_LARGE_STATE = 30_000
"""Characters, or about 400 games. With more, trying the event loop first only wastes time."""


class TournamentStorage:
    def __init__(self, store: Store, workers: Workers, now: Callable[[], float]) -> None:
        self.store = store
        self.workers = workers
        self.now = now
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, tournament_id: str) -> Stored:
        return await self.store.read(queries.read_tournament, tournament_id)

    async def compute(
        self, function: Callable[[str, *Arguments], T], stored: Stored, *arguments: *Arguments
    ) -> T:
        """Call a pure function with a tournament's state, in a worker if it takes long."""
        if len(stored.state) > _LARGE_STATE:
            return await self.workers.run(function, stored.state, *arguments)
        return await self.workers.run_if_long(function, stored.state, *arguments)

    async def change(
        self,
        tournament_id: str,
        action: Action,
        change: Change,
        *,
        game_id: int | None = None,
        redraws: bool = False,
    ) -> bool:
        """Apply an action and log it. Returns whether it changed anything.

        An action that `redraws` rounds runs in a worker, to keep its library out of the server.
        """
        # The lock only spares this server's own requests a retry.
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            for _ in range(_MAX_ATTEMPTS):
                stored, now = await self.read(tournament_id), self.now()
                has_rounds = stored.status != "waiting" or change.kind == "started"
                if redraws and has_rounds and not stored.settings.is_duplicate:
                    new = await self.workers.run(transition.apply, stored.state, action, now, None)
                else:
                    new = await self.compute(transition.apply, stored, action, now, game_id)
                if new is None:
                    return False
                if await self.store.write(
                    queries.save, stored, new, change, now, topics=stored.topics
                ):
                    return True
        raise UnavailableError("The tournament is busy. Please try again.")
