"""Tables made by simulation: throws, winning chances, and each form's averages."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.heuristics import Heuristic, default_rollout_policy, heuristic_rank
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    COPIES,
    HOLDING_RANKS,
    JACK,
    LENGTH,
    SIZES,
    STARTS,
    Array,
    holdings,
    of_size,
)
from pegboard.cribbage.engine.policy import (
    DEALER,
    MIXED_STRATEGIES,
    PONE,
    Policy,
    extend_sequence,
)
from pegboard.cribbage.engine.rollout import Pegged, RolloutPolicy, roll_out
from pegboard.cribbage.engine.show import show_points
from pegboard.cribbage.engine.stances import MIDGAME
from pegboard.cribbage.engine.tables import Averages, Throws
from pegboard.cribbage.engine.training.best_plays import totals_and_race
from pegboard.cribbage.engine.training.deals import Deals, Discarded
from pegboard.cribbage.engine.training.equilibrium import holding_weights
from pegboard.cribbage.options import Rules

DEAL_TOTALS = (48, 64)
MAX_TARGET = 500
BOLDNESS = (-0.7, 0.0, 0.7)
"""How far a discard favours one's own points over the opponent's: cautious, neutral or bold."""


def solved_rollout_policy(rng: np.random.Generator, pone: Policy, dealer: Policy) -> RolloutPolicy:
    """Plays one batch of deals by each role's policy, from the first card."""
    sequence = np.zeros(1, np.intp)

    def policy(seat: Array, pile: Array, hand: Array) -> Array:
        nonlocal sequence
        rank, held = heuristic_rank(Heuristic.CAREFUL, pile, hand, 4), LENGTH[hand]
        entry = np.choose(
            seat, [each.look_up(seat, held, sequence, hand) for each in (pone, dealer)]
        )
        place = (MIXED_STRATEGIES.cumsum(1)[entry, :3] <= rng.random((len(hand), 1))).sum(1)
        rank = np.where(entry, HOLDING_RANKS[hand, place], rank)
        sequence = extend_sequence(sequence, rank)
        return rank

    return policy


def _roll_out_deals(deals: Deals, discarded: Discarded, policy: RolloutPolicy) -> Iterator[Pegged]:
    """Everything scored in each deal, in order."""
    dealer, starters = deals.rules.seats - 1, deals.starters
    yield Pegged(dealer, 2 * (RANK_OF[starters] == JACK))
    hands, piles = holdings(RANK_OF[discarded.kept]), np.zeros(len(starters), np.intp)
    yield from roll_out(hands, piles, dealer, policy, one_count=deals.rules.five_card)
    for seat, kept in enumerate(discarded.kept):
        yield Pegged(seat, show_points(kept, starters))
    yield Pegged(dealer, deals.crib_points(discarded))


def _mean_play(form: Form) -> Array:
    """By role and holding: the mean points pegged, and conceded."""
    play = np.zeros((2, 2, form.hands.stop))
    for role, scorer in product((PONE, DEALER), repeat=2):
        totals = tables.pegging(form, MIDGAME).take(role, 0).spread.sum(2 - scorer)
        play[role, int(scorer != role), form.hands] = totals @ np.arange(totals.shape[1])
    return play


def throws(form: Form, rng: np.random.Generator) -> Throws:
    """A model of throws. Half of the players consider the play, and half only hand and crib."""
    deals = Deals(form.rules, 200_000, rng)
    cribs, discards = zip(
        *(deals.converge(_mean_play(form) * each) for each in (0, 1)), strict=True
    )
    kept, thrown = (np.concatenate(cards, 1) for cards in zip(*discards, strict=True))
    removal = []
    for role in (PONE, DEALER):
        pairs = holdings(RANK_OF[thrown[role]]) - STARTS[2]
        beside = np.array(
            [
                np.bincount(pairs, (RANK_OF[kept[role]] == rank).sum(1), SIZES[2])
                for rank in range(13)
            ]
        )
        # Add one hand of average cards as a prior, so that a rare throw gets a finite weight.
        beside = (beside + form.kept / 13) / (np.bincount(pairs, minlength=SIZES[2]) + 1)
        removal.append(np.log1p(-beside / (4 - COPIES[of_size(2)].T)))
    return Throws(holding_weights(thrown), np.mean(cribs, 0), np.array(removal))


def wins(form: Form, rng: np.random.Generator) -> Array:
    """Pone's chance by the points that each needs, when both pick their best boldness.

    Every deal scores, so working back from the last hole reaches the fixed point in one sweep.
    """
    deals = Deals(form.rules, 300_000, rng)
    play, solved = _mean_play(form), tables.policy(form)
    cribs, _ = deals.converge(play)
    weights = np.full(len(deals.starters), 1 / len(deals.starters))
    outcomes = []
    for boldness in product(BOLDNESS, repeat=2):
        policy = solved_rollout_policy(rng, solved, solved)
        scores = _roll_out_deals(deals, deals.discard(cribs, play, np.array(boldness)), policy)
        outcomes.append(totals_and_race(scores, weights, DEAL_TOTALS))
    return _backward_induction(*map(np.array, zip(*outcomes, strict=True)))


def _backward_induction(distributions: Array, races: Array) -> Array:
    table = np.zeros((MAX_TARGET + 1,) * 2)
    for both in range(2, 2 * MAX_TARGET + 1):
        for pone in range(max(1, both - MAX_TARGET), min(both, MAX_TARGET + 1)):
            dealer = both - pone
            x, y = min(pone, DEAL_TOTALS[0]), min(dealer, DEAL_TOTALS[1])
            # The deal alternates, so this deal's pone is the dealer in the next entry.
            onward = 1 - table[dealer : dealer - y : -1, pone : pone - x : -1].T
            chances = races[:, x, y] + np.einsum("sxy,xy->s", distributions[:, :x, :y], onward)
            table[pone, dealer] = chances.reshape(len(BOLDNESS), -1).min(1).max()
    return table


def averages(rules: Rules, rng: np.random.Generator) -> Averages:
    deals = Deals(rules, 60_000, rng)
    _, discarded = deals.converge(np.zeros((rules.seats, 2, len(ADD_RANK))), rounds=2)
    scores = list(_roll_out_deals(deals, discarded, default_rollout_policy(rules)))
    *play, crib = scores
    play, hands = play[: -rules.seats], play[-rules.seats :]

    def distribution(points: Array | int) -> Array:
        return np.bincount(np.minimum(points, 47), minlength=48) / len(deals.starters)

    pegged = [sum(points * (by == seat) for by, points in play) for seat in range(rules.seats)]
    return Averages(
        np.array([distribution(points) for points in pegged]),
        np.array([distribution(points) for _, points in hands]),
        distribution(crib.points),
    )
