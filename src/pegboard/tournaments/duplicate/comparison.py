"""Two games with the same deals, side by side. For a worker."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from operator import sub

from pydantic_core import to_json

from pegboard.game import Json
from pegboard.tournaments.duplicate.analysis import Moves, Round, rounds_of
from pegboard.tournaments.duplicate.deal_sets import DealSet

SMALLEST_FIELD = 3
"""With fewer, the split would only repeat the two games."""


def compare(
    deals: DealSet, games: Sequence[Moves], field: Sequence[Mapping[str, str]], language: str
) -> bytes:
    """`field` has the `Graded.first_choices` of everyone who is ranked."""
    pairs = list(zip_longest(*(rounds_of(deals, moves) for moves in games)))
    rounds: list[Json] = [
        {
            "number": number,
            "games": [each and _describe(each, deals.seat, language) for each in pair],
            "parted": parting(*pair) if all(pair) else None,
            "field": _split(field, number),
        }
        for number, pair in enumerate(pairs, 1)
    ]
    first = next((each["number"] for each in rounds if each["parted"]), None)
    return to_json({"seat": deals.seat, "first_parted": first, "rounds": rounds})


def _describe(played: Round, seat: int, language: str) -> Json:
    return {
        "steps": [
            {"seat": by, "action": action, "grade": graded and graded.to_json(language)}
            for by, action, graded in played.steps
        ],
        "before": played.before.view(seat),
        "after": played.after.view(seat),
        "points": [*map(sub, played.after.scores, played.before.scores)],
    }


def parting(one: Round, other: Round) -> tuple[int, int] | None:
    """In each game, the step at which the players first chose differently with the same cards.

    There is none if they played alike, or until the computer did not, as it may at another score.
    """
    choices = ([at for at, step in enumerate(each.steps) if step.grade] for each in (one, other))
    for number, (here, there) in enumerate(zip(*choices, strict=False)):
        # Everyone discards at once, so the order of earlier steps may differ.
        earlier = [
            Counter(step[:2] for step in each) for each in (one.steps[:here], other.steps[:there])
        ]
        if number and earlier[0] != earlier[1]:
            return None
        if one.steps[here].action != other.steps[there].action:
            return here, there
    return None


def _split(field: Sequence[Mapping[str, str]], number: int) -> list[Json]:
    chosen = Counter(each[str(number)] for each in field if str(number) in each)
    if chosen.total() < SMALLEST_FIELD:
        return []
    in_order = sorted(chosen.items(), key=lambda each: (-each[1], each[0]))
    return [{"action": action, "players": players} for action, players in in_order]
