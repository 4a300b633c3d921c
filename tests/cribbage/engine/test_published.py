"""Compares the shipped tables with figures that players have published."""

import csv
from pathlib import Path

import numpy as np
import pytest

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.cribs import SCORE_RANGE, crib_distribution
from pegboard.cribbage.engine.deck import card_indices, unseen
from pegboard.cribbage.engine.forms import SIX_CARD
from pegboard.cribbage.engine.holdings import ways_to_draw
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.stances import MIDGAME

SCHELL = Path(__file__).parents[3] / "benchmarks/engine/schell.csv"


@pytest.mark.parametrize(("column", "other"), [("own_crib", PONE), ("opponents_crib", DEALER)])
def test_mean_cribs_are_close_to_schells(column, other):
    gaps = []
    for row in csv.DictReader(SCHELL.read_text().splitlines()[1:]):
        throw = card_indices([row["ranks"][0] + "H", row["ranks"][1] + "S"])
        rest = unseen(throw)
        distribution = crib_distribution(SIX_CARD, throw[None], rest, rest, other)
        gaps.append(abs(distribution[0].mean(0) @ np.arange(SCORE_RANGE) - float(row[column])))
    assert len(gaps) == 91
    assert np.mean(gaps) < 0.2


def test_pone_pegs_about_two_and_the_dealer_about_three_and_a_half_with_heels():
    likelihood = tables.kept(SIX_CARD).kept[PONE] * ways_to_draw(4, np.full(13, 4))
    distribution = np.average(tables.pegging(SIX_CARD, MIDGAME).take(PONE, 0).spread, 0, likelihood)
    pone, dealer = (
        each @ np.arange(len(each)) for each in (distribution.sum(1), distribution.sum(0))
    )
    assert (pone, dealer + 2 / 13) == pytest.approx((2.0, 3.5), abs=0.3)
