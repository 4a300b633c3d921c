"""How each holding pegs, when it is played as well as it can be for each of a stance's aims."""

from collections.abc import Iterable, Iterator

import numpy as np

from pegboard.cribbage.engine.holdings import COPIES, Array
from pegboard.cribbage.engine.observation import PlayHistory
from pegboard.cribbage.engine.opponent import Opponent, infer_hands
from pegboard.cribbage.engine.pegging import FULL_SEARCH
from pegboard.cribbage.engine.plays import PLAY_TOTALS, Plays
from pegboard.cribbage.engine.policy import DEALER, PONE
from pegboard.cribbage.engine.rollout import Pegged, roll_out
from pegboard.cribbage.engine.search import Root, Search
from pegboard.cribbage.engine.stances import Stance

_FOR_POINTS = 0.03
"""What a point is worth beside a race, so that the cards are still played well once it is over."""


def totals_and_race(
    scores: Iterable[Pegged], weights: Array, shape: tuple[int, int]
) -> tuple[Array, Array]:
    """The joint distribution of both totals, and the chance that pone reaches each one first."""
    totals = np.zeros((2, len(weights)), np.intp)
    crossings = np.zeros((shape[0] + 1) * (shape[1] + 1))
    for seat, points in scores:
        before = totals[PONE] + 1
        for role in (PONE, DEALER):
            totals[role] = np.minimum(totals[role] + points * (seat == role), shape[role] - 1)
        # Mark the range of totals that pone has just passed. The cumulative sums below fill it in,
        # for every total that the dealer has not reached yet.
        for edge, sign in ((before, 1), (totals[PONE] + 1, -1)):
            at = edge * (shape[1] + 1) + totals[DEALER] + 1
            crossings += sign * np.bincount(at, weights, len(crossings))
    distribution = np.bincount(
        totals[PONE] * shape[1] + totals[DEALER], weights, shape[0] * shape[1]
    )
    race = crossings.reshape(shape[0] + 1, -1).cumsum(0).cumsum(1)
    return distribution.reshape(shape), race.clip(0, 1)


def best_plays(opponents: Iterable[Opponent], stance: Stance) -> Plays:
    """By role, aim and holding. `opponents` are pone's, then the dealer's."""
    by_role = []
    for opponent in opponents:
        hands = range(opponent.form.hands.start, opponent.form.hands.stop)
        by_role.append([list(_best_plays(opponent, hand, stance)) for hand in hands])
    return Plays(*np.array(by_role).transpose(3, 0, 2, 1, 4, 5))


def _best_plays(opponent: Opponent, hand: int, stance: Stance) -> Iterator[Plays]:
    role, nothing_laid = 1 - opponent.role, PlayHistory([], 0, [0, 0])
    hypotheses = infer_hands(opponent, nothing_laid, opponent.role, 4 - COPIES[hand], FULL_SEARCH)
    search = Search(Root(hand, my_turn=role == PONE), opponent, hypotheses)
    hands = np.full((2, len(search.weight)), hand)
    hands[opponent.role] = hypotheses.hand[search.hypothesis]
    ranks = map(search.rank_played, range(search.cards))
    empty, one_count = np.zeros_like(hands[0]), opponent.form.one_count
    play = np.array(
        list(roll_out(hands, empty, DEALER, lambda *_: next(ranks), one_count=one_count))
    )
    seats, points = play.astype(np.int8).swapaxes(0, 1)
    pone, dealer = ((points * (seats == each)).cumsum(0, np.int8) for each in (PONE, DEALER))
    net = np.array(stance.worth) * (1, -1) @ [pone[-1], dealer[-1]] / max(stance.worth)
    for pones_aim, dealers_aim in stance.aims:
        # Whoever reaches their aim first spends more steps at or beyond it.
        first = np.sign((pone >= pones_aim).sum(0) - (dealer >= dealers_aim).sum(0))
        weights = search.best_play((first + _FOR_POINTS * net) * (1 if role == PONE else -1))
        rows = np.flatnonzero(weights)
        scores = map(Pegged, seats[:, rows], points[:, rows])
        spread, race = totals_and_race(scores, weights[rows], PLAY_TOTALS)
        pone_reaches = spread[::-1].cumsum(0)[::-1]
        dealer_falls_short = pone_reaches.cumsum(1) - pone_reaches
        yield Plays(spread, race[:-1, :-1] - dealer_falls_short)
