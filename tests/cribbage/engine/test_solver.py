"""CFR+ and the tables built from play, on games small enough to check by hand or by minimax."""

import numpy as np
import pytest

from pegboard.cribbage.engine.holdings import FOURS, SIZES
from pegboard.cribbage.engine.playout import Pegged
from pegboard.cribbage.engine.training.outcomes import spread_and_race
from pegboard.cribbage.engine.training.solver import Solver
from tests.support.cribbage import ready
from tests.support.pegging import PONE, after, held


def minimax(state):
    if not state.to_act:
        return 0
    (seat,) = state.to_act
    sequels = (after(state, seat, action[-2:]) for action in state.legal(seat))
    return (max if seat == PONE else min)(gain + minimax(sequel) for sequel, gain in sequels)


def test_with_the_hands_known_the_solver_finds_the_minimax_value():
    pone, dealer = "AH 4D 6S TS", "2H 5D 5S JS"
    hands = [held(hand.split()) - FOURS.start for hand in (pone, dealer)]
    solver = Solver(np.eye(SIZES[4])[hands])
    for _ in range(12):
        worth = solver.iterate()
    value = minimax(ready(dealer, pone, "KC").state)
    assert worth[(0, 1), hands] == pytest.approx([value, -value])


def test_a_race_is_won_by_whoever_gets_there_first():
    spread, race = spread_and_race([Pegged(1, 1), Pegged(0, 2), Pegged(1, 2)], np.ones(1), (4, 5))
    assert spread[2, 3] == spread.sum() == 1
    assert race[1:4, 1:4].tolist() == [[0, 1, 1], [0, 1, 1], [0, 0, 0]]
