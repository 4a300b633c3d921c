"""Measuring a site while a load plays on it."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from benchmarks.server.load import Load

WARM_UP = 3


class Figures(NamedTuple):
    moves_a_second: float
    cpu_ms: float
    """Of the servers' processes, for each move."""
    database_cpu_ms: float
    workers_cpu_ms: float
    p50_ms: float
    p99_ms: float
    megabytes: float
    """The most that one server's process held."""
    worker_megabytes: float
    dropped: int

    def __str__(self):
        return (
            f"{self.moves_a_second:6,.0f} moves/s  {self.cpu_ms:5.2f} ms CPU a move  "
            f"p50 {self.p50_ms:,.1f} ms  p99 {self.p99_ms:,.1f} ms  {self.megabytes:.0f} MB"
            + f"  PostgreSQL {self.database_cpu_ms:.2f} ms CPU a move" * bool(self.database_cpu_ms)
            + f"  worker {self.workers_cpu_ms:.1f} ms CPU a move, {self.worker_megabytes:.0f} MB"
            * bool(self.worker_megabytes)
            + f"  {self.dropped} tables lost their connection" * bool(self.dropped)
        )


def megabytes(processes):
    return [process.memory_info().rss / 1e6 for process in processes]


def cpu_seconds(processes):
    spent = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            spent += times.user + times.system + times.children_user + times.children_system
    return spent


async def watch(load, seconds, database=None):
    """The figures for the next seconds of a load. Moves still unanswered count as waiting."""
    servers = load.site.processes

    def workers():
        return [worker for server in servers for worker in server.children()]

    def spent():
        backends = [database, *database.children()] if database else []
        return cpu_seconds(servers), cpu_seconds(backends), cpu_seconds(workers())

    del load.waits[:]
    began, before, most = time.perf_counter(), spent(), 0
    while (elapsed := time.perf_counter() - began) < seconds:
        await asyncio.sleep(min(1, seconds - elapsed))
        most = max(most, *megabytes(servers))
    moves = len(load.waits)
    cpu = [1000 * (after - then) / moves for then, after in zip(before, spent(), strict=True)]
    waits = sorted([*load.waits, *load.unanswered()])
    p50, p99 = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
    worker = max(megabytes(workers()), default=0)
    return Figures(moves / elapsed, *cpu, p50, p99, most, worker, load.dropped)


async def measure(site, tables, seconds, rate=None, database=None):
    async with Load(site, tables, rate) as load:
        await asyncio.sleep(WARM_UP)
        return await watch(load, seconds, database)
