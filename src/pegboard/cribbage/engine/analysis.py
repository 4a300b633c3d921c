"""The engine's public functions that need no game in progress."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from pegboard.cribbage.cards import Card, Cards, in_order
from pegboard.cribbage.engine.chances import chance_before_deal
from pegboard.cribbage.engine.cribs import SCORE_RANGE
from pegboard.cribbage.engine.deck import CARD_INDEX, discard_options
from pegboard.cribbage.engine.discarding import DiscardValues, evaluate_discards
from pegboard.cribbage.engine.estimating import estimate_discards
from pegboard.cribbage.engine.holdings import Array
from pegboard.cribbage.engine.observation import Observation
from pegboard.cribbage.engine.stakes import best_for_stakes
from pegboard.cribbage.options import Options, Rules, Stakes, check_scores, rules_for_two
from pegboard.game import InvalidError, Json

_NEGLIGIBLE = 1e-12


class Discard(NamedTuple):
    """One way to discard in a game for two. Points are means."""

    discard: Cards
    keep: Cards
    hand: float
    crib: float
    """The crib's points, whoever owns it."""
    pegging: float
    """Points pegged less points conceded."""
    points: float
    """Hand, plus or minus crib, plus pegging."""
    win: float
    spread: dict[int, float]
    """The chance of each total of hand plus or minus crib, lowest first."""
    decided: bool = False
    """Whether the game is as good as decided with this discard, as it is with the best one."""
    skunk: float = 0.0
    skunked: float = 0.0
    game_points: float = 0.0
    """Mine less theirs."""
    bonus: float = 0.0
    """As in `Advice`."""

    @property
    def worth(self) -> float:
        return self.win + self.bonus


def analyse_discards(
    cards: Sequence[Card], *, dealer: bool, scores: tuple[int, int] = (0, 0), stakes: Stakes = "win"
) -> list[Discard]:
    """Every discard from five, six or seven cards, best first. `scores` is mine, then theirs.

    >>> best = analyse_discards(["5H", "5D", "JS", "QC", "2C", "9D"], dealer=False)[0]
    >>> best.discard, round(best.hand, 2)
    (('2C', '9D'), 12.7)
    """
    obs = before_discarding(cards, dealer, scores, stakes)
    sign = 1 if dealer else -1
    if obs.is_solved:
        values = evaluate_discards(obs)
        chances, hands, cribs, pegging = values.outcomes, values.hand, values.crib, values.pegging
        spreads = _distributions(values, sign)
    else:
        chances, pegged, conceded, hands, cribs, *sampled = estimate_discards(obs)
        pegging = pegged - conceded
        spreads = [_shares(totals) for totals in sampled[0] + sign * sampled[1]]
    chances = chances.rounded()
    columns = {
        "hand": hands,
        "crib": cribs,
        "pegging": pegging,
        "points": hands + sign * cribs + pegging,
        "game_points": chances.game_points,
        "bonus": chances.bonus(obs.rules),
        **chances._asdict(),
    }
    keeps, throws = (
        [tuple([obs.hand[index] for index in indices]) for indices in each.tolist()]
        for each in discard_options(len(cards), 2)
    )
    rows = np.column_stack(list(columns.values())).tolist()
    return best_for_stakes(
        Discard(throw, keep, spread=spread, **dict(zip(columns, row, strict=True)))
        for throw, keep, spread, row in zip(throws, keeps, spreads, rows, strict=True)
    )


def before_discarding(
    cards: Sequence[Card], dealer: bool, scores: tuple[int, int], stakes: Stakes
) -> Observation:
    """What seat 0 knows, in the game for two in which this many cards are dealt."""
    rules = rules_for_two(len(cards), stakes)
    if len(set(cards)) != len(cards) or not set(cards) <= CARD_INDEX.keys():
        raise InvalidError("Give the cards that you were dealt, each once and with its suit.")
    check_scores(scores, rules)
    return Observation(rules, 0, 0 if dealer else 1, scores, in_order(cards))


def _shares(totals: Array) -> dict[int, float]:
    distinct, counts = np.unique(totals, return_counts=True)
    return dict(zip(distinct.tolist(), (counts / len(totals)).tolist(), strict=True))


def _distributions(values: DiscardValues, sign: int) -> list[dict[int, float]]:
    (choices, starters), totals = values.hands.shape, np.arange(-SCORE_RANGE, 2 * SCORE_RANGE)
    rows = np.arange(choices)[:, None] * len(totals) + SCORE_RANGE + values.hands
    indices = rows[..., None] + sign * np.arange(SCORE_RANGE)
    sums = np.bincount(indices.ravel(), values.cribs.ravel(), choices * len(totals))
    sums = sums.reshape(choices, -1) / starters
    return [
        dict(zip(totals[possible].tolist(), row[possible].tolist(), strict=True))
        for row, possible in zip(sums, sums > _NEGLIGIBLE, strict=True)
    ]


def winning_chances(options: Json, seats: int, scores: Sequence[int], dealer: int) -> list[float]:
    """Each side's chance before the cards of a deal are dealt, in any form of the game.

    Scores are below the target. In lowball for three, two sides win, so the chances add up to 2.

    >>> from pegboard.cribbage.options import read_options
    >>> pone, dealer = winning_chances(read_options({}, 2), 2, [120, 120], dealer=1)
    >>> dealer > pone
    True
    """
    rules = Rules.of(cast(Options, options), seats)
    needs: list[Array] = [np.array(rules.target - score) for score in scores]
    return [float(chance_before_deal(rules, needs, dealer, side)) for side in range(rules.sides)]
