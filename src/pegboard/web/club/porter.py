"""Who may come in, and whose open socket must now be closed."""

import asyncio
import hmac
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from pegboard.club import sessions
from pegboard.club.accounts import banned
from pegboard.club.choices import Choices, read_choices
from pegboard.club.departures import banned_cookies
from pegboard.game import PegboardError
from pegboard.store.store import Store
from pegboard.tables.errors import ForbiddenError
from pegboard.tables.sitters import fingerprint
from pegboard.web.visitors import Caller, cookie_of

KEY_COOKIE = "pegboard-invitation"


class ClosedError(ForbiddenError):
    code = "closed"


@dataclass(eq=False, slots=True)
class OpenSocket:
    connection: HTTPConnection
    ending: asyncio.Timeout
    checked: str
    """The revision of the site's choices under which it was last found to be in order."""
    refusal: PegboardError | None = None

    def end(self, refusal: PegboardError) -> None:
        if not self.refusal:
            self.refusal = refusal
            self.ending.reschedule(0)


def caller_of(connection: HTTPConnection) -> Caller | None:
    caller: Caller | None = connection.scope["state"].get("caller")
    return caller


class Porter:
    """Keeps a copy of the host's choices and bans, so that letting someone in costs no query."""

    def __init__(self, store: Store) -> None:
        self.choices = Choices()
        self.sockets: set[OpenSocket] = set()
        self._store = store
        self._banned: frozenset[str] = frozenset()

    def refusal(self, connection: HTTPConnection) -> PegboardError | None:
        if self._banned and fingerprint(cookie_of(connection) or "") in self._banned:
            return banned()
        if key := self.choices.key:
            shown = connection.cookies.get(KEY_COOKIE, "").encode(errors="replace")
            if not hmac.compare_digest(shown, key.encode()):
                return ClosedError("This site is open only to those who have its invitation code.")
        return None

    async def catch_up(self) -> None:
        choices = await self._store.read(read_choices)
        if choices.revision != self.choices.revision:
            self._banned, self.choices = await self._store.read(banned_cookies), choices
        if unchecked := [s for s in self.sockets if s.checked != choices.revision]:
            await self._check(unchecked, choices.revision)

    async def _check(self, sockets: list[OpenSocket], revision: str) -> None:
        # One that has not said who it is yet waits for a later round.
        callers = {s: caller for s in sockets if (caller := caller_of(s.connection))}
        revoked = await self._store.read(partial(_revoked, callers=callers))
        for socket in self.sockets.intersection(sockets):
            if refusal := self.refusal(socket.connection):
                socket.end(refusal)
            elif socket in revoked:
                socket.end(ForbiddenError("You have been signed out."))
            elif socket in callers:
                socket.checked = revision


def _revoked(connection: Connection, callers: dict[OpenSocket, Caller]) -> set[OpenSocket]:
    """The sockets whose cookie or token no longer stands for the player that it did."""
    cookies = {
        socket: fingerprint(cookie_of(socket.connection) or "")
        for socket, caller in callers.items()
        if caller.visitor.player
    }
    by_token = {socket: caller for socket, caller in callers.items() if caller.visitor.token_hash}
    players = sessions.players_by_cookie(connection, set(cookies.values()))
    tokens = sessions.tokens_at(connection, {caller.table_id or "" for caller in by_token.values()})
    return {
        *(s for s, cookie in cookies.items() if players.get(cookie) != callers[s].visitor.player),
        *(s for s, caller in by_token.items() if caller.visitor.token_hash not in tokens),
    }
