"""Winning chances for three or more players, or in a game to a target.

This is an estimate. It supposes that every later attempt is played for the highest mean, which
makes the players' totals independent. A long way from the end it takes them as normal curves.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, count, pairwise, repeat
from math import erfc, prod, sqrt
from operator import mul
from typing import Final, NamedTuple

from pegboard.top3.solver.plan import SCORES, best_spread
from pegboard.top3.standing import Standing

_FEW_ATTEMPTS: Final = 12
_NEAR_TARGET: Final = 45
_NEGLIGIBLE: Final = 1e-5
_BANDS: Final = 48

# A tie is split evenly by giving each tied player a random fraction on top. Four Gauss–Legendre
# points integrate over that fraction exactly, for up to seven rivals.
_TIE_BREAKS: Final = [
    ((1 + side * sqrt(3 / 7 + far * 2 / 7 * sqrt(6 / 5))) / 2, (18 - far * sqrt(30)) / 72)
    for far in (-1, 1)
    for side in (-1, 1)
]


class _Finish(NamedTuple):
    """A player's chances at each mark on which the game could be won."""

    on: Sequence[float]
    below: Sequence[float]


_Forecast = Callable[[int, bool], _Finish]
"""A finish from a player's total, and from whether they have played in this round."""


def stakes(standing: Standing) -> dict[int, tuple[float, ...]]:
    """Every seat's chance of winning, for each score of the attempt that is due."""
    forecast, turn = _forecast(standing), standing.turn
    mine = {score: forecast(standing.scores[turn] + score, True) for score in SCORES}
    rivals = {
        seat: forecast(total, standing.has_played_this_round(seat))
        for seat, total in enumerate(standing.scores)
        if seat != turn
    }
    beaten = {seat: _beaten(finish) for seat, finish in rivals.items()}

    columns = []
    for seat in range(len(standing.scores)):
        clear, level = _beat_all(each for other, each in beaten.items() if other != seat)
        if seat == turn:
            columns.append([_dot(me.on, clear) for me in mine.values()])
        else:
            clear, level = (list(map(mul, rivals[seat].on, each)) for each in (clear, level))
            columns.append([_dot(me.below, clear) + _dot(me.on, level) for me in mine.values()])
    return {
        score: tuple(win / sum(wins) for win in wins)
        for score, wins in zip(SCORES, zip(*columns, strict=True), strict=True)
    }


def _beaten(finish: _Finish) -> list[list[float]]:
    """For each tie-break and mark, the chance that this player is beaten from there."""
    return [
        [below + fraction * on for on, below in zip(*finish, strict=True)]
        for fraction, _ in _TIE_BREAKS
    ]


def _beat_all(rivals: Iterable[list[list[float]]]) -> tuple[Iterable[float], Iterable[float]]:
    """The chance at each mark of beating these rivals; and of also winning one more tie."""
    by_break = [list(map(prod, zip(*each, strict=True))) for each in zip(*rivals, strict=True)]
    if not by_break:
        return repeat(1.0), repeat(0.5)
    marks = list(zip(*by_break, strict=True))
    clear = [weight for _, weight in _TIE_BREAKS]
    level = [weight * fraction for fraction, weight in _TIE_BREAKS]
    return [_dot(mark, clear) for mark in marks], [_dot(mark, level) for mark in marks]


def _dot(these: Iterable[float], those: Iterable[float]) -> float:
    total: float = sum(map(mul, these, those))
    return total


def _forecast(standing: Standing) -> _Forecast:
    options, leader = standing.options, max(standing.scores)
    if options.target is None:
        rounds = options.attempts - standing.round + 1
        if rounds <= _FEW_ATTEMPTS:
            return _by_totals(leader, rounds, options.joker)
        return _by_curves(leader, rounds, options.joker)
    if options.target - leader <= _NEAR_TARGET:
        return _by_race(leader, options.target, options.joker)
    mean = float(best_spread(options.joker).mean)
    return _by_curves(leader, (options.target - leader) / mean + 0.5, options.joker)


def _by_totals(leader: int, rounds: int, joker: bool) -> _Forecast:
    """The marks are the totals that a winner could have."""
    marks = range(leader, leader + SCORES[-1] * rounds + 1)

    def forecast(total: int, played: bool) -> _Finish:
        gains = _gains(rounds - played, joker)
        on = [gains[mark - total] if 0 <= mark - total < len(gains) else 0.0 for mark in marks]
        short = sum(gains[: max(leader - total, 0)])
        return _Finish(on, list(accumulate(on[:-1], initial=short)))

    return forecast


def _by_curves(leader: int, rounds: float, joker: bool) -> _Forecast:
    """The marks are bands of totals, around where the leader is heading."""
    spread = best_spread(joker)
    mean = float(spread.mean)
    variance = spread.mean_of({score: (score - mean) ** 2 for score in SCORES})
    width = 12 * sqrt(variance * rounds) / _BANDS
    edges = [leader + mean * rounds + width * (band - _BANDS / 2) for band in range(_BANDS + 1)]

    def forecast(total: int, played: bool) -> _Finish:
        middle, scale = total + mean * (rounds - played), sqrt(2 * variance * (rounds - played))
        below = [erfc((middle - edge) / scale) / 2 for edge in edges]
        return _Finish([high - low for low, high in pairwise(below)], below[:-1])

    return forecast


def _by_race(leader: int, target: int, joker: bool) -> _Forecast:
    """The marks are each round in which the game could end, with each total past the target."""
    lead_needs = max(target - leader, 0)
    rounds = 1 + next(n for n in count() if sum(_gains(n, joker)[:lead_needs]) < _NEGLIGIBLE)

    def forecast(total: int, played: bool) -> _Finish:
        on: list[float] = []
        below: list[float] = []
        needs = target - total
        for attempts in range(1 - played, rounds + 1 - played):
            arriving = _arriving(needs, attempts, joker)
            on += arriving
            below += accumulate(
                arriving[:-1], initial=sum(_gains(attempts, joker)[: max(needs, 0)])
            )
        return _Finish(on, below)

    return forecast


@lru_cache(maxsize=2048)
def _arriving(needs: int, attempts: int, joker: bool) -> list[float]:
    """The chance of reaching the target with exactly this attempt, by points to spare."""
    spares = range(SCORES[-1])
    if needs <= 0 or not attempts:
        return [float(not attempts and spare == -needs) for spare in spares]
    one, before = _gains(1, joker), _gains(attempts - 1, joker)
    short_by = [before[needs - gap] if 0 <= needs - gap < len(before) else 0.0 for gap in SCORES]
    return [_dot(short_by, one[spare + 1 :]) for spare in spares]


@cache
def _gains(attempts: int, joker: bool) -> list[float]:
    """The chance of each number of points from so many attempts."""
    if attempts <= 1:
        odds = best_spread(joker).odds
        return [float(odds.get(score, 0)) for score in range(SCORES.stop)] if attempts else [1.0]
    backwards, edge = _gains(1, joker)[::-1], [0.0] * SCORES[-1]
    before = edge + _gains(attempts - 1, joker) + edge
    return [
        _dot(before[gain : gain + len(backwards)], backwards)
        for gain in range(len(before) - len(edge))
    ]
