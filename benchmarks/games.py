"""Random whole games of cribbage a second, through the public rules, beside OpenSpiel's.

    python benchmarks/games.py [--games 2000] [--rounds 5]

Both are driven from Python by the same generator and timed by CPU time, in alternating rounds.
OpenSpiel comes with the extra ``benchmarks``.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from random import Random

import pyspiel

from pegboard.game import CHANCE
from pegboard.games import find_game


class RandomLuck:
    """Python's own generator in place of the server's seeded one, as OpenSpiel gets."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.last = ("", [])

    def shuffle(self, label, things):
        # A deal and its starter come from one shuffle.
        if self.last[0] != label:
            self.last = (label, sorted(things, key=lambda _: self.rng.random()))
        return self.last[1]


def pegboard_games(games: int, rng: Random) -> None:
    game = find_game("cribbage")
    options = game.read_options({}, 2)
    for _ in range(games):
        state, luck = game.start(options, 2), RandomLuck(rng)
        while not state.over:
            if state.to_act:
                seat = state.to_act[0]
                state, _ = state.apply(seat, rng.choice(state.legal(seat)))
            else:
                state, _ = state.apply(CHANCE, state.draw(luck))


def openspiel_games(games: int, rng: Random) -> None:
    game = pyspiel.load_game("cribbage")
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            # Its chance outcomes are equally likely, so this is its quickest way to draw one.
            state.apply_action(rng.choice(state.legal_actions()))


def rate(play: Callable[[int, Random], None], games: int, seed: int) -> float:
    began = time.process_time()
    play(games, Random(seed))
    return games / (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000, help="games in each round")
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    rounds = [
        (rate(pegboard_games, asked.games, seed), rate(openspiel_games, asked.games, seed))
        for seed in range(asked.rounds)
    ]
    ours, theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"Pegboard   {ours:6,.0f} games a second")
    print(f"OpenSpiel  {theirs:6,.0f} games a second")
    print(f"Ratio      {ours / theirs:6.2f}")


if __name__ == "__main__":
    main()
