"""Opening a table or taking a seat at one, with the site's rules on who may."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import exists, select

from pegboard.errors import ForbiddenError
from pegboard.game import IllegalError, InvalidError
from pegboard.lobby.newcomer import Credentials, Newcomer
from pegboard.moderation.blocks import blocked_with
from pegboard.names import read_name
from pegboard.people.challenges import sitter_to_challenge
from pegboard.store.players import Player, add_token, get_or_create_player
from pegboard.store.schema.moderation import bans
from pegboard.store.store import Store
from pegboard.tables import seating
from pegboard.tables.draft import EntryDraft
from pegboard.tables.live_table import LiveTable
from pegboard.tables.rematch import accept_rematch
from pegboard.tables.seeds import SeedSource
from pegboard.tables.service import TableService
from pegboard.tables.sitters import DELETED_PLAYER, Sitter, Visitor
from pegboard.tables.terms import Terms
from pegboard.tokens import hash_secret, new_id, new_secret

FRESH_CHALLENGE_SECONDS = 60


class NoAccountError(ForbiddenError):
    code = "no_account"


class SeatGrant(NamedTuple):
    table_id: str
    seat: int
    token: str
    tokens: list[str]
    """One for each of the player's seats. A shared device has several."""


class JoinService:
    def __init__(
        self,
        store: Store,
        table_service: TableService,
        present_at: Callable[[LiveTable], Awaitable[Collection[str]]],
        name_length: int,
    ) -> None:
        """`present_at` gives the ids of the sitters who are at a table, or were a moment ago."""
        self._store = store
        self._tables = table_service
        self._present_at = present_at
        self._name_length = name_length

    async def open(
        self,
        credentials: Credentials,
        terms: Terms,
        seats: Sequence[str],
        *,
        name: str,
        names: Sequence[str],
        seeding: bool,
    ) -> SeatGrant:
        """Each seat is ``me``, ``open``, ``bot:LEVEL`` or ``player:ID``. Each ``me`` has a name."""
        newcomer = await self._identify(credentials, name, terms)
        assignments = await self._assign_seats(newcomer, seats, names)
        challenged = [a.sitter.player for a in assignments if isinstance(a, seating.Challenged)]
        if len(set(challenged)) < len(challenged) or (challenged and terms.public):
            raise InvalidError("A challenge is to a private table, with one seat for each person.")
        if terms.rated and assignments.count(None) + len(challenged) != 1:
            raise InvalidError("A rated game is between two people, each with their own account.")
        _check_account(terms, newcomer.player)
        fill = partial(seating.fill_seats, assignments=assignments, seeding=seeding)
        request = credentials.request_secret and hash_secret(credentials.request_secret)
        return await self._grant(newcomer, await self._tables.open(terms, fill, request))

    async def join(
        self,
        credentials: Credentials,
        table_id: str,
        *,
        name: str,
        seat: int | None,
        code: str | None,
        seeding: bool,
    ) -> SeatGrant:
        """Take an open seat, or the one that `code` invites to. A seated player gets their own."""
        live = await self._tables.load(table_id)
        newcomer = await self._identify(credentials, name, live.table.terms)
        blocked = await self._blocked_at(live, newcomer.player)
        sitter = newcomer.new_sitter()
        present = await self._present_at(live) if code or live.table.reservations else ()

        def sit(draft: EntryDraft) -> None:
            visitor = newcomer.visitor_at(live)
            if draft.table.status == "waiting" and not live.seats_of(visitor):
                if draft.table.terms.tournament:
                    raise ForbiddenError("The seats at this table are kept for other players.")
                _check_may_join(live, newcomer.player, blocked)
            if live.seat_reserved_for(visitor) is not None:
                _check_challenger_is_ready(draft, present)
            if code:
                seating.accept_invitation(
                    live, draft, visitor, sitter, code, seeding=seeding, present=present
                )
            else:
                seating.join(live, draft, visitor, sitter, seat, seeding=seeding)

        await self._tables.change(live, sit)
        return await self._grant(newcomer, live)

    async def sit_in_tournament(
        self, credentials: Credentials, live: LiveTable, player: Player, seat: int, *, seeding: bool
    ) -> SeatGrant:
        """The caller has checked that the tournament gives `player` this seat."""
        newcomer = Newcomer(credentials, player, player.name, name_is_fixed=True)
        visitor, sitter = Visitor(player=player.id), newcomer.new_sitter()
        await self._tables.change(
            live, lambda draft: seating.join(live, draft, visitor, sitter, seat, seeding=seeding)
        )
        return await self._grant(newcomer, live)

    async def sit_against_bots(
        self,
        credentials: Credentials,
        player: Player,
        terms: Terms,
        bots: Sequence[str | None],
        seeds: SeedSource,
        request: str,
    ) -> SeatGrant:
        """Seat a player where `bots` has None, at the one table that `request` opens."""
        newcomer = Newcomer(credentials, player, player.name, name_is_fixed=True)
        if table_id := await self._tables.storage.table_opened_by(request):
            return await self._grant(newcomer, await self._tables.load(table_id))
        assignments = [level or newcomer.new_sitter() for level in bots]
        fill = partial(seating.fill_seats, assignments=assignments, seeding=False)
        return await self._grant(
            newcomer, await self._tables.open(terms, fill, request, seeds=seeds)
        )

    async def take_over(self, credentials: Credentials, table_id: str, giver: str) -> SeatGrant:
        """Take the seats of the player `giver`. The caller has checked that they agreed to it."""
        live = await self._tables.load(table_id)
        newcomer = await self._identify(credentials, "", live.table.terms)
        blocked = await self._blocked_at(live, newcomer.player)

        def sit(draft: EntryDraft) -> None:
            _check_may_join(live, newcomer.player, blocked)
            seating.take_over(live, draft, giver, newcomer.visitor_at(live), newcomer.new_sitter)

        await self._tables.change(live, sit)
        return await self._grant(newcomer, live)

    async def invite_back(
        self, live: LiveTable, visitor: Visitor, own_seat: int | None, seat: int
    ) -> str:
        """As the host, make a code with which an absent player can take `seat` again."""
        code, present = new_secret(), await self._present_at(live)

        def invite(draft: EntryDraft) -> None:
            seating.invite_back(live, draft, live.seat(visitor, own_seat), seat, code, present)

        await self._tables.change(live, invite)
        return code

    async def rematch(self, live: LiveTable, visitor: Visitor) -> None:
        """Offer or accept a rematch, unless one of the players has since been deleted or banned."""
        live.seat(visitor)
        players = _players_at(live)
        banned = select(exists().where(bans.c.player_id.in_(players)))
        if DELETED_PLAYER in players or await self._store.read(lambda db: bool(db.scalar(banned))):
            raise IllegalError("There can be no rematch, because a player has left this site.")
        await accept_rematch(self._tables, live, visitor)

    async def _identify(self, credentials: Credentials, typed_name: str, terms: Terms) -> Newcomer:
        name = read_name(typed_name, self._name_length)
        player = Player(new_id(), "")
        if credentials.cookie:
            cookie_hash, now = hash_secret(credentials.cookie), self._tables.now()
            player = await self._store.write(get_or_create_player, cookie_hash, name, now)
        # Where its rating is shown, an account plays under its own name.
        if player.account and (terms.public or terms.rated):
            return Newcomer(credentials, player, player.name, name_is_fixed=True)
        return Newcomer(credentials, player, name or player.name, name_is_fixed=False)

    async def _assign_seats(
        self, newcomer: Newcomer, typed_seats: Sequence[str], typed_names: Sequence[str]
    ) -> list[seating.SeatAssignment]:
        seats = [seat.strip().lower() for seat in typed_seats]
        if "me" not in seats:
            raise InvalidError('At least one seat must be "me".')
        if len(typed_names) > seats.count("me"):
            raise InvalidError('There are more names than seats for "me".')
        # With no list of names, the first seat takes the newcomer's own and the rest have none.
        names: list[str | None] = [read_name(name, self._name_length) for name in typed_names]
        remaining = iter(names or [None])
        assignments: list[seating.SeatAssignment] = []
        for seat in seats:
            if seat == "me":
                assignments.append(newcomer.new_sitter(next(remaining, "")))
            elif seat == "open":
                assignments.append(None)
            elif seat.startswith("bot:"):
                assignments.append(seat.removeprefix("bot:").strip())
            elif seat.startswith("player:"):
                whom = newcomer.player.id, seat.removeprefix("player:").strip(), self._tables.now()
                sitter = await self._store.read(sitter_to_challenge, *whom)
                assignments.append(seating.Challenged(sitter))
            else:
                raise InvalidError(
                    'A seat is "me", "open", "bot:LEVEL" or "player:ID", not "{seat}".',
                    seat=seat[:40],
                )
        return assignments

    async def _blocked_at(self, live: LiveTable, player: Player) -> Collection[str]:
        """Those whom a block keeps apart from a player. Blocks apply only at public tables."""
        if not live.table.terms.public:
            return ()
        return await self._store.read(blocked_with, player.id)

    async def _grant(self, newcomer: Newcomer, live: LiveTable) -> SeatGrant:
        visitor = newcomer.visitor_at(live)
        live.seat(visitor)  # Refuses a retried request from someone who has since left the table.
        seats = live.seats_of(visitor)
        sitters = [sitter for seat in seats if (sitter := live.sitter_at(seat))]
        tokens = [await self._issue_token(newcomer, sitter) for sitter in sitters]
        sent = newcomer.credentials.token
        first = tokens.index(sent) if sent in tokens else 0
        return SeatGrant(live.id, seats[first], tokens[first], tokens)

    async def _issue_token(self, newcomer: Newcomer, sitter: Sitter) -> str:
        token = newcomer.token_for(sitter)
        if hash_secret(token) not in sitter.token_hashes:
            proof = newcomer.credentials.token or newcomer.credentials.cookie or ""
            hashes = hash_secret(token), hash_secret(proof)
            await self._store.write(add_token, sitter.id, *hashes)
        return token


def _check_may_join(live: LiveTable, player: Player, blocked: Collection[str]) -> None:
    _check_account(live.table.terms, player)
    if any(other in blocked for other in _players_at(live)):
        raise ForbiddenError("You cannot sit at this table. Please choose another.")


def _check_challenger_is_ready(draft: EntryDraft, present: Collection[str]) -> None:
    """Accepting starts the clocks, and a challenger who has long gone would lose on time."""
    table = draft.table
    is_old = draft.at > table.waiting_since + FRESH_CHALLENGE_SECONDS
    if table.terms.has_short_clock and is_old and table.host not in present:
        raise IllegalError(
            "This game has a clock, and your challenger has left the table. Challenge them back."
        )


def _check_account(terms: Terms, player: Player) -> None:
    if terms.rated and not player.account:
        raise NoAccountError("A rated game needs an account. Sign in, or make one, and come back.")


def _players_at(live: LiveTable) -> list[str]:
    return [sitter.player for seat in live.table.people if (sitter := live.sitter_at(seat))]
