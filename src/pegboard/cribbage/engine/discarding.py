"""Evaluates every discard of a solved form, over every starter and every crib."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.chances import chances_after_play
from pegboard.cribbage.engine.cribs import SCORE_RANGE, addition_matrix, crib_distribution
from pegboard.cribbage.engine.deck import (
    RANK_OF,
    SUIT_OF,
    card_indices,
    discard_options,
    rank_counts,
)
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    COPIES,
    JACK,
    Array,
    holdings,
    ways_to_draw,
)
from pegboard.cribbage.engine.keeps import opponent_keeps
from pegboard.cribbage.engine.last_holes import stance_for
from pegboard.cribbage.engine.observation import HEELS, Observation
from pegboard.cribbage.engine.plays import PLAY_TOTALS, Plays
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.show import show_points
from pegboard.cribbage.engine.stakes import Outcomes, outcomes
from pegboard.cribbage.engine.stances import MIDGAME

_HAND_AND_CRIB_RANGE = 2 * SCORE_RANGE - 1
"""The number of possible totals for a hand plus a crib."""


class DiscardValues(NamedTuple):
    """Figures for each way to discard, in the order of `discard_options`."""

    outcomes: Outcomes
    pegging: Array
    """Mean points pegged less points conceded, in play for points."""
    hands: Array
    """The hand's points with each starter."""
    cribs: Array
    """With each starter, the chance of each score of the crib."""

    @property
    def hand(self) -> Array:
        means: Array = self.hands.mean(1)
        return means

    @property
    def crib(self) -> Array:
        means: Array = (self.cribs @ np.arange(float(SCORE_RANGE))).mean(1)
        return means


def evaluate_discards(obs: Observation, *, with_skunks: bool = True) -> DiscardValues:
    form, role = obs.form, obs.role
    cards, starters = card_indices(obs.hand), obs.unseen
    keeps, throws = (cards[indices] for indices in discard_options(form.dealt, 2))
    hands = show_points(keeps[:, None], starters)
    cribs = crib_distribution(form, throws, starters, starters, 1 - role)
    theirs = _opponent_hand_distribution(form, 1 - role, opponent_keeps(obs.as_dealt), starters)
    shows = _show_distributions(role, hands, cribs, theirs, RANK_OF[starters] == JACK)

    kept = holdings(RANK_OF[keeps]) - form.hands.start
    plays = tables.pegging(form, stance_for(obs.as_dealt)).take(role, slice(None), kept)
    # I choose what to play for once I see the starter. For pone, that settles the hand.
    known = shows.sum(3) if role == PONE else shows.sum((2, 3))[..., None]
    known = known[:, None]

    def chance_first(needs: Sequence[int]) -> Array:
        wins = pone_wins(form, needs[1 - obs.dealer], needs[obs.dealer], plays, shows)
        wins = wins if role == PONE else known - wins.sum(3, keepdims=True)
        chances: Array = (wins / known.clip(1e-12)).clip(0, 1).astype(float)
        return chances

    by_aim = outcomes(obs, chance_first, with_skunks=with_skunks)
    aims = by_aim.worth(obs.rules).argmax(1, keepdims=True)
    chances = by_aim.map(lambda each: (np.take_along_axis(each, aims, 1) * known).sum((0, 1, 3)))
    for_points = tables.pegging(form, MIDGAME).take(role, 0, kept).spread
    margin = (for_points * np.subtract.outer(*map(np.arange, PLAY_TOTALS))).sum((1, 2))
    return DiscardValues(chances, -margin if role == DEALER else margin, hands, cribs)


@cache
def _by_starter(form: Form) -> tuple[Array, Array]:
    """By starter rank and holding: its bin in the histograms, and its copies of that rank.

    Both are flat indices, into tables by the rank and by the copies.
    """
    bins = tables.scoring().show[ADD_RANK[form.hands]] + np.arange(13) * SCORE_RANGE
    return bins.T.ravel(), np.ascontiguousarray((COPIES[form.hands] * 13 + np.arange(13)).T)


def _opponent_hand_distribution(form: Form, role: int, kept: Array, starters: Array) -> Array:
    """By starter: the chance of each score of the opponent's hand."""
    remaining, (bins, copies) = rank_counts(starters), _by_starter(form)
    weights = kept * ways_to_draw(form.kept, remaining)
    by_starter = np.maximum(remaining - np.arange(5)[:, None], 0).take(copies) * weights
    sums = np.bincount(bins, by_starter.ravel(), 13 * SCORE_RANGE).reshape(13, -1)
    sums = sums.take(RANK_OF[starters], 0)
    distribution: Array = sums / sums.sum(1, keepdims=True)

    jacks = RANK_OF[starters] == JACK
    jack_unseen = np.bincount(SUIT_OF[starters], jacks, 4).take(SUIT_OF[starters]) * ~jacks
    nobs = jack_unseen[:, None] * (
        weights @ COPIES[form.hands, JACK] / weights.sum() / max(remaining[JACK], 1)
    )
    for points, chance in ((1, nobs), (form.kept, tables.kept(form).flushes[role])):
        bonus = distribution[:, :-points] * chance
        distribution[:, :-points] -= bonus
        distribution[:, points:] += bonus
    return distribution


def _show_distributions(
    role: int, hands: Array, cribs: Array, theirs: Array, heels: Array
) -> Array:
    """For each discard, the joint distribution of pone's and the dealer's show.

    The first axis separates the starters without heels from those with heels.
    """
    choices, starters = hands.shape
    theirs, cribs = theirs.astype(np.float32), cribs.astype(np.float32)
    if role == DEALER:
        pone = theirs.T[None]
        dealer = np.zeros((choices, starters, _HAND_AND_CRIB_RANGE), np.float32)
        windows = sliding_window_view(dealer, SCORE_RANGE, 2, writeable=True)
        windows[np.arange(choices)[:, None], np.arange(starters), hands] = cribs
    else:
        pone = hands[:, None] == np.arange(hands.max() + 1)[:, None]
        dealer = (cribs.swapaxes(0, 1) @ addition_matrix(theirs, SCORE_RANGE)).swapaxes(0, 1)
    shares = (np.array([~heels, heels]) / starters).astype(np.float32)
    shows: Array = (pone * shares[:, None, None]) @ dealer
    return shows


def pone_wins(form: Form, pone_needs: int, dealer_needs: int, plays: Plays, shows: Array) -> Array:
    """By heels, aim, discard and pone's show: the chance that it comes about and pone wins.

    Points count in the order of the game: heels, the play, the show, and then later deals.
    """
    aims, choices, pones, dealers = plays.spread.shape
    later = chances_after_play(form, pone_needs, dealer_needs, shows, (pones, dealers + HEELS))
    spread, wins = plays.spread.reshape(aims, choices, -1).transpose(1, 2, 0), []
    for heels, chances, show in zip((0, HEELS), later, shows, strict=True):
        chances = chances[..., heels : heels + dealers].reshape(choices, -1, pones * dealers)
        pegs_out = plays.pone_pegs_out(pone_needs, dealer_needs - heels)[..., None] * show.sum(2)
        wins.append((chances @ spread).transpose(2, 0, 1) + pegs_out)
    return np.array(wins)
