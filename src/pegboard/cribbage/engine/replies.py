"""What the opponent is likely to lay on each of my cards, in a game for two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pegboard.cribbage.cards import RANKS, Card
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF, card_indices
from pegboard.cribbage.engine.heuristics import default_rollout_policy
from pegboard.cribbage.engine.holdings import LOWEST, Array, holdings
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.pegging import search_play
from pegboard.cribbage.engine.sampling import sample_deals


class Reply(NamedTuple):
    rank: str | None
    """None for a go."""
    chance: float
    points: int
    """What it pegs at once, without any point for the go or the last card."""


def likely_replies(obs: Observation, cards: Sequence[Card]) -> list[list[Reply]]:
    """For each card, its replies, likeliest first.

    There are none if the card makes 31 or wins the game, or the opponent has no cards left.
    """
    if len(obs.played_by(1 - obs.seat)) == obs.rules.dealt - obs.rules.discards:
        return [[] for _ in cards]
    after, points, _, _ = tables.scoring()
    ranks = RANK_OF[card_indices(cards)]
    by_rank = _searched(obs) if obs.is_solved else _sampled(obs, ranks)
    replies: list[list[Reply]] = []
    for rank in ranks:
        pile = after[obs.history.pile, rank]
        if not pile or points[obs.history.pile, rank] >= obs.needs[obs.side]:
            replies.append([])
            continue
        fitting = [
            Reply(RANKS[reply], float(chance), int(points[pile, reply]))
            for reply, chance in enumerate(by_rank[rank])
            if after[pile, reply] >= 0
        ]
        go = Reply(None, 1 - sum(reply.chance for reply in fitting), 0)
        possible = [reply for reply in [*fitting, go] if reply.chance > 1e-6]
        replies.append(sorted(possible, key=lambda reply: -reply.chance))
    return replies


def _searched(obs: Observation) -> Array:
    """By my rank and theirs: the chance that they lay it next."""
    search, _ = search_play(obs)
    weights = search.best_play(np.zeros(len(search.weight)), keep_every_first_card=True)
    pairs = search.rank_played(0) * 13 + search.rank_played(1)
    return np.bincount(pairs, weights * ~search.is_mine(1), 13 * 13).reshape(13, 13)


def _sampled(obs: Observation, ranks: Array) -> Array:
    after, _, room, _ = tables.scoring()
    deals, other = sample_deals(obs, 12), 1 - obs.seat
    hands, chances = holdings(RANK_OF[deals.held[other]]), np.zeros((13, 13))
    for rank in ranks:
        pile = after[obs.history.pile, rank]
        can_play = LOWEST[hands] <= room[pile]
        seats, piles = (np.full(can_play.sum(), each) for each in (other, pile))
        if len(seats):
            replies = default_rollout_policy(obs.rules)(seats, piles, hands[can_play])
            chances[rank] = np.bincount(replies, deals.weights[can_play], 13)
    return chances
