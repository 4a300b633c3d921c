"""One change of a tournament, from its stored state to the next. It may run in a worker."""

from collections.abc import Callable
from typing import NamedTuple

from pegboard.game import Json
from pegboard.tables.table import Status
from pegboard.tournaments import progress, season
from pegboard.tournaments.openings import open_ready_games
from pegboard.tournaments.state import Tournament
from pegboard.tournaments.undo import difference
from pegboard.tournaments.views import describe_outcome

Action = Callable[[Tournament], Tournament]


class Transition(NamedTuple):
    state: str
    status: Status
    summary: str | None
    is_online: bool
    difference: str
    details: Json
    """For the log, if the change was about one game."""


def apply(state: str, action: Action, now: float, game_id: int | None) -> Transition | None:
    """None if the action changes nothing, as when a request is sent twice."""
    before = Tournament.loads(state)
    acted = action(before)
    if acted == before:
        return None
    after = open_ready_games(progress.settle(acted), now)
    return Transition(
        after.dumps(),
        progress.status(after),
        season.summary(after),
        after.settings.online,
        difference(before, acted),
        _details(acted, game_id) if game_id else {},
    )


def _details(tournament: Tournament, game_id: int) -> Json:
    game = tournament.pairing(game_id)
    result = game.outcome and describe_outcome(game.outcome, tournament.settings.scoring)
    where = {"stage": game.stage, "round": game.round, "players": game.players}
    return {**where, "result": result, "disputed": game.is_disputed}


def entrant_ids(state: str) -> frozenset[int]:
    return frozenset(entrant.id for entrant in Tournament.loads(state).entrants)
