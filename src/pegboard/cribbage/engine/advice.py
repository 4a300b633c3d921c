"""The value of every legal action, from one seat's view."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from pegboard.cribbage.baselines import correct_claim
from pegboard.cribbage.cards import in_order
from pegboard.cribbage.engine import tables
from pegboard.cribbage.engine.deck import RANK_OF, card_indices, discard_options
from pegboard.cribbage.engine.discarding import evaluate_discards
from pegboard.cribbage.engine.estimating import estimate_cards, estimate_claims, estimate_discards
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.rollout import Pegged
from pegboard.cribbage.engine.safe_play import safe_values
from pegboard.cribbage.engine.stakes import Outcomes, best_for_stakes
from pegboard.cribbage.views import ScoredView, View
from pegboard.game import Advice, Json


def advise(view: Json, legal: Sequence[str]) -> list[Advice]:
    """Every legal action, ranked as `game.best_first` does it.

    `points` is the side's net gain, negated in lowball so that more is always better.

    A discard's figures are `hand`, `crib` (its mean size), `own_crib` and `pegging` (net). A card's
    are `now`; `pegged` (including `now`) and `conceded` to the end of the play; their difference,
    `pegging`; and `pegs_out`, true if it wins at once. A claim's or muggins call's are `pegged`,
    `conceded` and `right`. With two sides, each also has `skunk`, `skunked` and `game_points`.
    """
    if not legal:
        return []
    cribbage_view = cast(View, view)
    obs = Observation.of(cribbage_view)
    if cribbage_view["claim"]:
        return best_for_stakes(_advise_claims(obs, cribbage_view["claim"], legal))
    return advise_decision(obs, [action.removeprefix("play ") for action in legal])


def advise_decision(obs: Observation, playable: Sequence[str]) -> list[Advice]:
    """As `advise`, for the discards until there is a starter, and then for the playable cards."""
    if obs.starter is None:
        return best_for_stakes(advise_discards(obs))
    cards = advise_cards(obs, playable)
    if any(card.figures["pegs_out"] for card in cards):
        # A card that wins now comes first, whatever the others would score later.
        return sorted(cards, key=lambda card: not card.figures["pegs_out"])
    return best_for_stakes(cards)


def _ranked(
    obs: Observation,
    choices: Sequence[tuple[str, float, Json]],
    chances: Outcomes,
    *,
    exact: bool,
    with_skunks: bool = True,
) -> list[Advice]:
    """Give each action, with its points and figures, its chances. Sort by worth, then points."""
    chances = chances.rounded()
    columns = np.column_stack([*chances, chances.game_points, chances.bonus(obs.rules)]).tolist()
    advice = []
    for (action, points, figures), row in zip(choices, columns, strict=True):
        win, skunk, skunked, game_points, bonus = row
        if with_skunks and obs.rules.sides == 2:
            figures |= {"skunk": skunk, "skunked": skunked, "game_points": game_points}
        advice.append(Advice(action, win, points, figures, exact, bonus=bonus))
    return sorted(advice, key=lambda each: (-each.worth, -round(each.points, 9)))


def advise_discards(obs: Observation, *, with_skunks: bool = True) -> list[Advice]:
    rules = obs.rules
    if exact := obs.is_solved:
        values = evaluate_discards(obs, with_skunks=with_skunks)
        chances, columns = values.outcomes, (values.hand, values.crib, values.pegging)
    else:
        chances, pegged, conceded, hands, cribs, *_ = estimate_discards(obs)
        columns = hands, cribs, pegged - conceded
    crib_share = 1 if obs.owns_crib else -1 / (rules.sides - 1)
    throws = discard_options(rules.dealt, rules.discards)[1].tolist()
    choices = [
        (
            "discard " + " ".join(in_order([obs.hand[index] for index in throw])),
            (hand + crib * crib_share + pegging) * (-1 if rules.lowball else 1),
            {"hand": hand, "crib": crib, "own_crib": obs.owns_crib, "pegging": pegging},
        )
        for throw, (hand, crib, pegging) in zip(
            throws, np.column_stack(columns).tolist(), strict=True
        )
    ]
    return _ranked(obs, choices, chances, exact=exact, with_skunks=with_skunks)


def advise_cards(obs: Observation, cards: Sequence[str]) -> list[Advice]:
    rows = ranks = RANK_OF[card_indices(cards)]
    if exact := obs.is_solved:
        chances, *points = safe_values(obs)
    else:
        distinct, rows = np.unique(ranks, return_inverse=True)
        chances, *points = estimate_cards(obs, distinct)[:3]
    at_once = tables.scoring().points[obs.history.pile, ranks].tolist()
    needed = obs.needs[obs.side]
    choices = [
        (
            f"play {card}",
            (pegged - conceded) * (-1 if obs.rules.lowball else 1),
            {
                "now": now,
                "pegged": pegged,
                "conceded": conceded,
                "pegging": pegged - conceded,
                "pegs_out": now >= needed and not obs.rules.lowball,
            },
        )
        for card, now, (pegged, conceded) in zip(
            cards, at_once, np.column_stack(points)[rows].tolist(), strict=True
        )
    ]
    return _ranked(obs, choices, chances.map(lambda each: each[rows]), exact=exact)


def _advise_claims(obs: Observation, claim: ScoredView, legal: Sequence[str]) -> list[Advice]:
    """Advice on a claim or a muggins call. The opponent is assumed to call any missed points."""
    right = int(correct_claim(claim).split()[1])
    legal = sorted(legal, key=lambda action: abs(int(action.split()[1]) - right))
    amounts = np.array([int(action.split()[1]) for action in legal])
    pegged, conceded = np.minimum(amounts, right), np.zeros_like(amounts)
    if claim["claimed"] is not None:
        pegged = np.where(amounts == right, right, 0)
    elif obs.rules.counting == "muggins":
        conceded = abs(amounts - right)
    gains = Pegged(obs.seat, pegged[:, None]), Pegged(obs.seat + 1, conceded[:, None])
    # An estimate must never make a wrong count look better than the right one.
    win, skunk, skunked = estimate_claims(obs, claim, gains)
    chances = Outcomes(win.clip(max=win[0]), skunk.clip(max=skunk[0]), skunked.clip(min=skunked[0]))
    choices = [
        (action, gained - lost, {"pegged": gained, "conceded": lost, "right": right})
        for action, gained, lost in zip(legal, pegged.tolist(), conceded.tolist(), strict=True)
    ]
    return _ranked(obs, choices, chances, exact=False)
