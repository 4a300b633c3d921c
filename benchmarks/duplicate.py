"""How many games it takes to rank club above casual nine times in ten, three ways.

    python -m benchmarks.duplicate [cribbage] [top3] [--deals 2000] [--graded 300]

Both play every set of deals against the club bot, as a tournament's entrants do. Tournaments of
each length are then drawn from those games. In ordinary play, each entrant draws their own deals.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from pegboard.fairness import seed_hash
from pegboard.games import GAMES
from pegboard.tournaments.duplicate import analysis
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.openings import outcome_of
from pegboard.tournaments.settings import Settings
from pegboard.tournaments.standings import Totals

ENTRANTS = "club", "casual"
TOURNAMENTS = 20_000
MOST_GAMES = 2000
RESAMPLES = 9
# Makes one number of game points, wins, spread and plus spread, which ranks as they do in order.
PRECEDENCE = np.array([2**48, 2**36, 2**17, 1])


def play(game, graded, number):
    """For each entrant: their card's merit, and the chance that they gave away."""
    settings = Settings(game, {}).checked()
    deals = DealSet.fresh("", GAMES[game], settings.options, "club", number)
    deals, found = deals._replace(seed=seed_hash(f"report duplicate {number}")), []
    for level in ENTRANTS:
        moves, outcome = analysis.play_as(deals, level)
        merit = Totals.of(settings.scoring.lines(outcome_of(outcome))[:1]).merit
        loss = analysis.graded(deals, moves, outcome).figures.loss if number < graded else 0
        found.append((int(PRECEDENCE @ merit), loss))
    return found


def games_needed(merits, rng, *, same_deals):
    """`merits` is by set of deals and entrant, and more is better."""
    lead = 0
    for games in range(1, MOST_GAMES):
        drawn = rng.integers(len(merits), size=(2, TOURNAMENTS))
        lead = lead + merits[drawn[0], 0] - merits[drawn[0 if same_deals else 1], 1]
        if (lead > 0).mean() >= 0.9:
            return games
    return MOST_GAMES


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--graded", type=int, default=300, help="how many of them are graded")
    arguments, rng = parser.parse_args(), np.random.default_rng(0)
    for game in arguments.games:
        with ProcessPoolExecutor() as pool:
            one_set = partial(play, game, arguments.graded)
            played = list(pool.map(one_set, range(arguments.deals), chunksize=10))
        cards = np.array([[merit for merit, _ in each] for each in played])
        losses = np.array([[loss for _, loss in each] for each in played[: arguments.graded]])
        ways = {
            "ordinary play": (cards, False),
            "duplicate standings": (cards, True),
            "the play ranking": (-losses, True),
        }
        for name, (merits, same_deals) in ways.items():
            needed = partial(games_needed, rng=rng, same_deals=same_deals)
            others = [needed(rng.choice(merits, len(merits))) for _ in range(RESAMPLES)]
            on_resampling = f"{min(others)} to {max(others)} on resampling"
            print(f"{game}, {name}: {needed(merits)} games ({on_resampling})", flush=True)


if __name__ == "__main__":
    main()
