"""Keeps an online tournament's tables in step with it.

The tournament says which games are open. `advance` opens their tables, enters their results, and
closes the tables that are overdue or no longer wanted. Each step can be done twice, or by two
servers at once, with no harm, so nothing is lost when a server dies between two of them.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from pydantic_core import from_json
from sqlalchemy import Connection

from pegboard.game import IllegalError
from pegboard.lobby.joining import JoinService, SeatGrant
from pegboard.lobby.newcomer import Credentials
from pegboard.results.delivery import TOURNAMENT_JOB
from pegboard.store.job_runner import JobRunner
from pegboard.store.jobs import JOBS_TOPIC
from pegboard.store.players import Player
from pegboard.store.results import read_results
from pegboard.tables.draft import EntryDraft
from pegboard.tables.live_table import LiveTable
from pegboard.tables.service import TableService
from pegboard.tables.sitters import Sitter
from pegboard.tables.stored_log import StoredEntry
from pegboard.tasks import PeriodicTask, logging_failure
from pegboard.tokens import new_id
from pegboard.tournaments import openings, queries, roster
from pegboard.tournaments.duplicate.rounds import DuplicateRounds
from pegboard.tournaments.openings import OpenGame
from pegboard.tournaments.queries import CLUB_TOPIC, Change, Stored, table_request
from pegboard.tournaments.roster import Member
from pegboard.tournaments.storage import TournamentStorage

RESTART_GRACE_SECONDS = 120
"""Nobody forfeits this soon after a server starts, since the site may have been down."""
_RETRY_SECONDS = 10


class OnlineRounds:
    def __init__(
        self,
        storage: TournamentStorage,
        table_service: TableService,
        joining: JoinService,
        duplicate: DuplicateRounds,
    ) -> None:
        self.duplicate = duplicate
        self._storage, self._store, self._now = storage, storage.store, storage.now
        self._tables = table_service
        self._joining = joining
        self._no_forfeit_before = self._now() + RESTART_GRACE_SECONDS
        advancing = PeriodicTask("tournaments", self.advance_due, every=1)
        for topic in CLUB_TOPIC, JOBS_TOPIC:
            self._store.pubsub.subscribe(topic, lambda _: advancing.wake())
        self.tasks = [advancing, JobRunner(self._store, TOURNAMENT_JOB, _make_due).task()]

    async def play(
        self, credentials: Credentials, tournament_id: str, number: int, *, seeding: bool
    ) -> SeatGrant:
        """Seat a member at their present table."""
        while True:
            stored = await self._storage.read(tournament_id)
            if stored.settings.is_duplicate:
                return await self.duplicate.play(credentials, tournament_id, number)
            games = await self._storage.compute(openings.open_games, stored, stored.id)
            game = next((each for each in games if number in each.pairing.players), None)
            members = await self._store.read(roster.read_roster, stored.club_id)
            _, name, _, player = members[number]
            if game is None or player is None:
                raise IllegalError("You have no game to play just now.")
            live = await self._open(stored, game, members)
            if not live.table.match.over:
                break
            await self._enter_result(stored, game, live)
        seat = game.pairing.players.index(number)
        # A seat's token is derived from the member's own token or cookie, and not from one request.
        credentials = credentials._replace(request_secret=None)
        grant = await self._joining.sit_in_tournament(
            credentials, live, Player(player, name), seat, seeding=seeding
        )
        await self._store.write(queries.touch, stored.id, topics=stored.topics)
        return grant

    async def advance_due(self) -> None:
        for tournament_id in await self._store.read(queries.due_tournaments, self._now()):
            with logging_failure("tournament"):
                await self.advance(tournament_id)

    async def advance(self, tournament_id: str) -> None:
        # Tables are read first, so that one which the tournament does not name is truly unwanted.
        tables = await self._store.read(queries.unfinished_tables, tournament_id)
        stored = await self._storage.read(tournament_id)
        if stored.settings.is_duplicate:
            await self.duplicate.advance(stored)
            return
        due_at: float | None = self._now() + _RETRY_SECONDS
        try:
            games = await self._storage.compute(openings.open_games, stored, stored.id)
            for opening in tables.keys() - {game.pairing.opening for game in games}:
                await self._tables.change(await self._tables.load(tables[opening].id), _close)
            deadlines, unsettled = [], []
            for game in games:
                table = tables.get(game.pairing.opening)
                has_deadline = not table or table.status == "waiting" or game.terms.slow
                deadline = max(game.pairing.deadline, self._no_forfeit_before)
                deadlines += [deadline] * has_deadline
                if not table or (has_deadline and deadline <= self._now()):
                    unsettled.append(game)
            await self._settle(stored, unsettled)
            due_at = min(deadlines, default=None)
        finally:
            await self._store.write(queries.set_due, stored, due_at)
        if unsettled:
            await self._store.write(queries.touch, stored.id, topics=stored.topics)

    async def _settle(self, stored: Stored, games: Sequence[OpenGame]) -> None:
        """Open, forfeit or enter each of these games. One that fails does not hold up the rest."""

        async def settle(game: OpenGame) -> None:
            live = await self._open(stored, game, members)
            if max(game.pairing.deadline, self._no_forfeit_before) <= self._now():
                entries = await self._tables.storage.read_history(live.id, 0)
                await self._tables.change(live, partial(_forfeit_overdue, entries))
            if live.table.match.over:
                await self._enter_result(stored, game, live)

        members = await self._store.read(roster.read_roster, stored.club_id) if games else {}
        for outcome in await asyncio.gather(*map(settle, games), return_exceptions=True):
            if outcome:
                raise outcome

    async def _open(
        self, stored: Stored, game: OpenGame, members: Mapping[int, Member]
    ) -> LiveTable:
        """A game's table, which is opened if it has none."""

        def reserve_seats(draft: EntryDraft) -> None:
            # This puts the table on each player's Home, and sends them a notice.
            for seat, member in enumerate(members[number] for number in game.pairing.players):
                if member.player:
                    draft.reserve(seat, Sitter(new_id(), member.player, member.name))

        request = table_request(stored.id, game.pairing.opening)
        if table_id := await self._tables.storage.table_opened_by(request):
            return await self._tables.load(table_id)
        return await self._tables.open(game.terms, reserve_seats, request)

    async def _enter_result(self, stored: Stored, game: OpenGame, live: LiveTable) -> None:
        result = (await self._store.read(read_results, [live.id]))[live.id]
        rules, hands = game.terms.game, [list[int](), list[int]()]
        for event in from_json(await self._tables.events_json(live, None, 0)):
            if event["kind"] == rules.highlight_event:
                seat, points, _ = rules.read_highlight(event)
                hands[seat] += [points] * (points in rules.notable_scores)
        action = partial(
            openings.finish_table,
            opening=game.pairing.opening,
            outcome=openings.outcome_of(result.games[-1], live.id),
            hands=hands,
        )
        change = Change("table_result", {})
        await self._storage.change(stored.id, action, change, game_id=game.pairing.id)


