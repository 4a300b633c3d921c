"""Exact values for the ends of the play, where hidden cards no longer affect any choice."""

from typing import NamedTuple

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import (
    COPIES,
    FOUR_CARDS,
    LOWEST,
    REMOVE_RANK,
    STARTS,
    Array,
    of_size,
)


class Endgames(NamedTuple):
    """Each table starts with the role of the player to move, and gives that player's net gain."""

    after: Array
    """As `Scoring.after`, but a 31 leads to `restart`."""
    restart: int
    """The pile that follows a go or a 31."""
    solo: Array
    """By pile and holding of up to three, once the opponent has no cards."""
    last_cards: Array
    """By pile and each player's last rank."""


def endgames(form: Form, worth: tuple[int, int]) -> Endgames:
    """`worth` is what a point counts for, by the role of the player who pegs it."""
    scoring = tables.scoring()
    restart = scoring.over if form.one_count else 0
    after = np.where(scoring.after == 0, restart, scoring.after).astype(np.int32)
    solo = np.array([_solo(after, restart, *each) for each in (worth, worth[::-1])])
    return Endgames(after, restart, solo, _last_cards(after, restart, np.array(worth), solo))


def _solo(after: Array, restart: int, mine: int, theirs: int) -> Array:
    """The opponent laid the last card, and so takes the go if the holder cannot follow it."""
    _, points, room, _ = tables.scoring()
    best = np.zeros((len(room), FOUR_CARDS.start), np.int8)
    mine_last = np.zeros_like(best)
    mine_last[room < 31, 0] = mine
    for hand in range(STARTS[1], STARTS[4]):
        ranks = np.flatnonzero(COPIES[hand])
        value = mine * points[:, ranks] + mine_last[after[:, ranks], REMOVE_RANK[hand, ranks]]
        playing = np.where(after[:, ranks] >= 0, value, 0).max(1)
        stuck = room < LOWEST[hand]
        mine_last[:, hand] = np.where(stuck, playing[restart] + mine, playing)
        best[:, hand] = np.where(stuck, playing[restart] - theirs, playing)
    return best


def _last_cards(after: Array, restart: int, worth: Array, solo: Array) -> Array:
    after, points = after[:, :13], tables.scoring().points[:, :13]
    fits = after >= 0
    leading = [worth[me] * points[:, :, None] - solo[1 - me, :, of_size(1)][after] for me in (0, 1)]
    values = []
    for me in (0, 1):
        # After a go the opponent plays on if able, and whoever laid the last card pegs for it.
        theirs, go = -leading[1 - me].transpose(0, 2, 1), leading[me][restart] - worth[1 - me]
        values.append(np.where(fits[:, :, None], leading[me], np.where(fits[:, None], theirs, go)))
    return np.ascontiguousarray(values, np.int8)
