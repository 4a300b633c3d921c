"""A duplicate tournament: its deals, each entrant's next game, and its close."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, exists, select

from pegboard.errors import DamagedError
from pegboard.fairness import seed_hash
from pegboard.game import IllegalError
from pegboard.games import find_game
from pegboard.lobby.joining import NoAccountError, SeatGrant
from pegboard.lobby.newcomer import Credentials
from pegboard.store.players import Player
from pegboard.store.schema.accounts import accounts
from pegboard.store.site_lock import lock_site
from pegboard.tournaments import queries, roster, views
from pegboard.tournaments.duplicate import deal_sets, playthroughs, results
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.duplicate.games import DuplicateGames
from pegboard.tournaments.duplicate.results import Played
from pegboard.tournaments.queries import Change, Stored
from pegboard.tournaments.settings import Settings
from pegboard.tournaments.state import Tournament
from pegboard.tournaments.storage import TournamentStorage

_RETRY_SECONDS = 60
"""If closing has not finished by then, any server takes it up again."""


def add_deals(connection: Connection, tournament_id: str, settings: Settings) -> None:
    game, level = find_game(settings.game), settings.opponent.removeprefix("bot:")

    def for_round(number: int) -> DealSet:
        origin = f"tournament {tournament_id} {number}"
        deals = DealSet.fresh(origin, game, settings.options, level, turn=number - 1)
        return deals._replace(tournament=tournament_id, round=number)

    deal_sets.add_new(connection, map(for_round, range(1, settings.rounds + 1)))


def check_account(connection: Connection, settings: Settings, player: str | None) -> None:
    has_account = select(exists().where(accounts.c.player_id == (player or "")))
    if settings.admit == "accounts" and not connection.scalar(has_account):
        raise NoAccountError(
            "This tournament is for players with an account. Sign in, or make one."
        )


class DuplicateRounds:
    def __init__(self, storage: TournamentStorage, games: DuplicateGames) -> None:
        self._storage, self._store, self._now = storage, storage.store, storage.now
        self._games = games

    async def play(self, credentials: Credentials, tournament_id: str, number: int) -> SeatGrant:
        """Seat a member at their unfinished game, or else at the next one."""
        player, deals, playthrough_id = await self._store.write(
            _next_game, tournament_id, number, self._now()
        )
        return await self._games.sit(credentials, player, deals, playthrough_id)

    async def describe(self, stored: Stored, context: views.Context, member: int | None) -> bytes:
        def read(connection: Connection) -> tuple[list[DealSet], Played, str | None]:
            player = member and roster.find_member(connection, stored.club_id, member).player
            return *_read_games(connection, stored.id), player or None

        deals, played, player = await self._store.read(read)
        mine = {n: each for n, each in played if each.member == member or each.player_id == player}
        # A name may have changed hands, and its new owner has not seen the deals.
        seen = {n for n, each in mine.items() if each.outcome and each.player_id == player}
        rounds = [
            {"id": each.id, "round": n, "seed_hash": seed_hash(each.seed)}
            | {"mine": None if n not in mine else "finished" if mine[n].outcome else "playing"}
            for n, each in enumerate(deals, 1)
        ]
        context = context._replace(more_fields=context.more_fields | {"deals": rounds})
        shown = [(n, each) for n, each in played if stored.status == "over" or n in seen]
        return await self._storage.compute(results.describe, stored, context, shown)

    async def advance(self, stored: Stored) -> None:
        """Close the tournament if its time has come, or if a crash interrupted its closing."""
        tournament = Tournament.loads(stored.state)
        deals = await self._store.read(deal_sets.of_tournament, stored.id)
        due_at = None if tournament.closed else deals[0].closes_at or tournament.closes_at
        if due_at is not None and due_at <= self._now():
            await self.close(stored)
        else:
            await self._store.write(queries.set_due, stored, due_at)

    async def close(self, stored: Stored) -> None:
        def stop_entries(connection: Connection) -> None:
            deal_sets.close_tournament(connection, stored.id, self._now())
            queries.touch(connection, stored.id, due_at=self._now() + _RETRY_SECONDS)

        await self._store.write(stop_entries)
        deals, played = await self._store.read(_read_games, stored.id)
        # Unfinished games are stopped first, so that none goes on once a seed is known.
        for number, game in sorted(played, key=lambda each: each[1].outcome is not None):
            with suppress(DamagedError):
                await self._games.close(game.id)
                await self._games.grade(deals[number - 1], game)
        _, played = await self._store.read(_read_games, stored.id)
        action = partial(results.close, played=played)
        await self._storage.change(stored.id, action, Change("closed", {}))


def _read_games(connection: Connection, tournament_id: str) -> tuple[list[DealSet], Played]:
    deals = deal_sets.of_tournament(connection, tournament_id)
    numbers = {each.id: number for number, each in enumerate(deals, 1)}
    played = playthroughs.of_tournament(connection, tournament_id)
    return deals, [(numbers[each.deal_set_id], each) for each in played]


def _next_game(
    connection: Connection, tournament_id: str, number: int, now: float
) -> tuple[Player, DealSet, str]:
    lock_site(connection)
    stored = queries.read_tournament(connection, tournament_id)
    tournament = Tournament.loads(stored.state)
    _, name, _, player = roster.find_member(connection, stored.club_id, number)
    is_entered = any(each.id == number and each.last_round is None for each in tournament.entrants)
    in_time = tournament.closes_at is None or now < tournament.closes_at
    if player and is_entered and in_time and stored.status == "playing":
        check_account(connection, tournament.settings, player)
        own = playthroughs.of_entrant(connection, tournament_id, number, player)
        begun = {each.deal_set_id: each for each in own}
        for deals in deal_sets.of_tournament(connection, tournament_id):
            if deals.is_closed(now):
                break
            if not (game := begun.get(deals.id)):
                new = playthroughs.add(connection, deals.id, now, player=player, member=number)
                return Player(player, name), deals, new
            if not game.outcome and game.player_id == player:
                return Player(player, name), deals, game.id
    raise IllegalError("You have no game to play just now.")