def _make_due(connection: Connection, table_id: str) -> None:
    result = read_results(connection, [table_id])[table_id]
    queries.touch(connection, result.tournament or "", due_at=result.ended_at)


def _close(draft: EntryDraft) -> None:
    if not draft.table.match.over:
        draft.add_step("close", seat=None, reason="director")


def _forfeit_overdue(entries: Iterable[StoredEntry], draft: EntryDraft) -> None:
    """Whoever has not sat down forfeits. In a league, so does the slower player of a begun game."""
    table = draft.table
    if table.status == "waiting":
        absent = [number for number, seat in enumerate(table.seats) if seat.is_open]
        draft.add_step("close", seat=absent[0] if len(absent) == 1 else None, reason="absent")
    elif table.terms.slow and table.to_act:
        used = _seconds_used(entries)
        for seat in table.to_act:
            used[seat] += draft.at - table.waiting_since
        draft.add_step("forfeit", seat=used.index(max(used)), reason="timeout")


def _seconds_used(entries: Iterable[StoredEntry]) -> list[float]:
    """How long each seat has kept the table waiting, to sit down or to move."""
    used, since = [0.0, 0.0], None
    for entry in entries:
        step = from_json(entry.steps)[0]
        if since and (step["do"] == "sit" or "move" in step):
            used[step["seat"]] += entry.at - since
        since = entry.at
    return used
