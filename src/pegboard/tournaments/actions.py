"""What a director or a player can do to a tournament. Each returns the changed tournament."""

from collections.abc import Mapping, Sequence
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from pegboard.errors import ForbiddenError, TooLargeError
from pegboard.game import IllegalError, InvalidError
from pegboard.games import find_game
from pegboard.language import N_
from pegboard.tournaments import schedule
from pegboard.tournaments.scoring import PairingResult, Scoring
from pegboard.tournaments.state import Entrant, Pairing, Tournament

MOST_HANDS = 20
_IN_ROUND = N_("Round {round}: {problem}")


class TypedResult(NamedTuple):
    """A result as someone gave it, in the order of the game's players. Empty means none."""

    scores: Sequence[int] | None = None
    spread: int | None = None
    forfeit: Literal[0, 1, "both"] | None = None
    """The side that did not play."""

    def read(self, scoring: Scoring) -> PairingResult | None:
        if self.scores is not None:
            return scoring.read_scores(*self.scores)
        if self.spread is not None:
            return scoring.read_spread(self.spread)
        if self.forfeit is not None:
            return PairingResult("forfeit", None if self.forfeit == "both" else 1 - self.forfeit)
        return None


def start(tournament: Tournament, now: float, seed: str) -> Tournament:
    if tournament.started_at is not None:
        return tournament
    _check_open(tournament)
    if tournament.settings.is_duplicate:
        return tournament._replace(started_at=now)
    if len(tournament.entrants) < 2:
        raise IllegalError("A tournament needs at least two players.")
    return schedule.draw(tournament._replace(started_at=now), Random(seed))


def close(tournament: Tournament) -> Tournament:
    stopped = (game.without_table() for game in tournament.pairings if game.opening)
    return tournament.with_changed(*stopped)._replace(closed=True)


def enter(
    tournament: Tournament, players: Sequence[int], first_round: int | None, seed: str
) -> Tournament:
    """Add players, or bring back some who left. After the start they play from `first_round`."""
    _check_open(tournament)
    entrants = {each.id: each for each in tournament.entrants}
    new = [
        each for each in players if each not in entrants or entrants[each].last_round is not None
    ]
    if not new:
        return tournament
    if any(game.has_result for game in tournament.games_of("knockout")):
        raise IllegalError("Nobody can join once the knockout has begun.")
    first_round = _round_to_change(tournament, first_round)
    if first_round > tournament.settings.rounds > 0:
        raise IllegalError("There is no round left to join. Add a round first.")
    for player in new:
        entrant = entrants.get(player, Entrant(player, first_round=first_round))
        entrants[player] = entrant._replace(last_round=None)
    if len(entrants) > (most := tournament.settings.most_players):
        raise TooLargeError("This tournament can have at most {most} players.", most=most)
    return _redraw(tournament._replace(entrants=tuple(entrants.values())), first_round, seed)


def leave(tournament: Tournament, player: int, first_round: int | None, seed: str) -> Tournament:
    """Take a player out from `first_round` on. They forfeit a game that is under way online."""
    entrant = tournament.entrant(player)
    if tournament.started_at is None:
        return tournament._replace(entrants=tuple(e for e in tournament.entrants if e != entrant))
    first_round = _round_to_change(tournament, first_round)
    for game in tournament.games_of("qualifying"):
        if game.opening and player in game.players and game.round >= first_round:
            forfeit = PairingResult("forfeit", 1 - game.players.index(player))
            tournament = tournament.with_changed(game.without_table()._replace(ruling=forfeit))
    left = entrant._replace(last_round=first_round - 1)
    return _redraw(tournament.with_entrant(left), first_round, seed)


def set_fixed_seat(tournament: Tournament, player: int, is_fixed: bool, seed: str) -> Tournament:
    """A player who is already seated stays at the board that they have now."""
    entrant = tournament.entrant(player)
    if not is_fixed or entrant.fixed_board:
        return tournament.with_entrant(entrant._replace(fixed_board=entrant.fixed_board * is_fixed))
    taken = {each.fixed_board for each in tournament.entrants}
    games = [
        g for g in tournament.games_of("qualifying") if g.is_unfinished and player in g.players
    ]
    boards = (board for boards in ([g.board for g in games[:1]], count(1)) for board in boards)
    fixed = entrant._replace(fixed_board=next(board for board in boards if board not in taken))
    return _redraw(tournament.with_entrant(fixed), games[0].round + 1 if games else None, seed)


def set_seed(tournament: Tournament, player: int, seed: int) -> Tournament:
    if tournament.started_at is not None:
        raise IllegalError("The seeds are settled once the tournament has started.")
    others = [each for each in tournament.entrants if each.id != player]
    others.insert(seed - 1, tournament.entrant(player))
    return tournament._replace(entrants=tuple(others))


def set_hands(tournament: Tournament, player: int, hands: Sequence[int]) -> Tournament:
    notable = find_game(tournament.settings.game).notable_scores
    if not set(hands) <= set(notable):
        raise InvalidError("Only these are noted: {scores}.", scores=", ".join(map(str, notable)))
    return tournament.with_entrant(tournament.entrant(player)._replace(hands=tuple(hands)))


