"""Who has played a set of deals, as one viewer may see it.

Nobody sees another's game, or its result, while they might still play those deals themselves.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import Connection, select

from pegboard.game import Json
from pegboard.people.contacts import read_contacts
from pegboard.people.descriptions import read_names
from pegboard.store.names import borrowed_names
from pegboard.store.schema.clubs import members, tournaments
from pegboard.store.schema.tables import sitters, tokens
from pegboard.tables.sitters import DELETED_PLAYER, Visitor
from pegboard.tournaments import roster
from pegboard.tournaments.duplicate import playthroughs, ranking
from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.tournaments.duplicate.playthroughs import Playthrough
from pegboard.tournaments.duplicate.ranking import Score


class Field(NamedTuple):
    deals: DealSet
    viewer: str | None
    mine: Playthrough | None
    ranked: Sequence[Playthrough] = ()
    """The finished games that the viewer may count."""
    listed: Sequence[Playthrough] = ()
    """Those that they may see by name, and compare."""

    @classmethod
    def read(cls, connection: Connection, deals: DealSet, viewer: str | None, now: float) -> Self:
        mine = playthroughs.of_player(connection, deals.id, viewer)
        is_public = deals.is_closed(now) and club_of(connection, deals)
        if not (is_public or (mine and mine.outcome)):
            return cls(deals, viewer, mine)
        everyone = _first_of_each(playthroughs.of_deals(connection, deals.id))
        listed = finished = [each for each in everyone if each.outcome]
        if viewer and deals.kind == "day":
            contacts = (each for each in read_contacts(connection, viewer) if each.is_listed)
            known = {viewer, None, *(player for each in contacts for player in each.players)}
            listed = [each for each in finished if each.player_id in known]
        return cls(deals, viewer, mine, [each for each in finished if each.ranked], listed)

    def describe(self, connection: Connection) -> Json:
        side = self.deals.side
        scores = {
            each.id: Score.of(side, each.outcome)
            for each in (*self.ranked, *self.listed)
            if each.outcome
        }
        counted = {each.id: scores[each.id] for each in self.ranked}
        places = ranking.by_result(counted)
        by_play = ranking.by_play({each.id: [each] for each in self.ranked})
        names = self._names(connection)
        rows = [
            {"id": each.id, "bot": each.bot, **names[each.id], **scores[each.id]._asdict()}
            | {"place": places.get(each.id), "figures": each.figures and each.figures._asdict()}
            | {"play_place": by_play[each.id].place if each.id in by_play else None}
            | {"practice": bool(each.outcome and each.outcome.practice)}
            for each in sorted(self.listed, key=lambda each: scores[each.id].merit, reverse=True)
        ]
        summary = {"players": len(counted), "wins": sum(each.won for each in counted.values())}
        return {
            "mine": self.mine and _own(self.mine),
            "games": rows,
            "field": summary if counted else None,
        }

    def _names(self, connection: Connection) -> dict[str, Json]:
        if club := club_of(connection, self.deals):
            known = roster.shown_names(roster.read_roster(connection, club))
            return {each.id: {"name": known.get(each.member or 0, "")} for each in self.listed}
        names = read_names(connection, [each.player_id for each in self.listed if each.player_id])
        borrowed = {player for player, _ in borrowed_names(connection, [*names.items()])}
        return {
            each.id: {
                "name": names.get(each.player_id or "", ""),
                "guest": each.player_id in borrowed,
                "deleted": each.player_id == DELETED_PLAYER,
            }
            for each in self.listed
        }


def _own(game: Playthrough) -> Json:
    finished = game.outcome is not None
    return {"id": game.id, "table": game.table_id, "ranked": game.ranked, "finished": finished}


def _first_of_each(games: Sequence[Playthrough]) -> list[Playthrough]:
    first: dict[str, Playthrough] = {}
    for each in games:
        player = None if each.member or each.player_id == DELETED_PLAYER else each.player_id
        first.setdefault(player or each.id, each)
    return [*first.values()]


def club_of(connection: Connection, deals: DealSet) -> str | None:
    """None unless they are a tournament's, and it has not been deleted."""
    query = select(tournaments.c.club_id).filter_by(id=deals.tournament or "")
    return connection.scalars(query).first()


def viewer_of(connection: Connection, deals: DealSet, visitor: Visitor) -> str | None:
    """The cookie's player, or that of a token for a seat with these deals or for their club."""
    if not visitor.token_hash:
        return visitor.player
    holder = {"club_id": club_of(connection, deals) or "", "token_hash": visitor.token_hash}
    if player := connection.scalar(select(members.c.player_id).filter_by(**holder)):
        return str(player)
    seats = select(sitters).join(tokens).where(tokens.c.token_hash == visitor.token_hash)
    if seat := connection.execute(seats).first():
        own = playthroughs.of_player(connection, deals.id, seat.player_id)
        return seat.player_id if own and own.table_id == seat.table_id else None
    return None
