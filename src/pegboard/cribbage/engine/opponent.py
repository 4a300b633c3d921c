"""The opponent in a solved form: a posterior over their cards and their style of play."""

from typing import Final, NamedTuple, Self

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.heuristics import Heuristic, heuristic_rank
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    HOLDING_RANKS,
    LOWEST,
    REMOVE_RANK,
    STARTS,
    VALUES,
    Array,
    of_size,
    ways_to_draw,
)
from pegboard.cribbage.engine.keeps import opponent_keeps
from pegboard.cribbage.engine.observation import Observation, PlayedRank, PlayHistory
from pegboard.cribbage.engine.policy import DEALER, MIXED_STRATEGIES, Policy, extend_sequence
from pegboard.cribbage.engine.stances import NEVER

GREEDY, CAREFUL, SOLVED = range(3)
"""The styles of opponent. `SOLVED` plays a solved policy, or as `CAREFUL` where it has none."""

HEURISTICS: Final = np.array([Heuristic.GREEDY, Heuristic.CAREFUL, Heuristic.CAREFUL])

_PRIOR: Final = np.array([0.15, 0.1, 0.75])[:, None]
"""The chance of each style at the start of a deal."""
_SURPRISE: Final = np.array([0.01, 0.1, 0.18])[:, None]
"""By style: the likelihood given to a card that it would not play. A good player often has a reason
of their own, so one card says less about their others.
"""
_OVERSIGHT: Final = 0.01
"""The chance that a player who could peg out lays another card."""


class Opponent(NamedTuple):
    """What is assumed of the other player before a card is laid."""

    form: Form
    role: int
    policy: Policy
    weights: Array
    """By style and holding kept: a weight per way to draw it."""
    needs: int = NEVER
    """The points that they need to win."""

    @classmethod
    def of(cls, form: Form, role: int, policy: Policy, kept: Array) -> Self:
        """A greedy player keeps the usual cards whatever the score, and the others keep `kept`."""
        return cls(form, role, policy, _PRIOR * [tables.kept(form).kept[role], kept, kept])


def opponent_of(obs: Observation) -> Opponent:
    role, dealt = 1 - obs.role, obs.as_dealt
    opponent = Opponent.of(obs.form, role, tables.policy(obs.form), opponent_keeps(dealt))
    return opponent._replace(needs=dealt.needs[1 - obs.seat] - obs.heels * (role == DEALER))


class Hypotheses(NamedTuple):
    """Parallel arrays, with one element for each possible pair of a holding and a style."""

    hand: Array
    """A holding that the opponent may have left."""
    kept: Array
    """That holding, plus the cards that they have played."""
    style: Array
    weight: Array


def infer_hands(
    opponent: Opponent, history: PlayHistory, seat: int, unseen: Array, limit: int
) -> Hypotheses:
    """Weight each holding by how often it is kept, the unseen ranks, and the play so far.

    More than `limit` hypotheses are resampled down to about that many.
    """
    form, played, go_room = opponent.form, history.cards, history.go_room[seat]
    held = form.kept - sum(card.seat == seat for card in played)
    drawn = ways_to_draw(held, unseen) * (LOWEST[of_size(held)] > go_room)
    hands = np.flatnonzero(drawn)
    drawn = drawn[hands]
    hands += STARTS[held]

    kept = hands
    for card in played:
        if card.seat == seat:
            kept = ADD_RANK[kept, card.rank]
    weights = opponent.weights[:, kept - form.hands.start] * drawn

    before, sequence, cards, needs = kept, 0, form.kept, opponent.needs
    for card, pegged in zip(played, history.points, strict=True):
        if card.seat == seat:
            if cards > 1:
                weights *= _likelihood(opponent, before, cards, card, sequence)
                weights[:, _could_peg(needs, before, cards, card.pile)] *= _OVERSIGHT
            before, cards, needs = REMOVE_RANK[before, card.rank], cards - 1, needs - pegged
        sequence = int(extend_sequence(sequence, card.rank))

    weights = _resample(weights.ravel(), limit)
    chosen = np.flatnonzero(weights)
    style, hand = np.divmod(chosen, len(hands))
    return Hypotheses(hands[hand], kept[hand], style, weights[chosen])


def _likelihood(
    opponent: Opponent, hands: Array, held: int, card: PlayedRank, sequence: int
) -> Array:
    """By style and holding: the chance of playing that card."""
    chances = (heuristic_rank(HEURISTICS[:, None], card.pile, hands, held) == card.rank) * 1.0
    ranks = HOLDING_RANKS[hands, :held]
    entries = opponent.policy.look_up(opponent.role, held, np.asarray(sequence), hands)
    solved = MIXED_STRATEGIES[entries, (ranks < card.rank).sum(1)]
    np.copyto(chances[SOLVED], solved, where=entries > 0)
    forced = ((ranks == card.rank) | (VALUES[ranks] > tables.scoring().room[card.pile])).all(1)
    likelihood: Array = np.where(forced, 1, _SURPRISE + (1 - 2 * _SURPRISE) * chances)
    return likelihood


def _could_peg(points: int, hands: Array, held: int, pile: int) -> Array:
    """By holding: whether one of its cards would peg this many at once."""
    enough: Array = (tables.scoring().points[pile] >= points)[HOLDING_RANKS[hands, :held]].any(1)
    return enough


def _resample(weights: Array, limit: int) -> Array:
    """Normalise the weights, and thin out the unlikely hypotheses by systematic resampling."""
    weights /= weights.sum()
    if len(weights) <= limit:
        return weights
    threshold = 1 / limit
    unlikely = weights < threshold
    drawn = np.floor((weights * unlikely).cumsum() * limit + 0.5)
    drawn[1:] -= drawn[:-1].copy()
    resampled: Array = np.where(unlikely, drawn * threshold, weights)
    return resampled / float(resampled.sum())
