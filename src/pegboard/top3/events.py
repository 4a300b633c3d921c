"""What happens in Top 3. Every event is public.

An attempt is ``attempt``, then ``dice`` and ``keep`` in turn, then ``score``.
"""

from collections.abc import Sequence

from pegboard.game import Event
from pegboard.top3 import views
from pegboard.top3.attempt import Attempt, Keep
from pegboard.top3.standing import Standing


def order(rolls: Sequence[Sequence[int]], first: int | None) -> Event:
    """Every seat rolled for the start. ``first`` is None on a tie, and all roll again."""
    return Event("order", {"rolls": [list(roll) for roll in rolls], "first": first})


def attempt(standing: Standing) -> Event:
    """A seat picked up the dice."""
    return Event("attempt", {"seat": standing.turn, "round": standing.round})


def dice(seat: int, rolled: Attempt) -> Event:
    """The dice fell. ``joker`` is its face while unused; without ``choices`` the attempt ends."""
    return Event(
        "dice",
        {
            "seat": seat,
            "dice": list(rolled.dice),
            "joker": rolled.joker,
            "choices": views.choices(rolled),
        },
    )


def keep(seat: int, die: Keep, after: Attempt) -> Event:
    """A die went on the ladder, which is now ``kept`` and scores ``worth``."""
    return Event(
        "keep",
        {
            "seat": seat,
            "face": die.face,
            "joker": die.joker,
            "kept": list(after.kept),
            "joker_at": after.joker_at,
            "worth": after.points,
            "worths": after.worths,
        },
    )


def score(ended: views.Ended) -> Event:
    """An attempt ended."""
    return Event("score", {**ended})


def end(standing: Standing) -> Event:
    """The game is over, after so many ``rounds``."""
    scores, winners = list(standing.scores), list(standing.winners)
    return Event("end", {"scores": scores, "winners": winners, "rounds": standing.round - 1})
