"""Win rates on mirrored deals.

    python benchmarks/engine/strength.py [greedy|blind|ladder|forms|methods]... [--games N]

The seeds here are for reporting only. Tune with `pegboard arena`, on others.
"""

import argparse
from itertools import pairwise
from math import ceil, hypot
from statistics import fmean

from variants import PolicyBot, score_blind, search_alone

from pegboard.cribbage.arena.matches import Arena, ArenaResult, BuiltInBot, available_cores
from pegboard.cribbage.options import read_options

BLOCK = 1000
BOTS = {"score-blind": score_blind, "policy": PolicyBot(), "search": search_alone}
FORMS = [(2, {"cards": 5}), (2, {"cards": 7}), (3, {}), (4, {})]
LOWBALL = [(seats, {**options, "lowball": True}) for seats, options in [(2, {}), *FORMS]]
COUNTED = [(2, {"counting": "muggins", "target": 61})]

# For each suite: the games per match, and its matches (two bots, the seats and the options).
SUITES = {
    "greedy": (20_000, [("master", "greedy", 2, {})]),
    "blind": (20_000, [("master", "score-blind", 2, {})]),
    "ladder": (
        4000,
        [(a, b, 2, {}) for b, a in pairwise(["random", "beginner", "casual", "club", "master"])],
    ),
    "forms": (1000, [("master", "greedy", *form) for form in FORMS + LOWBALL + COUNTED]),
    "methods": (
        2000,
        [(a, b, 2, {}) for a in ("policy", "search") for b in ("greedy", "master")],
    ),
}


def running_totals(arena, games, jobs):
    """Play a long match in equal blocks, so that an interrupted run still gives a result."""
    blocks, results = ceil(games / BLOCK), []
    for block in range(blocks):
        part = arena._replace(seed=f"{arena.seed} {block}")
        results.append(part.play(ceil(games / blocks), jobs, lambda _: None))
        played, rates, errors = zip(*results, strict=True)
        yield ArenaResult(sum(played), fmean(rates), hypot(*errors) / len(errors))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(SUITES)}")
    parser.add_argument("--games", type=int, help="for each match")
    parser.add_argument("--jobs", type=int, default=available_cores())
    arguments = parser.parse_args()
    for part in arguments.parts or SUITES:
        games, matches = SUITES[part]
        for a, b, seats, options in matches:
            bots = (BOTS.get(name, BuiltInBot(name)) for name in (a, b))
            arena = Arena(*bots, f"report {part}", read_options(options, seats), seats)
            par = (2 if options.get("lowball") else 1) / 3 if seats == 3 else 0.5
            for so_far in running_totals(arena, arguments.games or games, arguments.jobs):
                print(
                    f"{a} against {b}, {seats} seats {options or ''}: {so_far.win_rate:.2%}",
                    f"± {so_far.standard_error:.2%} of {so_far.games:,} games (par {par:.1%})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
