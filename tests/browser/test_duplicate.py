"""The game of the day, "Try my cards" and a duplicate tournament, as people meet them."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits,
    assert_fits_every_size,
    click_button,
    doubled_text,
    resize,
)
from tests.support.club import Person, people_at
from tests.support.cribbage_table import wait_for_prompt
from tests.support.duplicate import play_deals, play_out
from tests.support.table_page import open_table, resign
from tests.support.top3_table import play_to_end


def finish_for(page, server, choose=min):
    """Plays the page's table over HTTP, which is quicker than tapping, and opens it at its end."""
    page.wait_for_url("**/t/*")
    table = page.url
    # A page that had seen part of the game would replay the rest, and wait for taps.
    page.goto(f"{server.url}/health")
    page.evaluate("key => localStorage.removeItem(key)", f"pegboard.place.{table.split('/')[-1]}")
    with Person(server, "") as same:
        same.cookies.update({each["name"]: each["value"] for each in page.context.cookies()})
        last = play_out(same, table.replace("/t/", "/api/tables/"), choose)
    page.goto(table)
    return last


def assert_sound(page):
    assert_accessible(page)
    assert_fits_every_size(page, apart=["main .button", "main select"])
    resize(page, "phone")
    with doubled_text(page):
        assert_fits(page)


def test_the_game_of_the_day_from_home_to_the_comparison(visit, server):
    zone = "Pacific/Kiritimati"
    page = visit(server.url, "phone", timezone_id=zone)
    today = datetime.now(ZoneInfo(zone))
    page.click('[data-daily="cribbage"]')
    expect(page.locator("#occasion")).to_have_text(re.compile(rf"{today:%A},? {today.day} "))
    expect(page.locator("#results")).to_be_hidden()
    page.click("#play")
    wait_for_prompt(page, "discard")
    expect(page.locator("#hint")).to_be_hidden()
    table = page.url

    onlooker = visit(table, timezone_id=zone)
    expect(onlooker.locator("#play")).to_have_text("Play")
    page.go_back()
    expect(page.locator("#play")).to_have_text("Back to my table")
    page.click("#play")
    page.wait_for_url(table)
    with people_at(server) as person:
        for other in person(), person():
            other.cookies["timezone"] = zone
            play_deals(other, other.ok("/api/daily/cribbage")["id"], max)
            # Seeing one's result grades the game, which the field's split waits for.
            other.ok("/api/daily/cribbage")
    scores = "–".join(map(str, finish_for(page, server)["view"]["scores"]))
    expect(page.locator("#compare")).to_be_visible()
    expect(page.locator("#check-seeds, #rematch, #try-my-cards")).to_have_count(0)
    page.click("#compare")

    expect(page.locator("#mine h2")).to_contain_text(scores)
    expect(page.locator("#mine")).to_contain_text("In your seat, Sage the Owl")
    expect(page.locator("#field")).to_contain_text("Players: 3.")
    expect(page.locator("#streak")).to_have_text("1 day in a row")
    expect(page.locator("#results tbody tr")).to_have_count(2)
    expect(page.locator("#round-1 .luck .card")).to_have_count(7)
    expect(page.locator("#round-1 .split li > :last-child")).to_have_text(["2 · 67%", "1 · 33%"])
    page.click("#first-parted a")
    expect(page.locator(":target .parting .mark")).to_have_count(2)
    assert_each_deal_adds_up(page, scores)
    assert_sound(page)

    page.click("#share")
    lines = page.input_value("dialog textarea").splitlines()
    assert (len(lines), lines[-1]) == (5, f"{server.url}/daily/cribbage")
    assert not re.search(r"\d|won|lost", lines[1] + lines[2])
    page.keyboard.press("Escape")
    page.get_by_role("link", name="The day before").click()
    expect(page.locator("#mine")).to_contain_text("will not be ranked")
    page.goto(server.url)
    expect(page.locator('[data-daily="cribbage"] small')).to_have_text("✓ Finished")


def assert_each_deal_adds_up(page, final):
    read = "rows => rows.map(row => [row.cells[0].innerText, row.cells[1].innerText])"
    mine = theirs = 0
    for deal in page.locator(".compared").all():
        cells = dict(deal.locator("tbody tr").evaluate_all(read))
        if cells["Score"]:
            assert ("Crib" in cells) == ("Your crib" in deal.locator(".luck").inner_text())
            mine += sum(int(cells.get(label, 0)) for label in ("Pegged", "Hand", "Crib"))
            theirs += int(cells["Points against"])
            assert cells["Score"] == f"{mine}–{theirs}"
    assert final == f"{mine}–{theirs}"


