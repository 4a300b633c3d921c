"""A table in memory: a cache of its log, with whoever is listening."""

import asyncio
from collections.abc import Callable, Iterable

from pegboard.tables.errors import ForbiddenError, NoTokenError
from pegboard.tables.log import Entry
from pegboard.tables.sitters import STRANGER, Sitter, Visitor
from pegboard.tables.table import Table

Listener = Callable[[Entry], None]


class Room:
    __slots__ = ("__weakref__", "id", "listeners", "lock", "moves", "sitters", "table")

    def __init__(self, table_id: str, table: Table) -> None:
        self.id = table_id
        self.table = table
        self.sitters: dict[str, Sitter] = {}
        self.moves: dict[tuple[int, str], str] = {}
        """The action of each stored move, by seat and move id."""
        self.listeners: list[Listener] = []
        self.lock = asyncio.Lock()

    def meet(self, sitters: Iterable[Sitter]) -> None:
        for sitter in sitters:
            self.sitters[sitter.id] = sitter

    def advance(self, entry: Entry, table: Table) -> None:
        """Move on to an entry that is safely stored, and tell the listeners."""
        self.table = table
        for step in entry.steps:
            if "move" in step:
                self.moves[step["seat"], step["move"]] = step["action"]
        for listener in self.listeners:
            listener(entry)

    def sitter_at(self, seat: int) -> Sitter | None:
        return self.sitters.get(self.table.seats[seat].sitter or "")

    def seats_of(self, visitor: Visitor) -> list[int]:
        return [
            number
            for number, seat in enumerate(self.table.seats)
            if (person := seat.person) and visitor.is_(self.sitters[person])
        ]

    def viewpoint(self, visitor: Visitor, wanted: int | None = None) -> int | None:
        """The seat from which a visitor sees the table; None for a watcher."""
        mine = self.seats_of(visitor)
        if wanted is not None:
            if wanted not in mine:
                raise ForbiddenError("That seat is not yours.")
            return wanted
        if len(mine) > 1:
            return next((seat for seat in self.table.to_act if seat in mine), mine[0])
        if mine:
            return mine[0]
        if visitor.token_hash and not any(map(visitor.is_, self.sitters.values())):
            raise ForbiddenError("That token belongs to no seat at this table.")
        return None

    def seat(self, visitor: Visitor, wanted: int | None = None) -> int:
        """The seat from which a visitor acts."""
        if visitor == STRANGER:
            raise NoTokenError("Only a player can do that. Send your seat's token.")
        seat = self.viewpoint(visitor, wanted)
        if seat is None:
            raise ForbiddenError("You have no seat at this table.")
        return seat
