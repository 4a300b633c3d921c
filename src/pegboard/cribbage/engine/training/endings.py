"""The ends of the play, where nothing is left to guess and the solver needs no table."""

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.holdings import COPIES, FOURS, LOWEST, STARTS, WITHOUT, Array, of_size


def played_out() -> Array:
    """By pile and holding of up to three: the best lead in points with the opponent out of cards.

    The opponent laid the last card, and so takes the go if the holder cannot follow it.
    """
    after, points, room, _ = tables.scoring()
    best = np.zeros((len(room), FOURS.start), np.int8)
    mine_last = np.zeros_like(best)
    mine_last[1:, 0] = 1
    for size in (1, 2, 3):
        for hand in range(STARTS[size], STARTS[size + 1]):
            ranks = np.flatnonzero(COPIES[hand])
            worth = points[:, ranks] + mine_last[after[:, ranks], WITHOUT[hand, ranks]]
            playing = np.where(after[:, ranks] >= 0, worth, 0).max(1)
            stuck = room < LOWEST[hand]
            mine_last[:, hand] = np.where(stuck, playing[0] + 1, playing)
            best[:, hand] = np.where(stuck, playing[0] - 1, playing)
    return best


def last_cards(alone: Array) -> Array:
    """By pile and the last ranks of both players: what the one whose turn it is gains, net."""
    after, points = (table[:, :13] for table in tables.scoring()[:2])
    singles = alone[:, of_size(1)]
    fits = after >= 0
    leading = points[:, :, None] - singles[after]
    # After a go the opponent plays on if able, and whoever laid the last card pegs for it.
    passed = np.where(fits[:, None, :], -leading.transpose(0, 2, 1), leading[0] - 1)
    return np.ascontiguousarray(np.where(fits[:, :, None], leading, passed), np.int8)
