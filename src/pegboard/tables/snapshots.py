"""The snapshots and events that a seat or a watcher is sent. All filtering happens here."""

from collections.abc import Iterable

from pegboard.game import Json, State
from pegboard.slices import with_checkpoints
from pegboard.tables.clocks import HAND_OVER_AFTER
from pegboard.tables.endings import promises
from pegboard.tables.live_table import LiveTable
from pegboard.tables.log import LogEntry
from pegboard.tables.seating import seats_to_return_to
from pegboard.tables.sitters import Visitor
from pegboard.tables.table import Table


def snapshot(live: LiveTable, visitor: Visitor, seat: int | None, now: float) -> Json:
    """The public part of a table, with what only this seat may see laid over it."""
    table = live.table
    seen = _public_part(table)
    seen |= {"seat": seat, "now": now, "table": describe_table(live, visitor)}
    if table.previous:
        seen["previous"] = _previous_game(table, table.previous, seat)
    if seat is not None:
        seen["view"] = seen["view"] | table.state.own_view(seat)
        seen["decision"] = table.decisions[seat]
        seen["may_take_back"] = bool(table.undo_points)
        seq, at = table.last_moves[seat]
        seen["last_move"] = {"seq": seq, "at": at} if at else None
        seen["promises"] = promises(live, seat)
        seen["seeding"]["wanted"] = seat in table.owing_randomness
        if seat in table.to_act:
            seen["legal"] = table.state.legal(seat)
    return seen


def _public_part(table: Table) -> Json:
    match, view = table.match, table.state.view(None)
    awarded = match.winners if match.ending else table.resigned_to(match.game)
    return {
        "seq": table.seq,
        "status": table.status,
        "decision": 0,
        "legal": (),
        "view": view | {"winners": awarded} if awarded else view,
        "match": {
            "game": match.game,
            "best_of": table.terms.options["best_of"],
            "wins": match.wins,
            "points": match.points,
            "winners": match.winners,
        },
        "to_act": table.to_act,
        "deadlines": [clock and clock.deadline for clock in table.clocks],
        "ending": match.ending,
        "seeding": {
            "game": match.game,
            "hash": table.seed_hash,
            "wanted": False,
            "randomness": {str(seat): text for seat, text in table.randomness.items()},
            "set": match.game == 1 and table.terms.is_preset,
        },
        "practice": table.practice,
        "may_take_back": False,
        "last_move": None,
        "previous": None,
        "promises": None,
    }


def describe_table(live: LiveTable, visitor: Visitor) -> Json:
    """A table's terms and seats, which anyone with the link may know."""
    table, terms = live.table, live.table.terms
    seats, host = [], None
    for number, seat in enumerate(table.seats):
        sitter = live.sitters.get(seat.sitter or "")
        if sitter and sitter.id == table.host and not terms.tournament:
            host = number
        invitee = live.sitters.get(seat.reserved_for or "")
        seats.append(
            {
                "kind": "bot" if seat.bot else "person" if sitter else "open",
                "name": sitter.name if sitter else "",
                "level": seat.bot,
                "side": table.state.side_of(number),
                "guest": bool(sitter and sitter.name_is_borrowed),
                "deleted": bool(sitter and sitter.deleted),
                "reserved_for": invitee.name if invitee else None,
            }
        )
    return {
        "id": live.id,
        "game": terms.game.name,
        "options": terms.options,
        "public": terms.public,
        "rated": terms.rated,
        "hints": table.hints,
        "against_computer": table.is_against_computer,
        "is_rematch": table.is_rematch,
        "clock": terms.clock,
        "slow": terms.slow,
        "tournament": terms.tournament,
        "deals": terms.deals,
        "sealed": table.is_sealed,
        "auto_last_card": terms.auto_last_card,
        "reserved_for_me": live.seat_reserved_for(visitor),
        "host": host,
        "seats": seats,
        "hand_over_after": HAND_OVER_AFTER,
        "mine": live.seats_of(visitor),
        "may_return_to": [*seats_to_return_to(live, visitor)],
        "rematch": {"accepted": live.rematch_offers_shown_to(visitor), "table": table.rematch},
        "waiting_since": table.waiting_since,
    }


def events_seen(entries: Iterable[LogEntry], seat: int | None, after: int) -> list[Json]:
    return [
        {"seq": seq, **event.seen_by(seat)}
        for entry in entries
        for seq, event in enumerate(with_checkpoints(entry.events), entry.seq)
        if seq > after
    ]


def _previous_game(table: Table, previous: State, seat: int | None) -> Json | None:
    """The final view of the match's previous game, until the reader has moved in this one."""
    readers = range(len(table.seats)) if seat is None else (seat,)
    if all(table.decisions[n] > table.first_decisions[n] for n in readers):
        return None
    awarded = table.resigned_to(table.match.game - 1)
    return previous.view(seat) | ({"winners": awarded} if awarded else {})
