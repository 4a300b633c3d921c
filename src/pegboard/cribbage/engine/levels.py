"""The bots. Each level below master ignores things that people ignore; none plays at random."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, cast

import numpy as np

from pegboard.cribbage.baselines import correct_claim
from pegboard.cribbage.cards import RANK, VALUE, Card, in_order
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.advice import advise_cards, advise_discards
from pegboard.cribbage.engine.heuristics import Heuristic, default_heuristic, heuristic_rank
from pegboard.cribbage.engine.holdings import Array, holding
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.safe_play import best_rank
from pegboard.cribbage.fast_scoring import rank_points
from pegboard.cribbage.views import ScoredView, View
from pegboard.game import InvalidError, Json

_MISCOUNT_CHANCE = 0.25
"""How often a beginner misses two points of a big hand, or an opponent's mistake."""


class Level(NamedTuple):
    discard: Callable[[Observation], str]
    """Returns the whole action, such as ``discard 5H 5D``."""
    card: Callable[[Observation, Sequence[Card]], Card]
    """Returns one of the playable cards."""


def choose(level: str, view: Json, legal: Sequence[str], rng: Random) -> str:
    """The action of a bot: `beginner`, `casual`, `club` or `master`."""
    if level not in LEVELS:
        raise InvalidError('There is no level called "{name}".', name=level[:40])
    cribbage_view = cast(View, view)
    if claim := cribbage_view["claim"]:
        careless = level == "beginner" and rng.random() < _MISCOUNT_CHANCE
        return _careless_claim(claim) if careless else correct_claim(claim)
    return act(LEVELS[level], cribbage_view, legal)


def act(level: Level, view: View, legal: Sequence[str]) -> str:
    """The level's discard or play. A forced play is returned without any search."""
    if view["phase"] == "discard":
        return level.discard(Observation.of(view))
    cards = [action.removeprefix("play ") for action in legal]
    if len({RANK[card] for card in cards}) == 1:
        return legal[0]
    return "play " + level.card(Observation.of(view), cards)


def _careless_claim(claim: ScoredView) -> str:
    if claim["claimed"] is not None:
        return "muggins 0"
    points = int(correct_claim(claim).split()[1])
    return f"claim {points - 2 if points >= 8 else points}"


def _sign(obs: Observation) -> int:
    return -1 if obs.rules.lowball else 1


def _beginner_discard(obs: Observation) -> str:
    """Keep the most points, ignoring the starter and the crib. On a tie, keep the high cards."""

    def points_kept(action: str) -> tuple[int, int]:
        kept = sorted(RANK[card] for card in obs.hand if card not in action.split())
        return _sign(obs) * rank_points(tuple(kept)), sum(kept)

    throws = combinations(in_order(obs.hand), obs.rules.discards)
    return max(("discard " + " ".join(throw) for throw in throws), key=points_kept)


def _discard_by_means(crib_weight: float) -> Callable[[Observation], str]:
    """Maximise the mean hand plus `crib_weight` of the crib, ignoring the play and the board."""

    def discard(obs: Observation) -> str:
        share = crib_weight if obs.owns_crib else -crib_weight / (obs.rules.sides - 1)
        return max(
            sorted(advise_discards(obs, with_skunks=False)),
            key=lambda each: _sign(obs) * (each.figures["hand"] + share * each.figures["crib"]),
        ).action

    return discard


def _beginner_card(obs: Observation, cards: Sequence[Card]) -> Card:
    """Take the most points now, and otherwise play the card nearest five. Ignore the reply."""
    points = tables.scoring().points[obs.history.pile]
    return max(cards, key=lambda c: (_sign(obs) * points[RANK[c] - 1], -abs(VALUE[c] - 5)))


def _club_card(obs: Observation, cards: Sequence[Card]) -> Card:
    heuristic = default_heuristic(obs.rules)
    hand = holding(ranks_of(cards))
    return card_of_rank(cards, heuristic_rank(heuristic, obs.history.pile, hand, len(cards)))


def _casual_card(obs: Observation, cards: Sequence[Card]) -> Card:
    """Lead safely, but after that take the most points now and ignore the reply."""
    if obs.history.pile == 0 or obs.rules.lowball:
        return _club_card(obs, cards)
    hand = holding(ranks_of(cards))
    return card_of_rank(cards, heuristic_rank(Heuristic.GREEDY, obs.history.pile, hand, len(cards)))


def _master_discard(obs: Observation) -> str:
    return advise_discards(obs, with_skunks=obs.rules.for_game_points)[0].action


def _master_card(obs: Observation, cards: Sequence[Card]) -> Card:
    if obs.is_solved:
        return card_of_rank(cards, best_rank(obs, ranks_of(cards)))
    return advise_cards(obs, cards)[0].action.removeprefix("play ")


def ranks_of(cards: Sequence[Card]) -> Array:
    return np.array([RANK[card] - 1 for card in cards])


def card_of_rank(cards: Sequence[Card], rank: Array | int) -> Card:
    return next(card for card in cards if RANK[card] - 1 == rank)


LEVELS = {
    "beginner": Level(_beginner_discard, _beginner_card),
    "casual": Level(_discard_by_means(0), _casual_card),
    "club": Level(_discard_by_means(1), _club_card),
    "master": Level(_master_discard, _master_card),
}
