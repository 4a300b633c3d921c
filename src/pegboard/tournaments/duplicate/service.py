"""The game of the day, shared deals, and what a player may see of any set of deals."""

from datetime import date, timedelta, tzinfo

from sqlalchemy import Connection, select

from pegboard.errors import ForbiddenError, NotFoundError
from pegboard.fairness import seed_hash
from pegboard.game import IllegalError, Json
from pegboard.games import find_analysed_game
from pegboard.lobby.joining import SeatGrant
from pegboard.lobby.newcomer import Credentials
from pegboard.names import read_name
from pegboard.record import Record
from pegboard.store.jobs import add_job
from pegboard.store.players import Player, check_exists, get_or_create_player, new_player
from pegboard.store.schema.clubs import tournaments
from pegboard.store.site_lock import lock_site
from pegboard.tables.live_table import LiveTable
from pegboard.tables.sitters import Visitor
from pegboard.tokens import hash_secret
from pegboard.tournaments.duplicate import analysis, days, deal_sets, playthroughs, sharing
from pegboard.tournaments.duplicate.comparison import compare
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.duplicate.field import Field, viewer_of
from pegboard.tournaments.duplicate.games import CLOSING_JOB, DuplicateGames


class DuplicateService:
    def __init__(self, games: DuplicateGames, name_length: int) -> None:
        self._games, self._store, self._now = games, games.store, games.now
        self._name_length = name_length

    async def find(self, deal_set_id: str) -> DealSet:
        return await self._store.read(deal_sets.read, deal_set_id)

    async def of_day(self, game: str, options: Json, day: date | None, zone: tzinfo) -> DealSet:
        """By default, today's. A day's deals are made when someone first asks for them."""
        today = days.today(self._now(), zone)
        if not today - timedelta(days.DAYS_KEPT) <= (day := day or today) <= today:
            raise NotFoundError("There is a game for today, and for each day of the past year.")
        new = days.new_deals(find_analysed_game(game), options, day)
        stored = await self._store.read(deal_sets.with_origin, new.origin)
        return stored or await self._store.write(deal_sets.add, new)

    async def today(self, game: str, player: str | None, zone: tzinfo) -> Json:
        """For Home: how far a player is with today's game, and their streak."""
        today = days.today(self._now(), zone)

        def read(connection: Connection) -> Json:
            deals = deal_sets.with_origin(connection, days.origin(game, today))
            mine = deals and playthroughs.of_player(connection, deals.id, player)
            played = playthroughs.days_played(connection, player or "", game)
            state = "unplayed" if not mine else "finished" if mine.outcome else "playing"
            return {"state": state, "streak": days.streak(played, today)}

        return await self._store.read(read)

    async def share(self, live: LiveTable, seat: int, number: int, *, other_side: bool) -> DealSet:
        """The deals of a player's finished game against the computer, for others to play."""
        if (origin := live.table.terms.deals) and not other_side:
            return await self.find(origin)
        sharing.check_shareable(live.table, number)
        records: list[Record] = await self._games.tables.with_games(live.id, list)
        deals = sharing.deals_of(live, records[number - 1], number, seat, other_side=other_side)
        if stored := await self._store.read(deal_sets.with_origin, deals.origin):
            return stored
        moves = analysis.moves_of(records)[number - 1]
        outcome = live.table.match.games[number - 1]
        graded = await self._games.workers.run(analysis.graded, deals, moves, outcome)
        return await self._store.write(sharing.save, live, deals, graded, self._now())

    async def play(
        self, credentials: Credentials, deals: DealSet, typed_name: str, zone: tzinfo
    ) -> SeatGrant:
        """A player's one game with a day's or shared deals. Asking again gives the same table."""
        name, now = read_name(typed_name, self._name_length), self._now()
        today = days.today(now, zone).isoformat()
        if deals.kind == "tournament":
            raise IllegalError("This game belongs to a tournament. Play it from there.")

        def begin(connection: Connection) -> tuple[Player, str]:
            lock_site(connection)
            player = _player(connection, credentials, deals, name, now)
            if mine := playthroughs.of_player(connection, deals.id, player.id):
                if mine.outcome and not mine.table_id:
                    raise IllegalError("You have played this game already.")
                return player, mine.id
            if deals.day and deals.day > today:
                raise IllegalError("That day has not begun where you are.")
            ranked = deals.day in (None, today) and not deals.is_closed(now)
            begun = playthroughs.add(connection, deals.id, now, player=player.id, ranked=ranked)
            if deals.closes_at and not deals.is_closed(now):
                add_job(connection, CLOSING_JOB, begun, deals.closes_at)
            return player, begun

        player, playthrough_id = await self._store.write(begin)
        return await self._games.sit(credentials, player, deals, playthrough_id)

    async def describe(self, deals: DealSet, visitor: Visitor, zone: tzinfo) -> Json:
        field, now = await self._field(deals, visitor), self._now()
        today = days.today(now, zone)
        return {
            "id": deals.id,
            "kind": deals.kind,
            "game": deals.terms.game.name,
            "options": deals.terms.options,
            "bots": deals.bots,
            "seed_hash": seed_hash(deals.seed),
            "closes_at": deals.closes_at,
            "closed": deals.is_closed(now),
            "today": today.isoformat(),
            **await self._store.read(field.describe),
            **await self._store.read(_occasion, deals, field.viewer, today),
        }

    async def compare(
        self, deals: DealSet, visitor: Visitor, ids: tuple[str, str], language: str
    ) -> bytes:
        field = await self._field(deals, visitor)
        listed = {each.id: each for each in field.listed}
        if not listed.keys() >= set(ids):
            raise ForbiddenError("You can compare games once you have finished your own.")
        for each in ids:
            await self._games.grade(deals, listed[each])
        games = [await self._store.read(playthroughs.read_moves, each) for each in ids]
        counted = {each.id for each in field.ranked}
        choices = await self._store.read(playthroughs.first_choices, deals.id, counted)
        return await self._games.workers.run(compare, deals, games, choices, language)

    async def _field(self, deals: DealSet, visitor: Visitor) -> Field:
        """A player asks as soon as their game ends, so the work of its job may be done here."""
        viewer = await self._store.read(viewer_of, deals, visitor)
        mine = await self._store.read(playthroughs.of_player, deals.id, viewer)
        if mine and mine.outcome:
            await self._games.grade(deals, mine)
            await self._games.play_par(deals)
        return await self._store.read(Field.read, deals, viewer, self._now())


def _occasion(connection: Connection, deals: DealSet, viewer: str | None, today: date) -> Json:
    """The fields that only one kind of deals has."""
    if deals.kind == "day":
        played = playthroughs.days_played(connection, viewer or "", deals.terms.game.name)
        return {"day": deals.day, "streak": days.streak(played, today)}
    if deals.kind == "shared":
        return {"shared": sharing.describe(connection, deals, viewer)}
    name = connection.scalar(select(tournaments.c.name).filter_by(id=deals.tournament))
    return {"tournament": name and {"id": deals.tournament, "name": name, "round": deals.round}}


def _player(
    connection: Connection, credentials: Credentials, deals: DealSet, name: str, now: float
) -> Player:
    """A program is known only by the token of its seat, so without one it is a new player."""
    if credentials.cookie:
        player = get_or_create_player(connection, hash_secret(credentials.cookie), name, now)
        check_exists(connection, player.id)
        return player
    if not credentials.token:
        return new_player(connection, name, now)
    if known := viewer_of(connection, deals, Visitor(token_hash=hash_secret(credentials.token))):
        return Player(known, name)
    raise ForbiddenError("That token belongs to no seat at this table.")
