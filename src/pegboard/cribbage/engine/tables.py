"""The precomputed tables, each loaded on first use. ``scripts/build_tables`` writes them."""

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from pegboard.cribbage.engine.forms import Form
from pegboard.cribbage.engine.holdings import Array
from pegboard.cribbage.engine.plays import StoredPlays
from pegboard.cribbage.engine.policy import Policy
from pegboard.cribbage.engine.stances import Stance
from pegboard.cribbage.options import Rules

FOLDER: Final = Path(__file__).with_name("data")


class Scoring(NamedTuple):
    """Scores by rank. A pile's number encodes its count and the last cards that can still score."""

    after: Array
    """By pile and rank: the next pile; 0, the empty one, after a 31; -1 if the card won't fit."""
    points: Array
    """By pile and rank."""
    room: Array
    """By pile: 31 less the count."""
    show: Array
    """By holding: its fifteens, pairs and runs."""

    @property
    def over(self) -> int:
        """The pile once five-card's one count has ended. Every card fits it, and none scores."""
        return len(self.room) - 1


class KeptHands(NamedTuple):
    """What good players keep. `kept` has, by role, a weight per way to draw each holding."""

    kept: Array
    flushes: Array
    """The share of kept hands that are of one suit."""


class Throws(NamedTuple):
    """What good players give to the crib, by role and holding of two."""

    weights: Array
    """A weight per way to draw the holding."""
    cribs: Array
    """The crib's mean points."""
    removal: Array
    """By role, rank and holding: the log of the weight's factor when a card of that rank is seen
    elsewhere. A throw is less likely without the cards that are usually kept with it.
    """

    def given(self, role: int, seen: Array) -> Array:
        """The weights, given the number of cards of each rank that the thrower cannot hold."""
        weights: Array = self.weights[role] * np.exp(seen @ self.removal[role])
        return weights


class Averages(NamedTuple):
    """Distributions of points in one form, by place at the table. The dealer's place is last."""

    play: Array
    """The chance of each total, heels included."""
    hand: Array
    crib: Array


def _read(name: str) -> dict[str, Array]:
    with np.load(FOLDER / f"{name}.npz") as file:
        return dict(file)


@cache
def scoring() -> Scoring:
    stored = Scoring(**_read("scoring"))
    # Widened once here, because NumPy would convert a narrower index array on every use.
    after, room, show = (
        table.astype(np.intp) for table in (stored.after, stored.room, stored.show)
    )
    return Scoring(after, stored.points.astype(np.int16), room, show)


@cache
def policy(form: Form) -> Policy:
    return Policy.unpack(_read(f"{form.name}/midgame-policy"))


@cache
def pegging(form: Form, stance: Stance) -> StoredPlays:
    return StoredPlays(**_read(f"{form.name}/{stance.name}"))


@cache
def kept(form: Form) -> KeptHands:
    return KeptHands(**_read(f"{form.name}/kept"))


@cache
def throws(form: Form) -> Throws:
    return Throws(**_read(f"{form.name}/throws"))


@cache
def wins(form: Form) -> Array:
    """Pone's winning chance before a deal, by the points that pone and the dealer need."""
    return _read(f"{form.name}/wins")["wins"]


def form_name(rules: Rules) -> str:
    return f"{rules.seats}x{rules.cards}{'-lowball' if rules.lowball else ''}"


def averages(name: str) -> Averages:
    return Averages(*(_averages()[f"{name}.{field}"] for field in Averages._fields))


@cache
def _averages() -> dict[str, Array]:
    return _read("averages")
