"""Builds every table, in dependency order."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

import numpy as np

from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.forms import FIVE_CARD, SIX_CARD, SOLVED_FORMS, Form
from pegboard.cribbage.engine.holdings import HOLDING_RANKS, LENGTH, Array
from pegboard.cribbage.engine.keeps import likely_keeps
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.opponent import Opponent
from pegboard.cribbage.engine.plays import StoredPlays
from pegboard.cribbage.engine.policy import DEALER, PONE, Policy, pack
from pegboard.cribbage.engine.stances import LAST_HOLES, MIDGAME, Stance
from pegboard.cribbage.engine.training import equilibrium, simulation
from pegboard.cribbage.engine.training.best_plays import best_plays
from pegboard.cribbage.engine.training.piles import piles
from pegboard.cribbage.fast_scoring import rank_points
from pegboard.cribbage.options import Rules, read_options

SEED = 121
FORMS = ((2, 5), (2, 6), (2, 7), (3, 6), (4, 6))
"""Seats, and the option `cards`."""

TYPICAL_NEEDS = {SIX_CARD: ((12, 10), (5, 4), (2, 2)), FIVE_CARD: ((6, 5), (2, 2), (1, 1))}
"""For each of `LAST_HOLES`: what pone and the dealer need, which decides the cards they keep."""

Table = dict[str, Array]
Stage = Callable[[np.random.Generator], Table]


def _scoring(_: np.random.Generator) -> Table:
    show = [
        rank_points(tuple(ranks[:size]))
        for ranks, size in zip((HOLDING_RANKS + 1).tolist(), LENGTH.tolist(), strict=True)
    ]
    return {**piles()._asdict(), "show": np.array(show, np.uint8)}


def _averages(rng: np.random.Generator) -> Table:
    found = {}
    for (seats, cards), lowball in product(FORMS, (False, True)):
        rules = Rules.of(read_options({"cards": cards, "lowball": lowball}, seats), seats)
        for field, table in simulation.averages(rules, rng)._asdict().items():
            found[f"{tables.form_name(rules)}.{field}"] = table
    return found


def _midgame(form: Form, _: np.random.Generator) -> Table:
    return _plays(form, MIDGAME, tables.policy(form), tables.kept(form).kept)


def _last_holes(form: Form, stance: Stance, _: np.random.Generator) -> Table:
    """The stance's solution is not kept. It is the opponent against whom each holding is played."""
    scores = [form.rules.target - need for need in TYPICAL_NEEDS[form][LAST_HOLES.index(stance)]]
    seats = (Observation(form.rules, role, DEALER, scores, ()) for role in (PONE, DEALER))
    kept = np.array([likely_keeps(obs, MIDGAME) for obs in seats])
    return _plays(
        form, stance, Policy.of(equilibrium.last_holes_strategy(form, stance, kept)), kept
    )


def _plays(form: Form, stance: Stance, policy: Policy, kept: Array) -> Table:
    opponents = (Opponent.of(form, role, policy, kept[role]) for role in (DEALER, PONE))
    return StoredPlays.of(best_plays(opponents, stance))._asdict()


def _stages_of(form: Form) -> dict[str, Stage]:
    stages: dict[str, Stage] = {
        "kept": lambda rng: equilibrium.kept_hands(form, rng)._asdict(),
        "midgame-policy": lambda rng: pack(equilibrium.midgame_strategy(form, rng)),
        MIDGAME.name: partial(_midgame, form),
        "throws": lambda rng: simulation.throws(form, rng)._asdict(),
        "wins": lambda rng: {"wins": simulation.wins(form, rng).round(7).astype(np.float32)},
        **{stance.name: partial(_last_holes, form, stance) for stance in LAST_HOLES},
    }
    return {f"{form.name}/{name}": stage for name, stage in stages.items()}


STAGES: dict[str, Stage] = {
    "scoring": _scoring,
    "averages": _averages,
    **{name: stage for form in SOLVED_FORMS.values() for name, stage in _stages_of(form).items()},
}
"""Each is named as the file that it writes."""


def build(stages: Iterable[str]) -> None:
    """Write the tables of these stages. Each has its own seed, so one can be rebuilt alone."""
    for name in stages:
        table = STAGES[name](np.random.default_rng([SEED, *name.encode()]))
        (tables.FOLDER / name).parent.mkdir(exist_ok=True)
        np.savez_compressed(tables.FOLDER / name, allow_pickle=False, **table)
