"""A table in memory: the state that its log leads to, its sitters, and its listeners."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from pegboard.errors import ForbiddenError, NoTokenError
from pegboard.tables.log import LogEntry
from pegboard.tables.sitters import ANONYMOUS, Sitter, Visitor
from pegboard.tables.table import Table

Listener = Callable[[LogEntry], None]
MoveIds = list[dict[str, str]]
"""For each seat, the action of each stored move by the move's id, to recognise retries."""

_BASE_BYTES = 8000
_BYTES_PER_MOVE = 200


def note_moves(move_ids: MoveIds, entry: LogEntry) -> None:
    for step in entry.steps:
        if "move" in step:
            move_ids[step["seat"]][step["move"]] = step.get("said") or step["action"]


class LiveTable:
    def __init__(self, table_id: str, table: Table, move_ids: MoveIds | None = None) -> None:
        self.id = table_id
        self.table = table
        self.sitters: dict[str, Sitter] = {}
        self.moves: MoveIds = move_ids or [{} for _ in table.seats]
        self.listeners: list[Listener] = []
        self.lock = asyncio.Lock()

    def estimated_bytes(self) -> int:
        moves = len(self.table.terms.opening) + sum(self.table.decisions)
        return _BASE_BYTES + _BYTES_PER_MOVE * moves

    def update_sitters(self, sitters: Iterable[Sitter]) -> None:
        self.sitters.update((sitter.id, sitter) for sitter in sitters)

    def advance(self, entry: LogEntry, table: Table) -> None:
        """Apply an entry that has been stored, and call the listeners with it."""
        self.table = table
        note_moves(self.moves, entry)
        for listener in self.listeners:
            listener(entry)

    def sitter_at(self, seat: int) -> Sitter | None:
        return self.sitters.get(self.table.seats[seat].sitter or "")

    def seats_of(self, visitor: Visitor) -> Sequence[int]:
        return [
            number
            for number, seat in enumerate(self.table.seats)
            if (person := seat.person) and visitor.matches(self.sitters[person])
        ]

    def seat_reserved_for(self, visitor: Visitor) -> int | None:
        reservations = self.table.reservations.items()
        return next(
            (n for n, sitter in reservations if visitor.matches(self.sitters[sitter])), None
        )

    def seat_that_sent(self, move_id: str, visitor: Visitor) -> int | None:
        """Which of a visitor's seats has already made the move with this id, if any."""
        return next((seat for seat in self.seats_of(visitor) if move_id in self.moves[seat]), None)

    def rematch_offers_shown_to(self, visitor: Visitor) -> Sequence[int]:
        """The seats that have asked for a rematch, except players whom the visitor has blocked."""
        offers = self.table.rematch_accepted
        if not offers:
            return offers
        blocked = {p for me in self.sitters.values() if visitor.matches(me) for p in me.blocked}
        return [n for n in offers if (other := self.sitter_at(n)) and other.player not in blocked]

    def check_may_look(self, visitor: Visitor) -> None:
        if self.table.is_sealed and not self.seats_of(visitor):
            raise ForbiddenError(
                "Others have yet to play this game, so only its player may see it."
            )

    def viewpoint(self, visitor: Visitor, requested: int | None = None) -> int | None:
        """The seat from which a visitor sees the table; None for a watcher."""
        self.check_may_look(visitor)
        mine = self.seats_of(visitor)
        if requested is not None:
            if requested not in mine:
                raise ForbiddenError("That seat is not yours.")
            return requested
        if len(mine) > 1:
            return next((seat for seat in self.table.to_act if seat in mine), mine[0])
        if mine:
            return mine[0]
        if visitor.token_hash and not any(map(visitor.matches, self.sitters.values())):
            raise ForbiddenError("That token belongs to no seat at this table.")
        return None

    def seat(self, visitor: Visitor, requested: int | None = None) -> int:
        """The seat from which a visitor acts. Raises if they have none."""
        if visitor == ANONYMOUS:
            raise NoTokenError("Only a player can do that. Send your seat's token.")
        seat = self.viewpoint(visitor, requested)
        if seat is None:
            raise ForbiddenError("You have no seat at this table.")
        return seat
