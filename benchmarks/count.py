"""How soon ``pegboard count`` answers, and how fast and in how much memory it streams.

    python benchmarks/count.py [--hands 200000]

The baselines are Python starting and doing nothing, and Python copying the same lines.
It reads a child's peak memory from wait4, so it needs Linux or macOS.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from pegboard.cribbage import DECK

COUNT = [sys.executable, "-m", "pegboard", "count"]
COPY = [sys.executable, "-c", "import sys\nfor line in sys.stdin: sys.stdout.write(line)"]
SYMBOLS = str.maketrans({"C": "♣,", "D": "♦,", "H": "♥,", "S": "♠,", "T": "10"})


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(command: list[str], source: Path = Path(os.devnull)) -> Cost:
    with source.open("rb") as lines:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdin=lines, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def write_hands(path: Path, hands: int, cards: int, symbols: bool) -> None:
    rng = Random(1)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(hands):
            line = " ".join(rng.sample(DECK, cards))
            print(line.translate(SYMBOLS) if symbols else line, file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=200_000)
    hands = parser.parse_args().hands
    for name, command in (
        ("Python alone", [sys.executable, "-c", "pass"]),
        ("count, one hand", [*COUNT, "5H", "5D", "5S", "JC", "5C"]),
    ):
        seconds, cpu, _ = map(
            statistics.median, zip(*[run(command) for _ in range(11)], strict=True)
        )
        print(f"{name:<36} {seconds:.3f} s ({cpu:.3f} s of CPU)")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        for name, command, lines, cards, symbols in (
            ("Python copying lines", COPY, hands, 5, False),
            ("count -", [*COUNT, "-"], hands, 5, False),
            ("count - --json", [*COUNT, "-", "--json"], hands, 5, False),
            ("count - --json, five times the lines", [*COUNT, "-", "--json"], 5 * hands, 5, False),
            ("count - --json, suit symbols", [*COUNT, "-", "--json"], hands, 5, True),
            ("count - --json, seven-card hands", [*COUNT, "-", "--json"], hands, 6, False),
        ):
            write_hands(path, lines, cards, symbols)
            cost = run(command, path)
            print(f"{name:<36} {lines / cost.cpu_seconds:9,.0f} a second  {cost.megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
