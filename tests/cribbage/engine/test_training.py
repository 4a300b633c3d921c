"""CFR+ and the tables built from play, on games small enough to check by hand or by minimax."""

import numpy as np
import pytest

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD
from pegboard.cribbage.engine.holdings import SIZES
from pegboard.cribbage.engine.rollout import Pegged
from pegboard.cribbage.engine.training.best_plays import totals_and_race
from pegboard.cribbage.engine.training.cfr import CfrSolver
from tests.support.cribbage import at_first_lead
from tests.support.pegging import PONE, after_playing, holding_of


def minimax(state, worth):
    if not state.to_act:
        return 0
    (seat,) = state.to_act
    successors = (after_playing(state, seat, action[-2:], worth) for action in state.legal(seat))
    return (max if seat == PONE else min)(
        gain + minimax(after, worth) for after, gain in successors
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "pone", "dealer", "worth"),
    [
        (SIX_CARD, "AH 4D 6S TS", "2H 5D 5S JS", (1, 1)),
        (FIVE_CARD, "4D 6S TS", "5D 5S JS", (4, 1)),
    ],
)
def test_with_the_hands_known_the_solver_finds_the_minimax_value(form, pone, dealer, worth):
    hands = [holding_of(hand.split()) - form.hands.start for hand in (pone, dealer)]
    solver = CfrSolver(form, np.eye(SIZES[form.kept])[hands], worth)
    for _ in range(12):
        values = solver.iterate()
    value = minimax(at_first_lead(dealer, pone, "KC", cards=form.dealt).state, worth)
    assert values[(0, 1), hands] == pytest.approx([value, -value])


@pytest.mark.slow
def test_a_perfect_opponent_gains_little_on_the_shipped_policy():
    """Six-card's best response takes a minute, so benchmarks/engine/exploitability.py has it."""
    form = FIVE_CARD
    solver, shipped = CfrSolver(form, tables.kept(form).kept), tables.policy(form).strategy()
    assert 0 < np.mean([solver.respond(shipped, role)[0] for role in (0, 1)]) < 0.04


def test_the_tables_are_small():
    assert sum(path.stat().st_size for path in tables.FOLDER.rglob("*.npz")) < 12_000_000


def test_a_race_is_won_by_whoever_gets_there_first():
    spread, race = totals_and_race([Pegged(1, 1), Pegged(0, 2), Pegged(1, 2)], np.ones(1), (4, 5))
    assert spread[2, 3] == spread.sum() == 1
    assert race[1:4, 1:4].tolist() == [[0, 1, 1], [0, 1, 1], [0, 0, 0]]
