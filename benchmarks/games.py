"""Random whole games of cribbage a second, through the public rules, beside OpenSpiel's.

    python benchmarks/games.py [--games 3000]

Both are driven from Python by the same generator and timed by CPU time, in short alternating
rounds. OpenSpiel is driven in two ways: asking for its chance outcomes, as its interface intends,
and taking them from the legal actions, which is quicker and fair because all are equally likely.
OpenSpiel comes with the extra ``benchmarks``.
"""

import argparse
import time
from functools import partial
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
        random = self.rng.random
        # A deal and its starter come from one shuffle.
        if self.last[0] != label:
            self.last = (label, sorted(things, key=lambda _: random()))
        return self.last[1]


def pegboard_games(games: int, rng: Random, *, read_events: bool = False) -> None:
    game = find_game("cribbage")
    options = game.read_options({}, 2)
    for _ in range(games):
        state, luck = game.start(options, 2), RandomLuck(rng)
        while not state.over:
            if to_act := state.to_act:
                state, events = state.apply(to_act[0], rng.choice(state.legal(to_act[0])))
            else:
                state, events = state.apply(CHANCE, state.draw(luck))
            if read_events:
                list(events)


def openspiel_games(games: int, rng: Random, *, ask_chances: bool = True) -> None:
    game = pyspiel.load_game("cribbage")
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if ask_chances and state.is_chance_node():
                action, _ = rng.choice(state.chance_outcomes())
            else:
                action = rng.choice(state.legal_actions())
            state.apply_action(action)


PLAYERS = {
    "Pegboard": pegboard_games,
    "Pegboard, reading every event": partial(pegboard_games, read_events=True),
    "OpenSpiel, by chance_outcomes": openspiel_games,
    "OpenSpiel, by legal_actions alone": partial(openspiel_games, ask_chances=False),
}
ROUND = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=3000)
    rounds = max(1, parser.parse_args().games // ROUND)
    seconds, rng = dict.fromkeys(PLAYERS, 0.0), Random(1)
    for _ in range(rounds):
        for name, play in PLAYERS.items():
            began = time.process_time()
            play(ROUND, rng)
            seconds[name] += time.process_time() - began
    for name, spent in seconds.items():
        ratio = spent / seconds["Pegboard"]
        print(f"{name:<34} {rounds * ROUND / spent:6,.0f} games a second; Pegboard x{ratio:.2f}")


if __name__ == "__main__":
    main()
