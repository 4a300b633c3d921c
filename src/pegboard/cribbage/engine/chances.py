"""The chance of winning between deals, from the points that each side needs and who deals.

A solved form has a precomputed table. In other forms the sides are assumed to score
independently, each with the average distribution for its place at the table, and the chance is that
of reaching the target first.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import Form, solved_form
from pegboard.cribbage.engine.holdings import Array
from pegboard.cribbage.options import Rules

_NEGLIGIBLE = 1e-7

_Form = tuple[int, int, str]
"""A form of the game: its seats, its sides, and the name of its tables."""


def chance_before_deal(rules: Rules, needs: Sequence[Array], dealer: int, side: int) -> Array:
    """A side's winning chance, for any number of positions. Every need is at least 1."""
    sides = rules.sides
    in_turn = [needs[(dealer + 1 + step) % sides] for step in range(sides)]
    mine = (side - dealer - 1) % sides
    form = rules.seats, sides, tables.form_name(rules)
    if sides == 2:
        solved = solved_form(rules)
        table = tables.wins(solved) if solved else _chance_pone_out_first(form, rules.target)
        first = table[in_turn[0], in_turn[1]].astype(float)
        first = 1 - first if mine else first
    else:
        not_out = _chance_not_out(form, rules.target)
        steps = np.flatnonzero(np.diff(not_out[mine]).any(0))
        first = -np.diff(not_out[mine])[:, steps][in_turn[mine]]
        for other in {0, 1, 2} - {mine}:
            first *= not_out[other][:, steps][in_turn[other]]
        first = first.sum(-1)
    chance: Array = np.clip(1 - first if rules.lowball else first, 0, 1)
    return chance


@lru_cache(maxsize=4)
def _chance_pone_out_first(form: _Form, target: int) -> Array:
    pone, dealer = _chance_not_out(form, target)
    first: Array = -np.diff(pone) @ dealer[:, :-1].T
    return first


@lru_cache(maxsize=4)
def _chance_not_out(form: _Form, target: int) -> Array:
    """The chance that a side has not reached the target yet.

    Indexed by side (from the dealer's left), points needed, and number of scoring steps so far.
    """
    seats, sides, name = form
    play, hand, crib = tables.averages(name)
    places = range(seats)
    # Points in the play come in no fixed order, but later places tend to score them sooner.
    scoring_steps = [*((place, play[place]) for place in reversed(places)), *enumerate(hand)]
    scoring_steps.append((places[-1], crib))
    not_out = np.ones((sides, target + 1))
    not_out[:, 0] = 0
    history, deal = [not_out], 0
    while not_out[:, -1].prod() > _NEGLIGIBLE:
        for place, distribution in scoring_steps:
            side, not_out = (place + deal) % sides, not_out.copy()
            not_out[side] = np.convolve(not_out[side], distribution)[: target + 1]
            history.append(not_out)
        deal += 1
    return np.stack(history, -1)


def chances_after_show(
    form: Form, pone_needs: int, dealer_needs: int, shape: tuple[int, int]
) -> Array:
    """Pone's winning chance, by the points that pone and the dealer add.

    Pone counts first, and so wins if both reach the target.
    """
    chances = np.zeros(shape)
    # The deal alternates, so this deal's dealer is pone in the table.
    later = tables.wins(form)[dealer_needs:0:-1, pone_needs:0:-1].T[: shape[0], : shape[1]]
    np.subtract(1, later, out=chances[:pone_needs, :dealer_needs], dtype=float)
    chances[pone_needs:] = 1
    return chances


def chances_after_play(
    form: Form, pone_needs: int, dealer_needs: int, shows: Array, pegged: tuple[int, ...]
) -> Array:
    """Pone's winning chance, by pone's show and what pone and the dealer peg.

    The last two axes of `shows` weigh each pair of shows, pone's then the dealer's. The chance is
    multiplied by that weight, and is 0 where either player has pegged out.
    """
    *others, pones, dealers = shows.shape
    size = pones + pegged[0] - 1, dealers + pegged[1] - 1
    later = chances_after_show(form, pone_needs, dealer_needs, size).astype(np.float32)
    windows = sliding_window_view(later, pegged).reshape(pones, dealers, -1)
    chances: Array = (shows.reshape(-1, pones, dealers).swapaxes(0, 1) @ windows).swapaxes(0, 1)
    chances = chances.reshape(*others, pones, *pegged)
    chances[..., pone_needs:, :] = chances[..., dealer_needs:] = 0
    return chances
