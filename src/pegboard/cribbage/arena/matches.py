"""Bots against each other on mirrored deals, which takes most of the luck out of the result."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from math import ceil, sqrt
from multiprocessing import get_context, parent_process
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from random import Random
from signal import SIG_IGN, SIGINT, signal
from statistics import fmean, stdev
from threading import Thread
from typing import NamedTuple

from pegboard.cribbage.game import Cribbage
from pegboard.fairness import SeededLuck
from pegboard.game import CHANCE, Json

Bot = Callable[[Json, Sequence[str], Random], str]
"""From a view and its legal actions, the action."""

Entrant = Bot | AbstractContextManager[Bot]
"""It must survive pickling. Each process enters its own copy, if there is anything to enter."""

_GAME = Cribbage()


@dataclass(frozen=True)
class BuiltIn:
    level: str

    def __call__(self, view: Json, legal: Sequence[str], rng: Random) -> str:
        return _GAME.choose(self.level, view, legal, rng)


class Result(NamedTuple):
    games: int
    win_rate: float
    """The first entrant's."""
    standard_error: float
    """Over the sets of games that share their cards, since those are not independent."""


class Match(NamedTuple):
    """The same cards are played once for each side, the first entrant taking each in turn."""

    first: Entrant
    second: Entrant
    seed: str
    options: Json
    seats: int = 2

    @property
    def sides(self) -> int:
        return len(_GAME.start(self.options, self.seats).scores)

    def play(self, games: int, jobs: int, progress: Callable[[int], None]) -> Result:
        """Play at least this many games. The result does not depend on the number of jobs."""
        sets = ceil(games / self.sides)
        jobs = min(jobs, sets)
        # Each job is one core's worth already, and NumPy reads this when a job imports it.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        context = get_context("spawn")
        played, stop = context.Value("q", 0), context.Event()
        with ProcessPoolExecutor(jobs, context, _join, (played, stop)) as pool:
            shares = [pool.submit(self._share, range(job, sets, jobs)) for job in range(jobs)]
            try:
                while True:
                    done, going = wait(shares, 0.2, FIRST_EXCEPTION)
                    rates = [rate for share in done for rate in share.result()]
                    progress(played.value)
                    if not going:
                        break
            finally:
                stop.set()
        error = stdev(rates) / sqrt(sets) if sets > 1 else 0.5
        return Result(sets * self.sides, fmean(rates), error)

    def _share(self, numbers: range) -> list[float]:
        rates = []
        with ExitStack() as stack:
            first, second = (
                stack.enter_context(nullcontext(each) if callable(each) else each)
                for each in (self.first, self.second)
            )
            for number in numbers:
                if _stop.is_set():
                    break
                rates.append(fmean(self.wins(first, second, number, s) for s in range(self.sides)))
                with _played.get_lock():
                    _played.value += self.sides
        return rates

    def wins(self, first: Bot, second: Bot, number: int, side: int) -> bool:
        """Whether the first bot, on this side, wins with the cards of this number."""
        luck, rng = SeededLuck(f"{self.seed} {number}"), Random(f"{self.seed} {number} {side}")
        state = _GAME.start(self.options, self.seats)
        while not state.over:
            if not state.to_act:
                state, _ = state.apply(CHANCE, state.draw(luck))
                continue
            seat = state.to_act[0]
            bot = first if state.side_of(seat) == side else second
            legal = state.legal(seat)
            forced = len(legal) == 1 and isinstance(bot, BuiltIn)
            state, _ = state.apply(seat, legal[0] if forced else bot(state.view(seat), legal, rng))
        return side in state.winners


_played: "Synchronized[int]"
_stop: Event


def _join(played: "Synchronized[int]", stop: Event) -> None:
    global _played, _stop
    _played, _stop = played, stop
    # The parent hears Ctrl-C and stops the jobs, so that each can close its bots.
    signal(SIGINT, SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A parent that is killed cannot stop its jobs, which might otherwise play on for hours."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def all_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
