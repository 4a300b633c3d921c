"""Sharing a game's deals, and who is shown beside whom on the game of the day."""

import pytest

from pegboard.record import read_records, verify
from tests.support.duplicate import chance_in, lines_of, play_deals, play_out
from tests.support.http import refusal


def by_name(person, deals):
    return {each["bot"] or each["name"]: each for each in person.ok(f"/api/deals/{deals}")["games"]}


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("cribbage", ["bot:master", "me"], {"target": 31}),
        ("cribbage", ["me", "bot:casual", "bot:greedy"], {"target": 31, "lowball": True}),
        ("top3", ["me", "bot:random"], {"attempts": 2, "joker": True}),
    ],
)
def test_a_friend_who_plays_my_cards_as_i_did_gets_my_game(ann, bo, game, seats, options):
    table = ann.open(game, seats=seats, options=options, seeding=True)
    ann.ok(f"{table}/randomness", {"game": 1, "randomness": "ab" * 16})
    assert refusal(ann.post(f"{table}/deals", json={})) == (409, "illegal")
    play_out(ann, table)
    deals = ann.ok(f"{table}/deals", {})["id"]
    assert ann.ok(f"{table}/deals", {})["id"] == deals
    assert refusal(bo.post(f"{table}/deals", json={}))[0] in (401, 403)
    assert refusal(ann.post(f"/api/deals/{deals}/play", json={})) == (409, "illegal")

    invitation = bo.get(f"/api/deals/{deals}")
    assert (invitation.json()["games"], invitation.json()["shared"]["name"]) == ([], ann.name)
    assert table.rpartition("/")[2] not in invitation.text
    theirs = play_deals(bo, deals)
    assert sorted(lines_of(bo, theirs), key=str) == sorted(lines_of(ann, table), key=str)
    assert verify(*read_records(bo.get(f"{theirs}/record").text)).status == "verified"
    games = by_name(bo, deals)
    assert games.keys() == by_name(ann, deals).keys() == {ann.name, bo.name, "master"}
    assert games[ann.name]["figures"] == games[bo.name]["figures"]
    ids = {"one": games[ann.name]["id"], "other": games[bo.name]["id"]}
    assert ann.ok(f"/api/deals/{deals}/comparison", params=ids)["first_parted"] is None


def test_i_can_play_my_opponents_side_of_any_game_of_a_match(ann):
    table = ann.open(seats=["me", "bot:greedy"], options={"target": 31, "best_of": 3})
    play_out(ann, table)
    deals = ann.ok(f"{table}/deals", {"game": 2, "other_side": True})["id"]
    other_side = play_deals(ann, deals)
    assert ann.ok(other_side)["seat"] == 1
    first_deals = [
        chance_in(lines_of(ann, *each), "deal")[0] for each in [(table, None, 2), (other_side,)]
    ]
    assert first_deals[0] == first_deals[1]
    assert by_name(ann, deals).keys() == {ann.name, "greedy", "master"}


def test_a_game_between_people_cannot_be_shared(ann, bo):
    assert refusal(ann.post(f"{ann.beat(bo)}/deals", json={})) == (409, "illegal")


def test_the_day_names_my_people_and_only_counts_everyone_else(ann, bo, person):
    stranger = person("Cy")
    ann.beat(bo)
    assert ann.people()
    deals = ann.ok("/api/daily/top3")["id"]
    for player in ann, bo, stranger:
        play_deals(player, deals)
    assert by_name(ann, deals).keys() == {ann.name, bo.name, "master"}
    assert ann.ok("/api/me/daily")["top3"] == {"state": "finished", "streak": 1}
    players = ann.ok("/api/daily/top3")["field"]["players"]
    assert players >= 3
    ids = {
        "one": by_name(ann, deals)[ann.name]["id"],
        "other": by_name(stranger, deals)[stranger.name]["id"],
    }
    assert ann.get(f"/api/deals/{deals}/comparison", params=ids).status_code == 403

    [exported] = bo.ok("/api/me/export")["data"]["playthroughs"]
    assert exported["deal_set_id"] == deals
    bo.ok("/api/me/delete", {})
    assert by_name(ann, deals).keys() == {ann.name, "master"}
    assert ann.ok("/api/daily/top3")["field"]["players"] == players
