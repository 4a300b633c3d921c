"""The shipped tables against figures published by players."""

import csv
from pathlib import Path

import numpy as np
import pytest

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.cribs import SCORES, crib_spread
from pegboard.cribbage.engine.holdings import ways
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.show import numbers, unseen

SCHELL = Path(__file__).parents[3] / "benchmarks/engine/schell.csv"


@pytest.mark.parametrize(("column", "other"), [("own_crib", PONE), ("opponents_crib", DEALER)])
def test_mean_cribs_are_close_to_schells(column, other):
    gaps = []
    for row in csv.DictReader(SCHELL.read_text().splitlines()[1:]):
        throw = numbers([row["ranks"][0] + "H", row["ranks"][1] + "S"])
        rest = unseen(throw)
        spread = crib_spread(throw[None], rest, rest, other)
        gaps.append(abs(spread[0].mean(0) @ np.arange(SCORES) - float(row[column])))
    assert len(gaps) == 91
    assert np.mean(gaps) < 0.2


def test_pone_pegs_about_two_and_the_dealer_about_three_and_a_half_with_heels():
    likelihood = tables.discards().kept[PONE] * ways(4, np.full(13, 4))
    spread = np.average(tables.pegging().spread[PONE], 0, likelihood)
    pone, dealer = (each @ np.arange(len(each)) for each in (spread.sum(1), spread.sum(0)))
    assert (pone, dealer + 2 / 13) == pytest.approx((2.0, 3.5), abs=0.3)
