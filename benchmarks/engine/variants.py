"""Master with one thing changed, to measure what that thing is worth."""

from dataclasses import dataclass

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.advice import advise_discards
from pegboard.cribbage.engine.holdings import holding
from pegboard.cribbage.engine.levels import LEVELS, Level, act, of_rank, ranks_of
from pegboard.cribbage.engine.opponent import BRISK
from pegboard.cribbage.engine.pegging import best_rank, weigh_cards
from pegboard.cribbage.engine.policy import MIXES


def discard_for_points(sight):
    return max(sorted(advise_discards(sight)), key=lambda choice: choice.points).action


def card_for_points(sight, cards):
    return of_rank(cards, best_rank(sight, ranks_of(cards), score_blind=True))


def score_blind(view, legal, rng):
    """Plays for net points, whatever the score."""
    return act(Level(discard_for_points, card_for_points), view, legal)


def search_alone(view, legal, rng):
    """Searches as master does, but knows nothing of the solved play."""

    def card(sight, cards):
        win, pegged, conceded = weigh_cards(sight, BRISK._replace(beliefs=(0, 0.5, 0.5)))
        ranks = ranks_of(cards)
        return cards[np.lexsort(((pegged - conceded)[ranks], win[ranks].round(6)))[-1]]

    return act(LEVELS["master"]._replace(card=card), view, legal)


@dataclass(frozen=True)
class Tabulated:
    """Pegs straight from a table, the solved one unless it is given one for each role."""

    policies: tuple = ()
    discard: object = None

    def __call__(self, view, legal, rng):
        def card(sight, cards):
            role, held = int(sight.owns_crib), len(sight.hand)
            policy = self.policies[role] if self.policies else tables.policy()
            if len(sight.played_by(1 - sight.seat)) < 4:
                entry = policy.look_up(role, held, sight.trail.line, holding(ranks_of(sight.hand)))
                if entry:
                    return rng.choices(sight.hand, MIXES[entry, :held])[0]
            return card_for_points(sight, cards)

        return act(Level(self.discard or LEVELS["master"].discard, card), view, legal)
