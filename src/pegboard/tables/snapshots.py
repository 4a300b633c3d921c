"""What one seat, or a watcher, is told of a table. Everything sent goes through here."""

from collections.abc import Iterable

from pegboard.game import Json
from pegboard.tables.clocks import HAND_OVER_AFTER
from pegboard.tables.log import Entry
from pegboard.tables.room import Room
from pegboard.tables.sitters import Visitor
from pegboard.tables.table import Table


def snapshot(room: Room, visitor: Visitor, seat: int | None, now: float) -> Json:
    table = room.table
    match, to_act = table.match, table.to_act
    view = table.state.view(seat)
    if match.ending:
        view = view | {"winners": match.winners}
    return {
        "seq": table.seq,
        "status": table.status,
        "seat": seat,
        "decision": 0 if seat is None else table.decisions[seat],
        "legal": table.state.legal(seat) if seat is not None and seat in to_act else (),
        "view": view,
        "match": {
            "game": match.game,
            "best_of": table.terms.options["best_of"],
            "wins": match.wins,
            "points": match.points,
            "winners": match.winners,
        },
        "to_act": to_act,
        "now": now,
        "deadlines": [c and c.deadline for c in table.clocks]
        if table.terms.clock
        else table.clocks,
        "ending": match.ending,
        "seeding": {
            "game": match.game,
            "hash": table.seed_hash,
            "wanted": not table.started and seat in table.owing_randomness,
            "randomness": {str(n): s.randomness for n, s in enumerate(table.seats) if s.randomness},
            "set": match.game == 1 and table.terms.is_set,
        },
        "previous": _previous_game(table, seat),
        "table": describe(room, visitor),
    }


def describe(room: Room, visitor: Visitor) -> Json:
    """The terms and the company, which anyone with the link may know."""
    table = room.table
    room.company = room.company or _company(room)
    return {
        **room.company,
        "mine": room.seats_of(visitor),
        "rematch": {"accepted": table.rematch_accepted, "table": table.rematch},
        "waiting_since": table.waiting_since,
    }


def _company(room: Room) -> Json:
    table = room.table
    terms = table.terms
    seats, host = [], None
    for number, seat in enumerate(table.seats):
        sitter = room.sitters.get(seat.sitter or "")
        if sitter and sitter.id == table.host:
            host = number
        seats.append(
            {
                "kind": "bot" if seat.bot else "person" if sitter else "open",
                "name": sitter.name if sitter else "",
                "level": seat.bot,
                "side": table.state.side_of(number),
            }
        )
    return {
        "id": room.id,
        "game": terms.game.name,
        "options": terms.options,
        "public": terms.public,
        "rated": terms.rated,
        "hints": table.hints,
        "clock": terms.clock,
        "host": host,
        "seats": seats,
        "hand_over_after": HAND_OVER_AFTER,
    }


def events_seen(entries: Iterable[Entry], seat: int | None, after: int) -> list[Json]:
    return [
        {"seq": seq, **event.seen_by(seat)}
        for entry in entries
        for seq, event in enumerate(entry.events, entry.seq)
        if seq > after
    ]


def _previous_game(table: Table, seat: int | None) -> Json | None:
    """How a match's last game ended, for as long as the reader may still be looking at it."""
    if table.previous is None:
        return None
    readers = range(len(table.seats)) if seat is None else (seat,)
    if all(table.decisions[n] > table.first_decisions[n] for n in readers):
        return None
    return table.previous.view(seat)
