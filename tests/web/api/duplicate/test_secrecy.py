"""Whatever happens at another's table, a player who has yet to play is sent the same things."""

import re

import pytest

from tests.support.club import eventually, people_at
from tests.support.databases import sql
from tests.support.duplicate import play_out
from tests.support.routes import probe_every_route
from tests.support.server import Server

# What changes by itself, or says only that something has happened.
VOLATILE = re.compile(r'"(now|revision|due_at|last_at|until|seen_at|used_at)": ?[\d.]+')
# No game goes into these, but for the ZIP, which is dated and holds what /api/me/records does.
NEVER_THE_SAME = {"/metrics", "/api/practice/count", "/api/top3/sheet.pdf", "/api/me/records.zip"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A site of its own, on which nothing else changes."""
    with Server(tmp_path_factory.mktemp("secrecy") / "site.db") as running:
        yield running
    assert "Traceback" not in running.output


def everything_sent_to(readers, table, **parts):
    return {
        (number, probe.method, probe.route): (probe.status, VOLATILE.sub("", probe.text))
        for number, reader in enumerate(readers)
        for probe in probe_every_route(reader, table, read_only=True, **parts)
        if probe.route not in NEVER_THE_SAME
    }


@pytest.mark.parametrize(("kind", "game"), [("day", "cribbage"), ("tournament", "top3")])
def test_no_route_tells_anything_of_a_game_that_another_has_finished(server, kind, game):
    with people_at(server) as person:
        ann, bo, stranger = person("Ann").register(), person("Bo"), person()
        ann.beat(bo)
        assert bo.people()
        body = {"name": "A", "game": game, "format": "duplicate", "rounds": 1}
        opened = bo.ok("/api/tournaments", body)
        night = f"/api/tournaments/{opened['id']}"
        for each in ann, bo:
            each.ok(f"{night}/join", {"name": each.name})
        deals = bo.ok(f"{night}/start", {})["deals"][0]["id"]
        if kind == "day":
            deals = ann.ok(f"/api/daily/{game}")["id"]
        seated = ann.ok(f"/api/deals/{deals}/play" if kind == "day" else f"{night}/play", {})
        table = f"/api/tables/{seated['id']}"
        parts = {"game": game, "name": ann.name, "deals_id": deals, "tournament_id": opened["id"]}
        parts |= {"club_id": opened["club"], "person_id": bo.people()[ann.name]["id"]}

        everything_sent_to([bo], table, **parts)  # Some figures are counted at the first asking.
        eventually(
            lambda: not sql(server.db, "SELECT kind FROM jobs WHERE kind != 'close playthrough'")
        )
        eventually(lambda: not bo.ok(f"/api/me/statistics/{game}")["ungraded"])
        before = everything_sent_to([bo, stranger], table, **parts)
        play_out(ann, table)
        games = [each["id"] for each in ann.ok(f"/api/deals/{deals}")["games"]]
        after = everything_sent_to([bo, stranger], table, **parts)
        assert [key for key, sent in after.items() if sent != before[key]] == []
        assert len(after) > 200

        at_table = {
            key: sent
            for key, sent in after.items()
            if key[2].startswith("/api") and "{table_id}" in key[2]
        }
        assert {status for status, _ in at_table.values()} == {403}
        comparison = bo.get(
            f"/api/deals/{deals}/comparison", params=dict(zip(("one", "other"), games, strict=True))
        )
        assert comparison.status_code == 403
        with bo.socket(
            "/api/socket", {"topic": "chat", "subscribe": {"table": seated["id"]}}
        ) as socket:
            assert socket.next_error_code() == "forbidden"

        [seed] = sql(server.db, f"SELECT seed FROM deal_sets WHERE id = '{deals}'")
        own = everything_sent_to([ann], table, **parts)
        assert not [key for key, (_, text) in (own | after).items() if seed in text]
        for part, body in [("deals", {"other_side": True}), ("transfer", {})]:
            assert ann.post(f"{table}/{part}", json=body).status_code == 409
        changing = [
            p
            for p in probe_every_route(stranger, table, **parts)
            if "{table_id}" in p.route and p.method == "POST"
        ]
        assert {probe.status for probe in changing} == {403, 409}
