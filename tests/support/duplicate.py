"""Playing against the bot over HTTP, as the tests of duplicate play do."""

import time

from pegboard.record import read_records


def play_out(http, table, choose=min, headers=None, moves=1000):
    """Makes the move that `choose` picks from the legal ones. Returns the last snapshot."""
    seen, deadline = http.get(table, headers=headers).json(), time.monotonic() + 100
    while seen["status"] != "over" and moves:
        assert time.monotonic() < deadline
        if seen["legal"]:
            move = {"id": str(seen["decision"]), "decision": seen["decision"]}
            body, moves = move | {"action": choose(seen["legal"])}, moves - 1
            seen = http.post(f"{table}/moves", json=body, headers=headers).json()
        else:
            time.sleep(0.003)
            seen = http.get(table, headers=headers).json()
    return seen


def play_deals(person, deals, choose=min):
    """Returns the table's API path."""
    table = "/api/tables/" + person.ok(f"/api/deals/{deals}/play", {"name": person.name})["id"]
    play_out(person, table, choose)
    return table


def lines_of(http, table, headers=None, game=1):
    """One game's moves, as (seat, action)."""
    record = read_records(http.get(f"{table}/record", headers=headers).text)[game - 1]
    return [(line.seat, line.action) for line in record.lines]


def chance_in(lines, *verbs):
    return [action for seat, action in lines if seat is None and action.startswith(verbs)]
