"""What follows from a tournament's results: the standings, the knockout's games, and the end."""

from functools import cache
from typing import NamedTuple

from pegboard.game import IllegalError
from pegboard.slices import with_checkpoints
from pegboard.tables.table import Status
from pegboard.tournaments import bracket
from pegboard.tournaments.scoring import CardLine
from pegboard.tournaments.standings import Totals, ranked
from pegboard.tournaments.state import Pairing, Stage, Tournament


class Placing(NamedTuple):
    place: int
    player: int
    totals: Totals


def settle(tournament: Tournament) -> Tournament:
    """Bring the knockout up to date. Raises if that would undo a game that has been played."""
    if not tournament.settings.has_knockout:
        return tournament
    played = {game.id for game in tournament.games_of("knockout") if game.has_result}
    if not played or tournament.started_at is None:
        tournament = tournament._replace(seeds=_seeds(tournament))
    matches = [match for matches in bracket.rounds_of(tournament) for match in matches]
    games = [game for match in matches for game in match.games]
    if played - {game.id for game in games}:
        raise IllegalError("A later game of the knockout depends on this. Clear its result first.")
    return tournament.with_pairings([*tournament.games_of("qualifying"), *games])


def _seeds(tournament: Tournament) -> tuple[int, ...]:
    qualifying = tournament.games_of("qualifying")
    if tournament.started_at is None or any(game.is_unfinished for game in qualifying):
        return ()
    staying = [each.id for each in tournament.entrants if each.last_round is None]
    if tournament.settings.playoffs:
        places = {row.player: row.place for row in standings(tournament)}
        staying = sorted(staying, key=places.__getitem__)[: bracket.qualifiers(len(places))]
    return tuple(staying)


def status(tournament: Tournament) -> Status:
    if tournament.closed:
        return "over"
    if tournament.started_at is None:
        return "waiting"
    goes_on = any(game.is_unfinished for game in tournament.pairings)
    return "playing" if goes_on or tournament.settings.is_duplicate else "over"


def counted_games(tournament: Tournament) -> list[tuple[Pairing, tuple[CardLine, ...]]]:
    """The games that make the standings, each with its players' lines.

    A bye counts once its round has a result, so that nobody leads before a card is dealt.
    """
    stage: Stage = "qualifying" if tournament.settings.rounds else "knockout"
    games, scoring = tournament.games_of(stage), tournament.settings.scoring
    reached = max((game.round for game in games if game.has_result), default=0)
    if reached == tournament.settings.rounds > 0:
        reached += 1  # The extra round may hold nothing but a bye.
    lines_of = cache(scoring.lines)  # Many games end alike.
    counted: list[tuple[Pairing, tuple[CardLine, ...]]] = []
    for game in with_checkpoints(games):
        if outcome := game.outcome:
            counted.append((game, lines_of(outcome)))
        elif game.is_bye and stage == "qualifying" and game.round <= reached and not game.sits_out:
            counted.append((game, (scoring.bye,)))
    return counted


def standings(tournament: Tournament) -> list[Placing]:
    """Of the qualifying games. In a knockout alone, how far a player has gone comes first."""
    cards: dict[int, list[CardLine]] = {entrant.id: [] for entrant in tournament.entrants}
    for game, lines in counted_games(tournament):
        for player, line in zip(game.players, lines, strict=not game.against_bot):
            cards[player].append(line)
    totals = {player: Totals.of(card) for player, card in with_checkpoints(cards.items())}
    rounds = [] if tournament.settings.rounds else bracket.rounds_of(tournament)
    last_win = {match.winner: match.round for matches in rounds for match in matches}
    places = ranked(totals, lambda player: (last_win.get(player, 0), *totals[player].merit))
    return [Placing(place, player, totals[player]) for place, player in places]


def winners(tournament: Tournament) -> list[int]:
    if status(tournament) != "over":
        return []
    if rounds := bracket.rounds_of(tournament):
        return [match.winner for match in rounds[-1] if match.winner]
    return [row.player for row in standings(tournament) if row.place == 1 and row.totals.games]


def next_games(tournament: Tournament) -> dict[int, Pairing]:
    """Each player's game: the one whose table is open, or else their earliest unfinished one."""
    unfinished = [game for game in tournament.pairings if game.is_unfinished]
    unfinished.sort(key=lambda game: not game.opening)
    return {player: game for game in reversed(unfinished) for player in game.players}
