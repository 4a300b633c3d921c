"""Whether to play on or play off: what a trade of points in the play would do to my chances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from pegboard.cribbage.cards import Card
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.advice import advise_decision
from pegboard.cribbage.engine.forms import SIX_CARD
from pegboard.cribbage.engine.observation import STANDARD, Observation
from pegboard.language import N_, Message

PLAY_ON: Final = Message(N_("Play on: take points, even if you give as many back."))
PLAY_OFF: Final = Message(N_("Play off: give nothing away, even if you peg less."))
PLAY_FOR_POINTS: Final = Message(N_("Play for points: yours and theirs count about the same here."))
LAST_HOLE: Final = Message(N_("The next point pegged may end the game."))

_TRADE = 2
"""A fifteen or a pair."""
_NOTICEABLE_SHARE = 0.1
"""A trade matters if it changes my chances by this share of what its points alone would."""
_NEGLIGIBLE = 0.001


def plan(obs: Observation, playable: Sequence[Card] = ()) -> Message | None:
    """None in lowball and with three sides, where players do not think in these terms."""
    if obs.rules.lowball or obs.rules.sides > 2:
        return None
    trade = min(_TRADE, min(obs.needs) - 1)
    if not trade:
        return LAST_HOLE

    dealt = obs.as_dealt.scores if obs.is_solved else None

    def worth(mine: int, theirs: int) -> float:
        scores = list(obs.scores)
        scores[obs.side] += mine
        scores[1 - obs.side] += theirs
        imagined = replace(obs, scores=scores, scores_as_dealt=dealt)
        return max(each.worth for each in advise_decision(imagined, playable))

    now = worth(0, 0)
    change = worth(trade, trade) - now
    if abs(change) < max(_NEGLIGIBLE, _NOTICEABLE_SHARE * (worth(trade, 0) - now)):
        return PLAY_FOR_POINTS
    return PLAY_ON if change > 0 else PLAY_OFF


def par_holes() -> list[int]:
    """The level scores at which one more point each does most for the player about to deal.

    A dealer who is short of such a hole should play on to reach it, and pone should play off.
    """
    needs = STANDARD.target - np.arange(STANDARD.target)
    gain = np.gradient(1 - tables.wins(SIX_CARD)[needs, needs].astype(float))
    peaks = np.flatnonzero((gain[1:-1] > gain[:-2]) & (gain[1:-1] >= gain[2:])) + 1
    return [int(hole) for hole in peaks if gain[hole] > 0]
