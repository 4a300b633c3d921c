"""Solves a form's play, and fits the discards to it."""

import logging

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF, flush_suit
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    SIZES,
    STARTS,
    Array,
    holdings,
    orders,
    ways_to_draw,
)
from pegboard.cribbage.engine.policy import DEALER, PONE, Strategy
from pegboard.cribbage.engine.stances import Stance
from pegboard.cribbage.engine.tables import KeptHands
from pegboard.cribbage.engine.training.cfr import CfrSolver, Restriction
from pegboard.cribbage.engine.training.deals import Deals

ITERATIONS = 40
LAST_HOLES_ITERATIONS = 20
REDISCARD_AFTER = (3, 3, 4)
GREEDY_SHARE = 0.29
"""More would win more from a greedy player, and give more away to a perfect one."""
RANDOM_DISCARD_SHARE = 0.02
"""The share of discards assumed to be random, so that no holding is ruled out."""

log = logging.getLogger(__name__)


def holding_weights(cards: Array) -> Array:
    """By role: each holding's frequency among `cards`, divided by the ways to draw it."""
    size = cards.shape[-1]
    seen = np.array(
        [
            np.bincount(holdings(RANK_OF[each]) - STARTS[size], minlength=SIZES[size])
            for each in cards
        ]
    )
    at_random = orders(size)
    drawn = ways_to_draw(size, np.full(13, 4))
    weights: Array = (1 - RANDOM_DISCARD_SHARE) * seen / cards.shape[1] / drawn
    weights += RANDOM_DISCARD_SHARE * at_random / (at_random @ drawn)
    return weights


def _kept_hands(form: Form, deals: Deals, value: Array) -> KeptHands:
    play = np.zeros((2, 2, form.hands.stop))
    play[:, 0, form.hands] = value
    _, discarded = deals.converge(play)
    flushes = (flush_suit(discarded.kept) >= 0).mean(1)
    return KeptHands(holding_weights(discarded.kept), flushes)


def kept_hands(form: Form, rng: np.random.Generator) -> KeptHands:
    """What good players keep, found by solving the play and refitting the discards in turn."""
    deals = Deals(form.rules, 600_000, rng)
    kept = _kept_hands(form, deals, np.zeros((2, SIZES[form.kept])))
    solver = CfrSolver(form, kept.kept)
    for iterations in REDISCARD_AFTER:
        kept = _kept_hands(form, deals, _iterate(solver, iterations))
        solver.kept = kept.kept
    return kept


def midgame_strategy(form: Form, rng: np.random.Generator) -> Strategy:
    """Each role's restricted Nash response: safe against anyone, and good against the greedy."""
    no_crib, no_play = np.zeros((2, SIZES[2])), np.zeros((2, 2, form.hands.stop))
    greedy = holding_weights(Deals(form.rules, 300_000, rng).discard(no_crib, no_play).kept)
    strategy: Strategy = {}
    for role in (PONE, DEALER):
        solver = CfrSolver(form, tables.kept(form).kept)
        _iterate(solver, ITERATIONS, Restriction(role, GREEDY_SHARE, greedy))
        strategy |= solver.strategy(role)
    return strategy


def last_holes_strategy(form: Form, stance: Stance, kept: Array) -> Strategy:
    solver = CfrSolver(form, kept, stance.worth)
    _iterate(solver, LAST_HOLES_ITERATIONS)
    return solver.strategy(PONE) | solver.strategy(DEALER)


def _iterate(solver: CfrSolver, times: int, restriction: Restriction | None = None) -> Array:
    for iteration in range(1, times + 1):
        log.info("CFR+ iteration %d of %d", iteration, times)
        value = solver.iterate(restriction)
    return value
