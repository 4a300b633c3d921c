"""Bounds the search by the solved policy, except near a line, where the policy does not apply.

A search plays to beat the opponent that it imagines, and a player who knows that can beat it in
turn. So it gets no credit for points that it hopes to win by leaving the policy. What the board
adds to a card still counts.
"""

from random import Random
from typing import Final

import numpy as np

from pegboard.cribbage.cards import in_order
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF, card_indices
from pegboard.cribbage.engine.holdings import HOLDING_RANKS, Array, holding
from pegboard.cribbage.engine.last_holes import gain_from_a_point, is_near_a_line
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.pegging import POINT_BONUS, CardValues, evaluate_cards
from pegboard.cribbage.engine.policy import MIXED_STRATEGIES, Policy
from pegboard.cribbage.engine.stakes import Outcomes

_QUICK_SEARCH: Final = 300
"""Hypotheses enough to check the policy's card, three times as fast as a full search."""
_MARGIN: Final = 0.15
"""What the board must add to a card, in points, before master plays it against the policy."""


def policy_chances(policy: Policy, obs: Observation) -> Array:
    """By rank. All are 0 once the opponent is out of cards, or I have left the policy's path."""
    hand, held = holding(RANK_OF[card_indices(obs.hand)]), len(obs.hand)
    if len(obs.played_by(1 - obs.seat)) == obs.form.kept:
        return np.zeros(13)
    entry = policy.look_up(obs.role, held, np.asarray(obs.history.sequence), np.asarray(hand))
    return np.bincount(HOLDING_RANKS[hand, :held], MIXED_STRATEGIES[entry, :held], 13)


def _bound(obs: Observation) -> Array:
    return policy_chances(tables.policy(obs.form), obs) * (not is_near_a_line(obs.as_dealt))


def safe_values(obs: Observation) -> CardValues:
    """The policy's cards all net what they do on average, and no other card nets more."""
    searched, chances = evaluate_cards(obs), _bound(obs)
    if not chances.any():
        return searched
    return _bounded(searched, chances, gain_from_a_point(obs, with_skunks=True))


def _bounded(searched: CardValues, chances: Array, gains: Outcomes) -> CardValues:
    points = searched.pegged - searched.conceded
    hoped_for = points - points @ chances
    hoped_for = np.where(chances, hoped_for, hoped_for.clip(0))
    outcomes = (
        each - hoped_for * gain.mean() for each, gain in zip(searched.outcomes, gains, strict=True)
    )
    conceded = (searched.conceded + hoped_for).clip(0)
    return CardValues(Outcomes(*outcomes), points - hoped_for + conceded, conceded)


def draw_rank(chances: Array, obs: Observation) -> int:
    """The cards that only I can see seed the draw. To my opponent it is random, yet it repeats."""
    seen = *in_order(obs.hand), *in_order(obs.discarded), *(card for _, card in obs.played)
    return Random(" ".join(seen)).choices(range(13), chances.tolist())[0]


def best_rank(obs: Observation, playable: Array) -> int:
    """Master's card. It mixes as the policy does, so that a card gives little of its hand away."""
    chances, stakes = _bound(obs), obs.rules.for_game_points
    if not chances.any():
        worth = _worth(obs, evaluate_cards(obs, with_skunks=stakes))
        return int(playable[worth[playable].argmax()])
    solved = draw_rank(chances, obs)
    # The first lead is the slowest search, and the board seldom changes it.
    if not obs.played:
        return solved
    searched = evaluate_cards(obs, _QUICK_SEARCH, with_skunks=stakes)
    gains = gain_from_a_point(obs, with_skunks=stakes)
    worth = _worth(obs, _bounded(searched, chances, gains))
    worth[solved] += _MARGIN * (gains.worth(obs.rules).mean() + POINT_BONUS)
    return int(playable[worth[playable].argmax()])


def _worth(obs: Observation, values: CardValues) -> Array:
    worth: Array = values.outcomes.worth(obs.rules) + POINT_BONUS * (
        values.pegged - values.conceded
    )
    return worth