def substitute(tournament: Tournament, player: int, other: int) -> Tournament:
    """Give one player's place and games to another member, whose name was mistaken for theirs."""

    def swap(players: Sequence[int]) -> tuple[int, ...]:
        return tuple(other if each == player else each for each in players)

    entrant = tournament.entrant(player)
    entrants = (e._replace(id=other) if e == entrant else e for e in tournament.entrants)
    games = (
        g._replace(players=swap(g.players)) for g in tournament.pairings if player in g.players
    )
    changed = tournament.with_changed(*games)
    return changed._replace(entrants=tuple(entrants), seeds=swap(tournament.seeds))


def set_rounds(tournament: Tournament, rounds: int, seed: str) -> Tournament:
    before = tournament.settings.rounds
    if tournament.settings.is_duplicate:
        raise IllegalError("In duplicate play the games are settled from the start.")
    if not before or any(game.has_result for game in tournament.games_of("knockout")):
        raise IllegalError("The rounds are settled once the knockout has begun.")
    for game in tournament.games_of("qualifying"):
        if game.round > min(rounds, before) and (game.has_result or game.opening):
            raise IllegalError("Round {round} has begun, so it must stay.", round=game.round)
    changed = tournament._replace(settings=tournament.settings._replace(rounds=rounds))
    kept = (g for g in changed.pairings if g.stage == "knockout" or g.round <= min(rounds, before))
    return _redraw(changed.with_pairings(kept), min(rounds, before) + 1, seed)


def rule(tournament: Tournament, number: int, typed: TypedResult) -> Tournament:
    """The director's word. With no result, the game is unplayed again."""
    game, outcome = _game(tournament, number), typed.read(tournament.settings.scoring)
    if outcome is None and not game.has_result:
        return tournament
    return tournament.with_changed(game.without_table()._replace(ruling=outcome, reports=()))


def report(tournament: Tournament, number: int, player: int, typed: TypedResult) -> Tournament:
    """A player's word on their own game."""
    game = _game(tournament, number)
    if player not in game.players or tournament.settings.online or typed.forfeit is not None:
        raise ForbiddenError("Only a director can do that.")
    _check_open(tournament)
    return tournament.with_changed(_reported(game, player, typed.read(tournament.settings.scoring)))


def enter_card(tournament: Tournament, player: int, card: Mapping[int, int | None]) -> Tournament:
    """A player's own spread for each of some games, by id. Each is that player's report."""
    changed = []
    for number, spread in card.items():
        game = _game(tournament, number)
        if player not in game.players:
            raise InvalidError("That game is not on this player's card.")
        sign = -1 if game.players.index(player) else 1
        try:
            typed = TypedResult(spread=None if spread is None else sign * spread)
            changed.append(_reported(game, player, typed.read(tournament.settings.scoring)))
        except (InvalidError, IllegalError) as error:
            raise type(error)(_IN_ROUND, round=game.round, problem=error.message) from None
    return tournament.with_changed(*changed)


def give_more_time(tournament: Tournament, number: int, seconds: int, now: float) -> Tournament:
    game = _game(tournament, number)
    if not game.opening:
        raise IllegalError("Nobody is being waited for in that game.")
    return tournament.with_changed(game._replace(deadline=max(game.deadline, now) + seconds))


def reopen_table(tournament: Tournament, player: int) -> Tournament:
    """Give up the table at which the wrong person may be sitting. A new one then opens."""
    games = (game for game in tournament.pairings if game.opening and player in game.players)
    return tournament.with_changed(*(game.without_table() for game in games))


def _reported(game: Pairing, player: int, outcome: PairingResult | None) -> Pairing:
    if game.ruling:
        if outcome and not outcome.agrees_with(game.ruling):
            raise IllegalError("The director has entered a different result for this game.")
        return game
    reports = [*(game.reports or (None, None))]
    reports[game.players.index(player)] = outcome
    return game.without_table()._replace(reports=tuple(reports) if any(reports) else ())


def _game(tournament: Tournament, number: int) -> Pairing:
    if tournament.settings.is_duplicate and not tournament.closed:
        raise IllegalError("In duplicate play a result can be corrected only after the close.")
    game = tournament.pairing(number)
    if game.is_bye:
        raise InvalidError("A bye has no score.")
    return game


def _round_to_change(tournament: Tournament, asked: int | None) -> int:
    """By default, the first round that has no result yet."""
    games = tournament.games_of("qualifying")
    if asked and games:
        return asked
    return max((game.round for game in games if game.has_result), default=0) + 1


def _redraw(tournament: Tournament, first_round: int | None, seed: str) -> Tournament:
    settings = tournament.settings
    if tournament.started_at is None or not settings.rounds or settings.is_duplicate:
        return tournament
    return schedule.redraw(tournament, _round_to_change(tournament, first_round), Random(seed))


def _check_open(tournament: Tournament) -> None:
    if tournament.closed:
        raise IllegalError("This tournament has been closed.")
