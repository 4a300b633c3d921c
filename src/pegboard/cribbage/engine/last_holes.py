"""What the board makes of a point in the play, and so which stance the players take."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from pegboard.cribbage.engine.chances import chance_before_deal
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD
from pegboard.cribbage.engine.holdings import Array
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.stakes import Outcomes, outcomes, race_to_skunk
from pegboard.cribbage.engine.stances import BOTH_PEG, DEALER_PEGS, MIDGAME, PONE_PEGS, Stance

NEAR_A_LINE: Final = {SIX_CARD: 25, FIVE_CARD: 15}
"""The most that a player is likely to score in one deal."""
_PEGGING_OUT: Final = 3
_ONE_SIDED: Final = 2
"""One player's points matter more when they are worth this many of the other's."""

_STEPS = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]])


def is_near_a_line(obs: Observation) -> bool:
    """Whether this deal may take someone to the target, or over a skunk line that counts."""
    near = NEAR_A_LINE[obs.form]
    races = (race_to_skunk(obs, loser) for loser in (0, 1) if obs.rules.for_game_points)
    # A skunk line is no matter while the other player is far from the target.
    return min(obs.needs) <= near or any(
        n and min(n) <= near and max(n) <= 1.5 * near for n in races
    )


def gain_from_a_point(obs: Observation, *, with_skunks: bool) -> Outcomes:
    """By seat: how my chances change with a point that goes my way, whether won or saved."""

    def nearby(needs: Sequence[int]) -> Array:
        moved = (np.array(needs)[:, None] + _STEPS).clip(1, obs.rules.target)
        return chance_before_deal(obs.rules, list(moved), obs.dealer, obs.side)

    my_way = np.where(np.arange(2) == obs.seat, 1, -1)
    chances = outcomes(obs, nearby, with_skunks=with_skunks)
    return chances.map(lambda each: (each[::2] - each[1::2]) / 2 * my_way)


def stance_for(obs: Observation) -> Stance:
    """The stance for a deal that begins at these scores."""
    if not is_near_a_line(obs):
        return MIDGAME
    if max(obs.needs) <= _PEGGING_OUT:
        return BOTH_PEG
    by_seat = gain_from_a_point(obs, with_skunks=obs.rules.for_game_points).worth(obs.rules)
    pone, dealer = by_seat[1 - obs.dealer], by_seat[obs.dealer]
    if pone > _ONE_SIDED * dealer:
        return PONE_PEGS
    return DEALER_PEGS if dealer > _ONE_SIDED * pone else MIDGAME
