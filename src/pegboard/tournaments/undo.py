"""What a change did to a tournament, in a form that can be stored and later reversed.

A difference leaves out what `progress.settle` works out, so that is done again after an undo.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, TypeVar

from pydantic_core import from_json, to_json

from pegboard.game import IllegalError
from pegboard.tournaments.state import Entrant, Pairing, Tournament

Item = TypeVar("Item", bound=Entrant | Pairing)


class Part(NamedTuple):
    """One side of a difference: only what the other side has otherwise."""

    entrants: Sequence[Entrant]
    pairings: Sequence[Pairing]
    fields: dict[str, Any]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        entrants, pairings, fields = stored
        return cls([*map(Entrant.from_json, entrants)], [*map(Pairing.from_json, pairings)], fields)


def difference(before: Tournament, after: Tournament) -> str:
    return to_json([_part(before, after), _part(after, before)]).decode()


def undo(tournament: Tournament, stored_difference: str, redo: bool = False) -> Tournament:
    """Raises if a later change has touched the same players or games."""
    if tournament.settings.is_duplicate:
        raise IllegalError("That change cannot be undone.")
    before, after = map(Part.from_json, from_json(stored_difference)[:: -1 if redo else 1])
    current, fields = {game.id: game for game in tournament.pairings}, _fields(tournament)
    tableless = {game.without_table() for game in tournament.pairings}
    if not (
        set(after.entrants) <= set(tournament.entrants)
        and all(game.without_table() in tableless for game in after.pairings)
        and all(fields[name] == value for name, value in after.fields.items())
    ):
        raise _later_change_error()
    # A table that has been closed since cannot be returned to.
    games = [
        game
        if game.id in current and current[game.id].opening == game.opening
        else game.without_table()
        for game in before.pairings
    ]
    fields |= before.fields
    order = {player: index for index, player in enumerate(fields["order"])}
    entrants = _replaced(tournament.entrants, after.entrants, before.entrants)
    undone = tournament._replace(
        settings=tournament.settings._replace(rounds=fields["rounds"]),
        entrants=tuple(sorted(entrants, key=lambda each: order.get(each.id, len(order)))),
        seeds=tuple(fields["seeds"]),
        started_at=fields["started_at"],
        closed=fields["closed"],
    ).with_pairings(_replaced(tournament.pairings, after.pairings, games))
    if not _is_consistent(undone):
        raise _later_change_error()
    return undone


def _fields(tournament: Tournament) -> dict[str, Any]:
    return {
        "rounds": tournament.settings.rounds,
        "order": [entrant.id for entrant in tournament.entrants],
        "seeds": [*tournament.seeds],
        "started_at": tournament.started_at,
        "closed": tournament.closed,
    }


def _part(one: Tournament, other: Tournament) -> Part:
    fields, other_fields = _fields(one), _fields(other)
    if len(one.entrants) != len(other.entrants):
        # Otherwise adding one player could not be undone after another had been added.
        del fields["order"]
    return Part(
        _differing(one.entrants, other.entrants),
        _differing(one.pairings, other.pairings),
        {name: value for name, value in fields.items() if value != other_fields[name]},
    )


def _differing(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    by_id = {other.id: other for other in others}
    return [item for item in items if by_id.get(item.id) != item]


def _replaced(items: Sequence[Item], old: Sequence[Item], new: Sequence[Item]) -> list[Item]:
    gone = {item.id for item in (*old, *new)}
    return [*(item for item in items if item.id not in gone), *new]


def _is_consistent(tournament: Tournament) -> bool:
    """Whether nobody has two games in a round, and everyone who stays has been drawn."""
    games = tournament.games_of("qualifying")
    seats = Counter((game.round, player) for game in games for player in game.players)
    last_round = tournament.settings.rounds
    known = {each.id for each in tournament.entrants}
    staying = [e for e in tournament.entrants if e.last_round is None and e.plays_in(last_round)]
    return (
        all(times == 1 and player in known for (_, player), times in seats.items())
        and all((last_round, each.id) in seats for each in staying if tournament.started_at)
        and (tournament.started_at is not None or not games)
    )


def _later_change_error() -> IllegalError:
    return IllegalError("A later change depends on this one. Undo that first.")
