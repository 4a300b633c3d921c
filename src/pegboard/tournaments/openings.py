"""Which games of an online tournament have a table open, and what a finished table does to it."""

from collections.abc import Sequence
from typing import NamedTuple

from pegboard.games import find_game
from pegboard.tables.table import GameOutcome
from pegboard.tables.terms import Terms
from pegboard.tournaments import bracket, progress
from pegboard.tournaments.scoring import PairingResult
from pegboard.tournaments.state import Pairing, Tournament

DAY = 24 * 3600


class OpenGame(NamedTuple):
    pairing: Pairing
    terms: Terms


def open_ready_games(tournament: Tournament, now: float) -> Tournament:
    """Open each game whose players are both free."""
    settings, next_games = tournament.settings, progress.next_games(tournament)
    if not settings.online or tournament.closed or settings.is_duplicate:
        return tournament
    ready = {
        game.id: game
        for game in next_games.values()
        if not game.opening and all(next_games[player] is game for player in game.players)
    }
    opened = [
        game._replace(opening=number, deadline=_deadline(tournament, game, now))
        for number, game in enumerate(ready.values(), tournament.last_number + 1)
    ]
    last_number = tournament.last_number + len(opened)
    return tournament.with_changed(*opened)._replace(last_number=last_number)


def _deadline(tournament: Tournament, game: Pairing, now: float) -> float:
    """In a league, players who are ahead of the calendar keep the days that they have saved."""
    days = tournament.settings.days
    if not days:
        return now + tournament.settings.wait
    by_calendar = (tournament.started_at or now) + game.round * days * DAY
    return max(now + days * DAY, by_calendar if game.stage == "qualifying" else 0)


def open_games(state: str, tournament_id: str) -> list[OpenGame]:
    tournament = Tournament.loads(state)
    settings, rules = tournament.settings, find_game(tournament.settings.game)
    is_slow = bool(settings.days)
    terms = Terms(rules, 2, settings.options, clock=settings.clock, tournament=tournament_id)
    terms = terms._replace(slow=is_slow, auto_last_card=is_slow)
    matches = {g.id: m for each in bracket.rounds_of(tournament) for m in each for g in m.games}
    games = []
    for game in (game for game in tournament.pairings if game.opening):
        # Standings go by game points, but a knockout goes by wins.
        options = {k: v for k, v in settings.options.items() if k not in rules.game_point_options}
        if game.stage == "qualifying":
            options |= rules.game_point_options
        if game.id in matches and rules.first_turn_option:
            first = bracket.first_dealer(matches[game.id], game, tournament.seeds)
            options = options | {rules.first_turn_option: first}
        games.append(OpenGame(game, terms._replace(options=options)))
    return games


def finish_table(
    tournament: Tournament,
    opening: int,
    outcome: PairingResult | None,
    hands: Sequence[Sequence[int]],
) -> Tournament:
    """Enter a table's result, and each side's notable hands. With none, another table will open.

    The opening is then gone, so doing this again changes nothing.
    """
    for game in (game for game in tournament.pairings if game.opening == opening):
        tournament = tournament.with_changed(game.without_table()._replace(ruling=outcome))
        for entrant, new in zip(map(tournament.entrant, game.players), hands, strict=True):
            tournament = tournament.with_entrant(entrant._replace(hands=(*entrant.hands, *new)))
    return tournament


def outcome_of(game: GameOutcome, table_id: str | None = None) -> PairingResult | None:
    """None if the table was closed through no fault of its players."""
    one, other = game.scores
    if game.ending is None:
        winner = game.winners[0] if len(game.winners) == 1 else None
        return PairingResult("played", winner, abs(one - other), (one, other), table_id)
    reason, loser = game.ending["reason"], game.ending["seat"]
    if reason in ("host", "director"):
        return None
    if loser is None or reason == "absent":
        return PairingResult("forfeit", None if loser is None else 1 - loser)
    lead = one - other if loser else other - one
    return PairingResult("resigned", 1 - loser, max(lead, 0), table=table_id)