def test_a_friend_tries_my_dice_and_i_take_the_other_side(visit, server):
    body = {"name": "Ann", "options": {"attempts": 2, "joker": True}}
    ann = open_table(visit, server, ["me", "bot:greedy"], game="top3", body=body)
    finish_for(ann, server, max)
    ann.click("#try-my-cards")
    bo = visit(ann.input_value("#invitation-link"), "phone")
    expect(bo.locator("#mine")).to_contain_text("Ann has played this game")
    bo.get_by_label("Your name").fill("<b>Bo</b>")
    bo.click("#play")
    bo.wait_for_url("**/t/*")
    play_to_end(bo)
    bo.click("#check-seeds")
    expect(bo.locator(".seed-check")).to_contain_text("and all match")
    bo.keyboard.press("Escape")
    bo.click("#compare")
    expect(bo.locator("#round-1 thead th")).to_have_text(["You", "Ann"])
    expect(bo.locator("#round-1 .luck .die")).to_have_count(6)
    bo.select_option("#other", label="Sage the Owl")
    expect(bo.locator("#round-2 thead th")).to_have_text(["You", "Sage the Owl"])
    assert_sound(bo)

    ann.click("#compare")
    expect(ann.locator("#round-1 thead th")).to_have_text(["You", "<b>Bo</b>"])
    ann.click("#other-side")
    ann.click("#play")
    assert finish_for(ann, server)["seat"] == 1


def test_a_director_opens_a_duplicate_tournament_and_ends_it(visit, server):
    director = visit(f"{server.url}/new/top3/tournament", "phone")
    director.check('[name="format"][value="knockout"]')
    director.check('[name="place"][value="duplicate"]')
    expect(
        director.locator('[name="best_of"], [name="rounds"]').locator("visible=true")
    ).to_have_count(0)
    director.fill('[name="games"]', "2")
    director.get_by_text("An evening").click()
    assert_accessible(director)
    director.click("#start")
    director.locator("dialog .button.primary").click()
    click_button(director, "Open it for play")
    expect(director.locator("#status")).to_contain_text("Open until")

    ann, bo = visit(director.url, "phone"), visit(director.url)
    for page, name in (ann, "Ann"), (bo, "Bo"):
        page.click("#say-who")
        page.get_by_role("textbox", name="Your name").fill(name)
        click_button(page, "Join")
        expect(page.locator("#play")).to_have_text("Play game 1")
    ann.click("#play")
    finish_for(ann, server)
    ann.click("#compare")
    ann.get_by_role("link", name="Back to the tournament").click()
    expect(ann.locator("#play")).to_have_text("Play game 2")
    expect(ann.locator("#play-ranking tbody th")).to_have_text(["1. Ann"])
    expect(bo.locator("#standings tbody td:nth-of-type(4)")).to_have_text(["0", "0"])
    expect(bo.locator("#play-ranking")).to_be_hidden()
    assert_sound(ann)
    bo.click("#play")
    resign(bo)

    director.click("#more-tools")
    click_button(director, "End it now")
    director.locator("dialog[open]").last.get_by_role("button", name="End it now").click()
    expect(director.locator("#play-ranking tbody th")).to_have_text(["1. Ann"])
    director.get_by_role("link", name="Compare: Game 1").click()
    expect(director.locator("#results tbody tr")).to_have_count(3)
    expect(director.locator("#results")).to_contain_text("Left")
    expect(director.locator("#round-5")).to_be_visible()


def test_a_long_tournament_lists_ten_games_and_folds_the_earlier_ones(visit, server):
    with Person(server, "Ann") as ann:
        body = {"name": "Winter", "game": "top3", "format": "duplicate", "rounds": 90}
        opened = ann.ok("/api/tournaments", body)
        ann.ok(f"/api/tournaments/{opened['id']}/start", {})
        page = visit(opened["url"], "phone")
        in_sight = page.locator("#deals li:visible b")
        expect(in_sight).to_have_text([f"Game {number} of 90" for number in range(1, 11)])
        ann.ok(f"/api/tournaments/{opened['id']}/close", {})
    expect(in_sight).to_have_text([f"Game {number} of 90" for number in range(81, 91)])
    assert_accessible(page)
    page.get_by_text("Earlier games").click()
    expect(in_sight).to_have_count(90)
