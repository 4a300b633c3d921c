"""A duplicate tournament, as a program runs one."""

import pytest

from pegboard.record import read_records, verify
from pegboard.tournaments.results_file import rank_results
from tests.support.duplicate import chance_in, lines_of, play_out
from tests.support.http import bearer, refusal
from tests.support.server import Server
from tests.support.tournaments import Night, program

SHORT = {"cribbage": {"target": 31}, "top3": {"attempts": 2}}


def duplicate(http, game="top3", **settings):
    return Night(
        http, game=game, format="duplicate", options=SHORT[game], **{"rounds": 1} | settings
    )


def sit(night, player):
    seated = night.ok("play", token=night.tokens[player])
    return f"/api/tables/{seated['id']}", bearer(seated["token"])


def play(night, player, choose=min):
    table, headers = sit(night, player)
    play_out(night.http, table, choose, headers)
    return table, lines_of(night.http, table, headers)


@pytest.mark.parametrize("game", SHORT)
def test_those_who_play_alike_get_the_same_game_and_everyone_gets_the_same_luck(http, game):
    night = duplicate(http, game, rounds=2, opponent="bot:random")
    hashes = [each["seed_hash"] for each in night.read()["deals"]]
    ann, bo = night.join("Ann"), night.join("Bo")
    assert refusal(night.send("play", token=night.tokens[ann])) == (409, "illegal")
    night.ok("start")
    cy = night.join("Cy")

    tables = []
    for _ in range(2):
        played = [play(night, ann), play(night, bo), play(night, cy, max)]
        tables.append([table for table, _ in played])
        anns, bos, cys = (lines for _, lines in played)
        assert anns == bos != cys
        luck = [chance_in(lines, "deal", "starter") for lines in (anns, cys)]
        if game == "top3":
            luck = [
                [a for a in chance_in(lines, "dice") if len(a.split()) == 6]
                for lines in (anns, cys)
            ]
        shared = min(map(len, luck))
        assert shared >= 2 and luck[0][:shared] == luck[1][:shared]
    assert refusal(night.send("play", token=night.tokens[ann])) == (409, "illegal")

    closed = night.ok("close")
    first_turns = []
    for published, of_round in zip(hashes, tables, strict=True):
        records = [read_records(http.get(f"{table}/record").text)[0] for table in of_round]
        assert {(verify(r).status, r.header("seed-hash")) for r in records} == {
            ("verified", published)
        }
        first_turns += {str(r.options.get("dealer", r.options.get("first"))) for r in records}
    assert first_turns == ["0", "1"]

    assert closed["status"] == "over" and closed["winners"]
    assert {(len(g["players"]), g["scores"] is None) for g in closed["games"]} == {(1, False)}
    for ranking in "standings", "play_ranking":
        rows = {row["player"]: row for row in closed[ranking]}
        assert rows[ann]["place"] == rows[bo]["place"] and rows[cy]["games"] == 2
    from_file = rank_results(http.get(f"{night.path}/results.csv").content, game)
    assert [(row.place, row.name, *row.totals[:3]) for row in from_file] == [
        tuple(row[key] for key in ("place", "name", "points", "wins", "spread"))
        for row in closed["standings"]
    ]
    deals = f"/api/deals/{closed['deals'][0]['id']}"
    ids = {each["name"] or each["bot"]: each["id"] for each in http.get(deals).json()["games"]}
    compared = http.get(
        f"{deals}/comparison", params={"one": ids["Ann"], "other": ids["Cy"]}
    ).json()
    assert (
        compared["first_parted"] and sum(e["players"] for e in compared["rounds"][0]["field"]) == 3
    )


def test_an_entrant_sees_only_the_rounds_that_they_have_finished(http):
    night = duplicate(http, rounds=2, opponent="bot:greedy")
    ann, bo = night.join("Ann"), night.join("Bo")
    night.ok("start")
    for player in ann, ann, bo:
        play(night, player)

    def results(token):
        seen = http.get(night.path, headers=bearer(token)).json()
        return sorted((g["players"][0], g["round"]) for g in seen["games"] if g["scores"])

    assert results(night.tokens[ann]) == [(ann, 1), (ann, 2), (bo, 1)]
    assert results(night.tokens[bo]) == [(ann, 1), (bo, 1)]
    assert results(night.token) == []

    night.ok(f"players/{ann}/release")
    assert night.join("Ann") == ann
    assert results(night.tokens[ann]) == []
    assert refusal(night.send("play", token=night.tokens[ann])) == (409, "illegal")


