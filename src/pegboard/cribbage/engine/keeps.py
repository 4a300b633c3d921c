"""What a good player keeps near a line, where the score matters more than the points.

The player is taken to discard as the engine would, but by ranks alone and with a little variety.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from typing import Final

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.chances import chances_after_play
from pegboard.cribbage.engine.cribs import SCORE_RANGE, addition_matrix
from pegboard.cribbage.engine.deck import discard_options
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    HOLDING_RANKS,
    STARTS,
    Array,
    holdings,
    of_size,
    orders,
    ways_to_draw,
)
from pegboard.cribbage.engine.last_holes import is_near_a_line, stance_for
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.plays import PLAY_TOTALS, Plays
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.stakes import outcomes
from pegboard.cribbage.engine.stances import Stance
from pegboard.cribbage.options import Rules

_VARIETY: Final = 0.12
"""The noise in a player's judgement, as a share of the usual spread of their discards' worth."""
_HEEDLESS_SHARE: Final = 0.1
"""How often a player keeps what they would have kept in mid-game."""


def opponent_keeps(obs: Observation) -> Array:
    """As `KeptHands.kept`, for the other player in a deal that begins at these scores."""
    if is_near_a_line(obs):
        return _keeps_at(obs.rules, 1 - obs.seat, obs.dealer, tuple(obs.scores))
    usual: Array = tables.kept(obs.form).kept[1 - obs.role]
    return usual


@lru_cache(maxsize=64)
def _keeps_at(rules: Rules, seat: int, dealer: int, scores: tuple[int, ...]) -> Array:
    obs = Observation(rules, seat, dealer, scores, ())
    return likely_keeps(obs, stance_for(obs))


def likely_keeps(obs: Observation, stance: Stance) -> Array:
    """For the seat of `obs`, whose cards are not looked at."""
    form, role, stored = obs.form, obs.role, tables.pegging(obs.form, stance)
    hands = tables.scoring().show[ADD_RANK[form.hands]].clip(max=SCORE_RANGE - 1)

    @cache
    def after_play(pone_needs: int, dealer_needs: int) -> Array:
        """Pone's chance, by what both peg, and then by the crib and the player's own hand."""
        shows = _typical_shows(form, role)
        chances = chances_after_play(form, pone_needs, dealer_needs, shows, PLAY_TOTALS)
        chances = chances[:, 0] if role == PONE else chances.sum(2)
        return chances.reshape(2 * SCORE_RANGE, -1).T

    def worth_of(plays: Plays) -> Array:
        """By holding, crib (usual, or a point more) and the points in hand."""

        def chance_first(needs: Sequence[int]) -> Array:
            needed = needs[1 - obs.dealer], needs[obs.dealer]
            chances: Array = plays.spread.reshape(len(hands), -1) @ after_play(*needed)
            chances += plays.pone_pegs_out(*needed)[:, None]
            return chances if role == PONE else 1 - chances

        found = outcomes(obs, chance_first, with_skunks=obs.rules.for_game_points)
        return found.worth(obs.rules).reshape(len(hands), 2, -1)

    best = reduce(np.maximum, (worth_of(stored.take(role, aim)) for aim in range(stored.aims)))
    worth, with_more = np.take_along_axis(best, hands[:, None], 2).mean(2).T
    return _chosen(form, role, worth, with_more - worth)


def _chosen(form: Form, role: int, worth: Array, for_crib: Array) -> Array:
    """The weight of each keep, from its worth and that of a point in the crib beside it."""
    kept, thrown, dealt = _discards(form)
    cribs = tables.throws(form).cribs[role]
    beyond_usual = (cribs - cribs.mean()).astype(np.float32)
    worth = worth.take(kept) + for_crib.take(kept) * beyond_usual.take(thrown)
    worth -= worth.max(0)
    odds = np.exp(worth / (_VARIETY * worth.std(0).mean() + 1e-6))
    times = np.bincount(kept.ravel(), (odds * (dealt / odds.sum(0))).ravel(), len(for_crib))
    weights: Array = times / times.sum() / ways_to_draw(form.kept, np.full(13, 4)).clip(1)
    weights += _HEEDLESS_SHARE * (tables.kept(form).kept[role] - weights)
    return weights


@cache
def _discards(form: Form) -> tuple[Array, Array, Array]:
    """By discard and ranks dealt: the holdings kept and thrown. Then the ways to be dealt those."""
    ranks = HOLDING_RANKS[of_size(form.dealt), : form.dealt].astype(np.int8)
    kept, thrown = (
        np.ascontiguousarray(holdings(ranks[:, places]).T - STARTS[places.shape[1]], np.int16)
        for places in discard_options(form.dealt, 2)
    )
    return kept, thrown, orders(form.dealt) * ways_to_draw(form.dealt, np.full(13, 4))


@cache
def _typical_shows(form: Form, role: int) -> Array:
    """By crib (usual, or a point more) and the dealer's hand: the chance of each pair of shows.

    Pone knows their own show, so for pone each one has its full weight and the dealer's hand is
    averaged.
    """
    _, hands, crib = tables.averages(tables.form_name(form.rules))
    cribs = np.array([crib[:SCORE_RANGE], np.roll(crib[:SCORE_RANGE], 1)])
    dealers, pones = addition_matrix(cribs, SCORE_RANGE), hands[PONE, :SCORE_RANGE]
    if role == PONE:
        dealers, pones = (hands[DEALER, :SCORE_RANGE] @ dealers)[:, None], np.ones(SCORE_RANGE)
    shows: Array = (pones[:, None] * dealers[:, :, None]).astype(np.float32)
    return shows
