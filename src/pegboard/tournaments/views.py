"""A tournament as its page, a program or a spreadsheet gets it. All of it is public."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from pydantic_core import to_json

from pegboard.game import Json
from pegboard.games import find_game
from pegboard.language import catalogue
from pegboard.slices import with_checkpoints
from pegboard.spreadsheets import to_csv
from pegboard.tournaments import bracket, progress
from pegboard.tournaments.progress import Placing
from pegboard.tournaments.scoring import PairingResult, Scoring
from pegboard.tournaments.state import Pairing, Tournament


class OpenTable(NamedTuple):
    id: str
    status: str
    seated: tuple[int, ...]


class Context(NamedTuple):
    """What a tournament's state does not hold."""

    names: Mapping[int, str]
    claimed: frozenset[int]
    tables: Mapping[int, OpenTable]
    """By `Pairing.opening`."""
    more_fields: Json


def describe(state: str, context: Context) -> bytes:
    return to_json(described(Tournament.loads(state), context))


def described(tournament: Tournament, context: Context) -> Json:
    names = context.names
    settings, game = tournament.settings, find_game(tournament.settings.game)
    scoring, next_games = settings.scoring, progress.next_games(tournament)

    @cache  # Many games end alike.
    def result_fields(outcome: PairingResult) -> Json:
        return {"scores": scoring.scores(outcome), "result": describe_outcome(outcome, scoring)}

    return {
        **context.more_fields,
        **settings._asdict(),
        "allows_ties": scoring.allows_ties,
        "notable_scores": game.notable_scores,
        "status": progress.status(tournament),
        "closed": tournament.closed,
        "closes_at": tournament.closes_at,
        "players": [
            {
                **entrant._asdict(),
                "name": names[entrant.id],
                "claimed": entrant.id in context.claimed,
                "next_game": next_games[entrant.id].id if entrant.id in next_games else None,
            }
            for entrant in tournament.entrants
        ],
        "games": [_game(g, result_fields, context) for g in with_checkpoints(tournament.pairings)],
        "standings": [
            {"place": place, "player": player, "name": names[player], **totals._asdict()}
            for place, player, totals in _standings(tournament, names)
        ],
        "seeds": tournament.seeds,
        "bracket": [
            [_match(match, tournament) for match in matches]
            for matches in bracket.rounds_of(tournament)
        ],
        "winners": progress.winners(tournament),
    }


def _game(game: Pairing, result_fields: Callable[[PairingResult], Json], context: Context) -> Json:
    """Fields that do not apply are left out, since there may be thousands of games."""
    described: Json = {
        "id": game.id,
        "stage": game.stage,
        "round": game.round,
        "board": game.board,
        "players": game.players,
        "scores": None,
    }
    if outcome := game.outcome:
        described |= result_fields(outcome)
    if game.reports:
        described["reports"] = [each and result_fields(each)["result"] for each in game.reports]
    if game.sits_out:
        described["sits_out"] = True
    if game.opening and (table := context.tables.get(game.opening)):
        described["table"] = {**table._asdict(), "deadline": game.deadline}
    return described


def describe_outcome(outcome: PairingResult, scoring: Scoring) -> Json:
    one, other = scoring.lines(outcome)
    return {
        "kind": outcome.kind,
        "winner": outcome.winner,
        "spread": one.spread,
        "points": (one.points, other.points),
        "table": outcome.table,
    }


def _match(match: bracket.BracketMatch, tournament: Tournament) -> Json:
    game = next((game for game in match.games if game.is_unfinished), None)
    dealer = game and game.players[bracket.first_dealer(match, game, tournament.seeds)]
    return {"players": match.players, "wins": match.wins, "winner": match.winner, "first": dealer}


def _standings(tournament: Tournament, names: Mapping[int, str]) -> list[Placing]:
    rows = progress.standings(tournament)
    return sorted(rows, key=lambda row: (row.place, names[row.player].casefold()))


def standings_csv(state: str, names: Mapping[int, str], language: str) -> bytes:
    _ = catalogue(language).gettext
    rows: list[list[str | int]] = [
        [_("Place"), _("Player"), _("Game points"), _("Wins"), _("Spread")]
    ]
    for place, player, totals in _standings(Tournament.loads(state), names):
        rows.append([place, names[player], totals.points, totals.wins, totals.spread])
    return to_csv(rows)
