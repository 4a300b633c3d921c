"""The server's speed and memory. With no part named, all but the soak run."""

import argparse
import gc
import os
import platform
import resource
import statistics
import tempfile
from pathlib import Path

import psutil
import uvloop

from benchmarks.server import history, sites
from benchmarks.server.figures import measure, megabytes, watch
from benchmarks.server.load import Load
from tests.support.postgres import cluster

BUSY_TABLES = 200
CROWD_TABLES, CROWD_RATE = 2500, 1000
STORED_GAMES = 1_000, 10_000
SOAK_TABLES, SOAK_RATE, SOAK_SPANS = 200, 300, 10


def say(what, figures):
    print(f"  {what:<32}{figures}", flush=True)


async def throughput(folder, seconds):
    """As many moves as 200 tables can make."""
    found = []
    for name, starting in (
        ("Pegboard, SQLite", sites.pegboard(folder / "site.db")),
        ("boardgame.io, in memory", sites.peer()),
        ("boardgame.io, on files", sites.peer(folder / "peer")),
    ):
        async with starting as site:
            [idle] = megabytes(site.processes)
            found.append(await measure(site, BUSY_TABLES, seconds))
            say(name, f"{found[-1]}  (idle {idle:.0f} MB)")
    say(
        "Ours to theirs in memory", f"{found[0].moves_a_second / found[1].moves_a_second:.2f} times"
    )


async def crowd(folder, seconds):
    """5,000 connections that want 1,000 moves a second."""
    found = []
    for name, starting in (
        ("Pegboard, SQLite", sites.pegboard(folder / "site.db")),
        ("boardgame.io, in memory", sites.peer()),
    ):
        async with starting as site:
            found.append(await measure(site, CROWD_TABLES, 4 * seconds, CROWD_RATE))
            say(name, found[-1])
    say("Their p99 to ours", f"{found[1].p99_ms / found[0].p99_ms:.1f} times")


async def pages(folder, seconds):
    """The same crowd as browsers at public tables make it: a clock, and two sockets each."""
    async with sites.pegboard(folder / "site.db") as site:
        site.like_pages = True
        say("Pegboard, SQLite", await measure(site, CROWD_TABLES, 2 * seconds, CROWD_RATE))


async def bots(folder, seconds):
    """A bot worker's memory, and its CPU for each move of a person against the best bot."""
    async with sites.pegboard(folder / "site.db") as site:
        site.opponent = "bot:master"
        say("Pegboard, SQLite", await measure(site, 20, seconds))


async def stored(folder, seconds):
    """The same load on databases of 1,000 and of 10,000 finished games."""
    await history.play_real_games(folder / "real.db")
    found = []
    for games in STORED_GAMES:
        history.multiply(folder / "real.db", db := folder / f"{games}.db", games)
        size, start_ups = db.stat().st_size / 1e6, []
        for _ in range(3):
            async with sites.pegboard(db) as site:
                start_ups.append(site.start_up)
        async with sites.pegboard(db) as site:
            figures = await measure(site, BUSY_TABLES, seconds, CROWD_RATE)
        start_up = statistics.median(start_ups)
        say(f"{games:,} games, {size:.0f} MB", f"{figures}  start-up {start_up:.2f} s")
        found.append((start_up, figures.cpu_ms, figures.p50_ms, figures.megabytes))
    ratios = (many / few for few, many in zip(*found, strict=True))
    say("Many to few", "start-up {:.2f}  CPU {:.2f}  p50 {:.2f}  memory {:.2f}".format(*ratios))


async def postgres(folder, seconds):
    """PostgreSQL. With two servers, the two players at every table are on different ones."""
    with cluster(durable=True) as running:
        database = psutil.Process(running.pid)
        for servers in 1, 2:
            for name, tables, rate in (
                ("flat out", BUSY_TABLES, None),
                ("at 500/s", CROWD_TABLES // 2, CROWD_RATE // 2),
            ):
                async with sites.pegboard(running.new_database(), servers) as site:
                    figures = await measure(site, tables, seconds, rate, database)
                say(f"{servers} of our servers, {name}", figures)


async def soak(folder, seconds):
    """Twenty minutes of games that end and make way for new ones, with clocks and chat sockets."""
    async with sites.pegboard(folder / "site.db") as site:
        site.like_pages = True
        async with Load(site, SOAK_TABLES, SOAK_RATE) as load:
            for span in range(1, SOAK_SPANS + 1):
                figures = await watch(load, 120)
                say(f"Minute {2 * span}, {load.games:,} games", figures)


PARTS = {part.__name__: part for part in (throughput, crowd, pages, bots, stored, postgres, soak)}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.server", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seconds", type=float, default=15, help="the length of one measurement")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    # The load's own pauses would be blamed on the site.
    gc.set_threshold(1_000_000)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in asked.parts or [name for name in PARTS if name != "soak"]:
        print(f"{name}: {PARTS[name].__doc__} (load average {os.getloadavg()[0]:.1f})", flush=True)
        with tempfile.TemporaryDirectory(prefix="pegboard-benchmark-") as folder:
            uvloop.run(PARTS[name](Path(folder), asked.seconds))


if __name__ == "__main__":
    main()
