"""One game's cards or dice, with all else that must be the same for everyone who plays them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Self

from sqlalchemy import Connection, Row, insert, select, update

from pegboard.errors import NotFoundError
from pegboard.fairness import new_seed
from pegboard.game import Game, Json
from pegboard.store.schema.duplicate import deal_sets
from pegboard.store.site_lock import lock_site
from pegboard.tables.seeds import SeedSource
from pegboard.tables.terms import Terms
from pegboard.tokens import new_id


class DealSet(NamedTuple):
    id: str
    origin: str
    terms: Terms
    bots: Sequence[str | None]
    """The level in each seat, and None in the player's."""
    seed: str
    randomness: Sequence[tuple[int, str]] = ()
    day: str | None = None
    tournament: str | None = None
    round: int | None = None
    closes_at: float | None = None
    """When its seed may be revealed. A tournament's has none until the tournament closes."""

    @classmethod
    def fresh(cls, origin: str, game: Game, options: Json, level: str, turn: int) -> Self:
        """New deals for seat 0, for game points. Who goes first alternates with `turn`."""
        options = {**options, **game.game_point_options}
        if game.first_turn_option:
            first = options.get(game.first_turn_option) or 0
            options[game.first_turn_option] = (first + turn) % 2
        terms = Terms(game, 2, game.read_options(options, 2))
        return cls(new_id(), origin, terms, (None, level), new_seed())

    @property
    def kind(self) -> Literal["day", "tournament", "shared"]:
        return "day" if self.day else "tournament" if self.tournament else "shared"

    @property
    def seat(self) -> int:
        return self.bots.index(None)

    @property
    def side(self) -> int:
        return self.terms.game.start(self.terms.options, self.terms.seats).side_of(self.seat)

    @property
    def table_terms(self) -> Terms:
        return self.terms._replace(deals=self.id)

    def is_closed(self, now: float) -> bool:
        return self.closes_at is not None and self.closes_at <= now

    def seeds(self, now: float) -> SeedSource:
        """Shared deals never close, so their seed is shown as each game ends, as it first was."""
        withheld = self.kind != "shared" and not self.is_closed(now)
        return SeedSource((self.seed,), withheld, tuple(self.randomness))


def add(connection: Connection, new: DealSet) -> DealSet:
    """Store deals, unless there are some of that origin already. Returns those that are stored."""
    lock_site(connection)
    if stored := with_origin(connection, new.origin):
        return stored
    add_new(connection, [new])
    return new


def add_new(connection: Connection, new: Iterable[DealSet]) -> None:
    rows = [each._asdict() | {"terms": each.terms.to_json()} for each in new]
    connection.execute(insert(deal_sets), rows)


def read(connection: Connection, deal_set_id: str) -> DealSet:
    if row := connection.execute(select(deal_sets).filter_by(id=deal_set_id)).first():
        return _from_row(row)
    raise NotFoundError("There is no such game. Check that you have the whole link.")


def with_origin(connection: Connection, origin: str) -> DealSet | None:
    row = connection.execute(select(deal_sets).filter_by(origin=origin)).first()
    return _from_row(row) if row else None


def of_tournament(connection: Connection, tournament_id: str) -> list[DealSet]:
    query = select(deal_sets).filter_by(tournament=tournament_id).order_by(deal_sets.c.round)
    return [*map(_from_row, connection.execute(query))]


def close_tournament(connection: Connection, tournament_id: str, now: float) -> None:
    lock_site(connection)
    still_open = update(deal_sets).filter_by(tournament=tournament_id, closes_at=None)
    connection.execute(still_open.values(closes_at=now))


def _from_row(row: Row[Any]) -> DealSet:
    return DealSet(**row._asdict())._replace(terms=Terms.from_json(row.terms))
