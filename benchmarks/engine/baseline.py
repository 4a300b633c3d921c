"""Master against the master of another checkout, on mirrored deals.

    python benchmarks/engine/baseline.py PATH [MATCH]... [--pairs N]

Each set of cards is played twice, with the seats swapped. The baseline always plays to win. The
default seeds are for reporting only, so tune with another `--seed`.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from pegboard.cribbage.arena.matches import available_cores
from pegboard.cribbage.game import Cribbage
from pegboard.fairness import SeededLuck
from pegboard.game import CHANCE

GAME = Cribbage()
BASELINE = """
import json, random, sys
from pegboard.cribbage.engine import choose
for line in sys.stdin:
    print(choose("master", *json.loads(line), random.Random(line)), flush=True)
"""

# For each match: its pairs of games, and from a pair's number, the options and my stakes.
MATCHES = {
    "level": (1000, lambda _: ({}, "win")),
    "last-holes": (8000, lambda n: ({"start": [101 + n % 20, 101 + n // 20 % 20]}, "win")),
    "game-points": (5000, lambda _: ({}, "game-points")),
    "skunk-line": (2000, lambda _: ({"start": [75, 100]}, "game-points")),
    "five-card": (1000, lambda _: ({"cards": 5}, "win")),
}


@cache
def baseline_process(checkout):
    return subprocess.Popen(
        [sys.executable, "-c", BASELINE],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def baseline_action(checkout, view, legal):
    process = baseline_process(checkout)
    print(json.dumps([view, legal]), file=process.stdin, flush=True)
    return process.stdout.readline().strip()


def play(checkout, options, stakes, seed, my_seat):
    """My game points less the baseline's, and whether I won."""
    luck, rng = SeededLuck(seed), Random(seed)
    state = GAME.start(GAME.read_options(options, 2), 2)
    while not state.over:
        if not state.to_act:
            state, _ = state.apply(CHANCE, state.draw(luck))
            continue
        seat = state.to_act[0]
        view, legal = state.view(seat), state.legal(seat)
        if len(legal) == 1:
            action = legal[0]
        elif seat == my_seat:
            view |= {"options": view["options"] | {"stakes": stakes}}
            action = GAME.choose("master", view, legal, rng)
        else:
            action = baseline_action(checkout, view, legal)
        state, _ = state.apply(seat, action)
    points = GAME.game_points(state)
    return points[my_seat] - points[1 - my_seat], my_seat in state.winners


def play_pair(checkout, match, seed, number):
    terms, seed = MATCHES[match][1](number), f"{seed} {match} {number}"
    games = (play(checkout, *terms, seed, seat) for seat in (0, 1))
    return [*map(fmean, zip(*games, strict=True))]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("matches", nargs="*", help=f"default: {' '.join(MATCHES)}")
    parser.add_argument("--pairs", type=int)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--jobs", type=int, default=available_cores())
    arguments = parser.parse_args()
    if not (arguments.checkout / "src/pegboard").is_dir():
        parser.error("PATH must be a checkout of Pegboard.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for match in arguments.matches or MATCHES:
            one_pair = partial(play_pair, arguments.checkout, match, arguments.seed)
            pairs = pool.map(one_pair, range(arguments.pairs or MATCHES[match][0]), chunksize=20)
            points, wins = zip(*pairs, strict=True)
            errors = [stdev(each) / sqrt(len(each)) for each in (points, wins)]
            print(
                f"{match}: won {fmean(wins):.2%} ± {errors[1]:.2%} of {2 * len(wins):,} games,",
                f"and {fmean(points):+.4f} ± {errors[0]:.4f} game points a game",
                flush=True,
            )


if __name__ == "__main__":
    main()