def test_changing_names_gives_a_browser_no_second_try(http, ann):
    night = duplicate(http, opponent="bot:greedy")
    night.ok("start")
    first = ann.ok(f"{night.path}/join", {"name": "Ann"})["player"]
    play_out(ann, "/api/tables/" + ann.ok(f"{night.path}/play", {})["id"])
    ann.ok(f"{night.path}/players/{first}/release", {})
    assert ann.ok(f"{night.path}/join", {"name": "Annie"})["player"] != first
    assert refusal(ann.post(f"{night.path}/play", json={})) == (409, "illegal")


def test_a_director_may_admit_only_accounts_or_the_roster(http, ann, bo):
    night = duplicate(http, admit="accounts")
    assert refusal(ann.post(f"{night.path}/join", json={"name": "Ann"})) == (403, "no_account")
    ann.register().ok(f"{night.path}/join", {"name": "Ann"})
    assert [each["name"] for each in night.read()["roster"]] == ["Ann"]

    night = duplicate(http, admit="roster", players=["Bo"])
    assert refusal(bo.post(f"{night.path}/join", json={"name": "Bob"})) == (403, "forbidden")
    bo.ok(f"{night.path}/join", {"name": "bo"})
    assert [(each["name"], each["claimed"]) for each in night.read()["roster"]] == [("Bo", True)]


def test_a_tournament_may_have_a_thousand_games(http):
    night = duplicate(http, rounds=1000)
    ann = night.join("Ann")
    night.ok("start")
    play(night, ann)
    closed = night.ok("close")
    assert len({each["seed_hash"] for each in closed["deals"]}) == len(closed["games"]) == 1000
    assert [row["games"] for row in closed["play_ranking"]] == [1]


def test_a_long_tournament_has_room_for_fewer_players(http):
    night = duplicate(http, rounds=1000, players=[f"P{n}" for n in range(48)])
    refused = http.post(f"{night.path}/join", json={"name": "Bo"})
    assert (refused.status_code, "at most 48 players" in refused.text) == (413, True)


def test_what_cannot_be_done_in_duplicate_play_is_refused_with_its_cause(http):
    for settings, cause in [
        ({"opponent": "Bo"}, "bot:LEVEL"),
        ({"opponent": "bot:ace"}, "no bot called"),
        ({"playoffs": True}, "no playoffs"),
        ({"rounds": 1001}, "at most 1"),
    ]:
        body = {"name": "A", "game": "top3", "format": "duplicate", **settings}
        answer = http.post("/api/tournaments", json=body)
        assert answer.status_code == 422 and cause in answer.text
    night = duplicate(http, players=["Ann"])
    [game] = night.ok("start")["games"]
    result = f"games/{game['id']}", {"scores": [20, 10]}
    assert [night.send(*each).status_code for each in (result, ("rounds", {"rounds": 3}))] == [
        409,
        409,
    ]
    assert night.ok("close")["standings"][0]["spread"] == -10
    assert night.send(f"changes/{night.changes()[0]['number']}/undo").status_code == 409
    assert night.ok(*result)["standings"][0]["spread"] == 10


@pytest.mark.slow
def test_master_plays_the_same_after_a_kill_and_on_another_server_with_more_workers(postgres):
    database = postgres.new_database()
    with (
        Server(database) as one,
        Server(database, ["--workers", "2"]) as two,
        program(base_url=one.url) as http,
    ):
        night = duplicate(http, "cribbage", opponent="bot:master")
        ann, bo = night.join("Ann"), night.join("Bo")
        night.ok("start")
        _, anns = play(night, ann)
        table, headers = sit(night, bo)
        play_out(http, table, headers=headers, moves=3)
        one.kill()
        http.base_url = two.url
        assert play(night, bo) == (table, anns)
