"""Opening, joining and reading a tournament, and a player's own reports."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, select

from pegboard.errors import ForbiddenError
from pegboard.game import IllegalError, Json
from pegboard.store.schema.clubs import directors, tournaments
from pegboard.store.site_lock import lock_site
from pegboard.tables.sitters import Visitor
from pegboard.tokens import new_id, new_secret
from pegboard.tournaments import actions, clubs, queries, results_file, roster, views
from pegboard.tournaments.access import Applicant, Role, find_role
from pegboard.tournaments.actions import TypedResult
from pegboard.tournaments.club_service import ClubService, read_title
from pegboard.tournaments.duplicate.rounds import DuplicateRounds, add_deals, check_account
from pegboard.tournaments.queries import Change, Stored
from pegboard.tournaments.roster import Claim
from pegboard.tournaments.settings import Settings
from pegboard.tournaments.state import Entrant, Tournament
from pegboard.tournaments.storage import TournamentStorage
from pegboard.tournaments.transition import entrant_ids


class Opened(NamedTuple):
    id: str
    club: str
    token: str


class TournamentService:
    def __init__(
        self, storage: TournamentStorage, club_service: ClubService, duplicate: DuplicateRounds
    ) -> None:
        self._storage, self._store, self._now = storage, storage.store, storage.now
        self._clubs, self._duplicate = club_service, duplicate

    async def create(
        self,
        name: str,
        settings: Settings,
        players: Sequence[str],
        club: str | None,
        applicant: Applicant,
        visitor: Visitor,
    ) -> Opened:
        """Without a club it gets one of its own, of the same name."""
        title, settings, now = read_title(name), settings.checked(), self._now()
        names, request_hash = await self._clubs.clean(players), applicant.request_hash

        def create(connection: Connection) -> tuple[str, str]:
            lock_site(connection)
            club_id = club or clubs.create_club(connection, title, applicant, now)
            if club:
                clubs.read_club(connection, club)
                find_role(connection, club, visitor).check_director()
            earlier = select(tournaments.c.id).filter_by(request_hash=request_hash)
            if request_hash and (tournament_id := connection.scalar(earlier)):
                return tournament_id, club_id
            entrants = tuple(map(Entrant, roster.find_or_add(connection, club_id, names)))
            row: Json = {"id": new_id(), "name": title, "game": settings.game, "created_at": now}
            row |= {"state": Tournament(settings, entrants).dumps(), "request_hash": request_hash}
            queries.insert_tournament(connection, club_id, row)
            if settings.is_duplicate:
                add_deals(connection, row["id"], settings)
            return row["id"], club_id

        tournament_id, club_id = await self._store.write(create)
        sent = applicant.credentials.token if club else None
        return Opened(tournament_id, club_id, sent or applicant.token(directors, club_id))

    async def find(self, tournament_id: str, visitor: Visitor) -> tuple[Stored, Role]:
        stored = await self._storage.read(tournament_id)
        role = await self._store.read(find_role, stored.club_id, visitor)
        if visitor.token_hash and not (role.is_director or role.member):
            raise ForbiddenError("That token belongs to nobody in this tournament.")
        return stored, role

    async def describe(self, tournament_id: str, role: Role) -> bytes:
        stored, context = await self._store.read(_read_context, tournament_id, role, self._now())
        if stored.settings.is_duplicate:
            return await self._duplicate.describe(stored, context, role.member)
        return await self._storage.compute(views.describe, stored, context)

    async def join(self, tournament_id: str, applicant: Applicant, wanted: int | str) -> Claim:
        """Enter before the start, or in duplicate play the close. Afterwards, only claim a name."""
        stored = await self._storage.read(tournament_id)
        if isinstance(wanted, str):
            [wanted] = await self._clubs.clean([wanted])
        settings = stored.settings
        is_open = stored.status == "waiting" or (settings.is_duplicate and stored.status != "over")
        allowed = None if is_open else await self._storage.compute(entrant_ids, stored)

        def claim(connection: Connection) -> Claim:
            lock_site(connection)
            known = roster.read_roster(connection, stored.club_id)
            made = roster.claim(connection, stored.club_id, applicant, wanted, self._now())
            member = roster.find_member(connection, stored.club_id, made.member)
            check_account(connection, settings, member.player)
            if settings.admit == "roster" and not (made.member in known and member.listed):
                raise ForbiddenError(
                    "This tournament is for the club's roster. Ask the director to add you."
                )
            if allowed is not None and made.member not in allowed:
                raise IllegalError("This tournament has started. Ask the director to add you.")
            if made.is_new:
                change = Change("claimed", {"players": [made.member]})
                queries.log_change(connection, stored.id, change, self._now())
            return made

        made = await self._store.write(claim, topics=stored.topics)
        if is_open:
            action = partial(
                actions.enter, players=[made.member], first_round=None, seed=new_secret()
            )
            change = Change("entered", {"players": [made.member]})
            await self._storage.change(stored.id, action, change, redraws=True)
        return made

    async def enter_result(self, stored: Stored, role: Role, game: int, typed: TypedResult) -> None:
        """A director's result stands. A player's is a report."""
        if role.is_director:
            action, change = partial(actions.rule, number=game, typed=typed), Change("ruled", {})
        elif role.member:
            action = partial(actions.report, number=game, player=role.member, typed=typed)
            change = Change("reported", {"by": role.member})
        else:
            raise role.refusal()
        await self._storage.change(stored.id, action, change, game_id=game)

    async def results_csv(self, stored: Stored) -> bytes:
        return await self._storage.compute(
            results_file.write_results, stored, await self._names(stored)
        )

    async def standings_csv(self, stored: Stored, language: str) -> bytes:
        return await self._storage.compute(
            views.standings_csv, stored, await self._names(stored), language
        )

    async def _names(self, stored: Stored) -> dict[int, str]:
        return roster.shown_names(await self._store.read(roster.read_roster, stored.club_id))


def _read_context(
    connection: Connection, tournament_id: str, role: Role, now: float
) -> tuple[Stored, views.Context]:
    stored = queries.read_tournament(connection, tournament_id)
    club = clubs.read_club(connection, stored.club_id)
    members = roster.read_roster(connection, club.id)
    last = clubs.last_night(connection, club.id) if stored.status == "waiting" else None
    fields = {
        "id": stored.id,
        "name": stored.name,
        "revision": stored.revision,
        "now": now,
        "club": {"id": club.id, "name": club.name},
        "me": {"director": role.is_director, "player": role.member},
        "roster": roster.listed(members),
        "last_players": last[1] if last else [],
    }
    claimed = frozenset(number for number, member in members.items() if member.player)
    tables = queries.unfinished_tables(connection, stored.id)
    return stored, views.Context(roster.shown_names(members), claimed, tables, fields)
