"""The pages around the games: every size, theme and language, the settings and a new game."""

import re

import pytest
from playwright.sync_api import expect

from pegboard.games import GAMES
from pegboard.language import LANGUAGES, catalogue
from pegboard.web.game_site import game_sites
from pegboard.web.navigation import links_by_heading
from tests.support.browser import (
    SIZES,
    assert_accessible,
    assert_fits,
    double_text,
    doubled_text,
    resize,
)
from tests.support.club import eventually, host
from tests.support.cribbage_table import assert_laid_out, snapshot, wait_for_prompt
from tests.support.server import Server
from tests.support.table_page import open_table

NAVIGATION = links_by_heading(link for game in game_sites().values() for link in game.links)
PAGES = [
    "/",
    *(f"/{kind}/{game}" for kind in ("new", "rules", "learn") for game in GAMES),
    *(link.path for links in NAVIGATION.values() for link in links),
    *(f"/practice/{exercise}" for exercise in ("count", "discard", "keep", "pegging")),
    "/move",
    "/daily/cribbage",
]
MUST_NOT_OVERLAP = (
    ".site-header a",
    ".site-header button",
    "main .button:not(#start)",
    "main img",
    "h1",
    "select",
)


def open_expanded(page, url):
    page.goto(url)
    page.evaluate("document.querySelector('details')?.setAttribute('open', '')")


def assert_fits_with_text_doubled(page):
    with doubled_text(page):
        assert_fits(page, apart=MUST_NOT_OVERLAP)


def choose(page, name, value):
    page.check(f'[name="{name}"][value="{value}"]')


def start_game(page):
    page.click("#start")
    page.wait_for_url("**/t/*")
    return snapshot(page)["table"]


def test_every_page_is_accessible_and_fits_every_screen_and_text_size(visit, visitors, server):
    visitors.allow("404.*/nowhere")
    page = visit(server.url)
    for path in (*PAGES, "/nowhere"):
        open_expanded(page, server.url + path)
        for size in SIZES:
            resize(page, size)
            assert_fits(page, apart=MUST_NOT_OVERLAP)
        assert_accessible(page)
        resize(page, "phone")
        assert_fits_with_text_doubled(page)


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_pages_and_scripts_use_the_browsers_language_and_still_fit(visit, server, language):
    translate = catalogue(language).gettext
    page = visit(server.url, "phone", locale=language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("h1")).to_have_text(translate("Pull up a chair"))
    page.click("#open-settings")
    expect(page.get_by_role("dialog")).to_contain_text(
        translate("Each suit has a colour of its own.")
    )
    assert_fits(page)
    for path in PAGES:
        open_expanded(page, server.url + path)
        assert_fits(page, apart=MUST_NOT_OVERLAP)
        assert_fits_with_text_doubled(page)

    page.goto(f"{server.url}/new/cribbage")
    page.select_option("#seat-1", "open")
    page.click("#start")
    expect(page.locator("#invite h2")).to_have_text(translate("Send this link to a friend"))
    assert_fits(page, scrolls=False)
    page.get_by_role("button", name=translate("Seat the computer")).click()
    wait_for_prompt(page, "discard")
    assert_laid_out(page)
    page.click("#menu")
    assert_fits(page, scrolls=False)


def test_settings_apply_at_once_and_are_kept(visit, server):
    page = visit(server.url, "phone", theme="light")
    html = page.locator("html")
    page.click("#open-settings")
    assert_accessible(page)
    page.get_by_label("Dark").check()
    page.get_by_text("At the table").click()
    page.get_by_label("Four-colour deck").check()
    expect(html).to_have_attribute("data-scheme", "dark")
    double_text(page)
    assert_fits(page)
    overflowing = "keys => keys.filter(key => key.scrollWidth > key.clientWidth + 2).length"
    assert page.locator(".choices > *").evaluate_all(overflowing) == 0
    page.keyboard.press("Escape")
    expect(page.locator("#open-settings")).to_be_focused()

    page.click("#open-settings")
    page.get_by_role("dialog").get_by_role("button", name="Nederlands").click()
    expect(html).to_have_attribute("lang", "nl")
    page.goto(f"{server.url}/rules/top3")
    for name, value in {"lang": "nl", "data-scheme": "dark", "data-four-colour": "true"}.items():
        expect(html).to_have_attribute(name, value)


def test_a_term_in_the_rules_explains_itself(visit, server):
    page = visit(f"{server.url}/rules/cribbage")
    page.get_by_role("button", name="pone", exact=True).first.tap()
    expect(page.get_by_role("dialog", name="Pone")).to_contain_text("The dealer's opponent")


def test_a_bot_is_one_tap_away_and_home_lists_the_game(visit, server):
    page = visit(server.url, "phone")
    page.locator("#play-cribbage").dblclick()
    expect(page.locator(".hand .card")).to_have_count(6)
    table = page.url
    page.go_back()
    games = page.locator("#unfinished a")
    expect(games).to_have_text([re.compile("Cribbage with Biscuit the Dog.*Carry on")])
    assert_accessible(page)
    games.tap()
    page.wait_for_url(table)


def test_the_options_chosen_reach_the_table_and_are_remembered(visit, server):
    form = f"{server.url}/new/cribbage"
    page = visit(form, "phone")
    expect(page.get_by_label("Lowball")).to_be_hidden()
    page.click("#more summary")
    choose(page, "options.cards", 7)
    choose(page, "players", 3)
    expect(page.get_by_label("Seven-card")).to_be_hidden()
    page.fill('[name="name-0"]', "Ann")
    page.select_option("#seat-2", "open")
    choose(page, "level", "club")
    page.get_by_label("Lowball").check()
    choose(page, "options.counting", "muggins")
    choose(page, "options.best_of", 3)
    page.get_by_label("Target score").fill("91")
    page.locator('[name="options.start"]').nth(2).fill("10")
    page.get_by_label("First dealer").select_option("Seat 3")
    page.get_by_label("Allow hints").check()
    page.get_by_label("Public table").check()

    chosen = {"counting": "muggins", "best_of": 3, "target": 91, "start": [0, 0, 10], "dealer": 2}
    for _ in ("as chosen", "as remembered"):
        table = start_game(page)
        assert table["options"] == chosen | {"cards": 6, "lowball": False}
        assert [seat["name"] or seat["level"] for seat in table["seats"]] == ["Ann", "club", None]
        assert (table["hints"], table["public"], table["clock"]) == (True, True, 60)
        page.goto(form)

    page.click("#more summary")
    page.click("#standard")
    assert start_game(page)["options"] == GAMES["cribbage"].read_options({}, 3)


def test_top3_on_one_device_to_a_target(visit, server):
    page = visit(f"{server.url}/new/top3")
    page.select_option("#seat-1", "me")
    page.get_by_label("Name for seat 2").fill("Bo")
    expect(page.locator("#levels")).to_be_hidden()
    page.click("#more summary")
    page.get_by_label("Play with the joker").check()
    choose(page, "length", "target")
    table = start_game(page)
    assert (table["mine"], table["seats"][1]["name"]) == ([0, 1], "Bo")
    assert (table["options"]["target"], table["options"]["joker"]) == (50, True)


def test_options_that_make_no_sense_are_refused_with_the_reason(visit, visitors, server):
    visitors.allow("status of 4(00|22)")
    page = visit(f"{server.url}/new/cribbage")
    page.click("#more summary")
    page.locator('[name="options.start"]').first.fill("200")
    page.click("#start")
    expect(page.get_by_role("alert")).to_contain_text('from 0 to 120, not "200"')
    expect(page.locator('[name="options.start"]').first).to_have_value("200")


def test_the_lobby_under_a_long_site_name(visit, tmp_path):
    with Server(tmp_path / "db") as server:
        name = "Westmorland Evening Cribbage League"
        assert host(server, "name", name) == 0
        ann = open_table(visit, server, ["me", "open", "bot:club"], body={"public": True})
        expect(ann.get_by_role("heading", name="listed in the lobby")).to_be_visible()

        bo = visit(f"{server.url}/lobby")
        expect(bo.locator("#waiting .names")).to_have_text(re.compile("Ann.*Russet the Fox"))
        eventually(lambda: name in bo.request.get(server.url).text())
        bo.reload()
        expect(bo.locator(".brand")).to_have_text(name)
        for size in ("phone", "sideways", "tablet", "desktop"):
            resize(bo, size)
            brand, settings = (bo.locator(s).bounding_box() for s in (".brand", "#open-settings"))
            assert settings["y"] < brand["y"] + brand["height"] < 70, size
            assert_fits(bo)

        bo.get_by_label("Your name").fill("Bo")
        bo.get_by_role("link", name="Join").click()
        expect(bo.locator("#join-name")).to_have_value("Bo")
        for page in (ann, bo):
            page.close()


def test_a_card_has_its_bold_face_when_small_or_when_the_player_asks(visit, server):
    page = visit(f"{server.url}/rules/cribbage")
    classic, bold = page.locator(".card-classic").first, page.locator(".card-bold").first
    expect(bold).to_be_visible()
    expect(classic).to_be_hidden()

    double_text(page)  # These cards are sized in rem.
    expect(classic).to_be_visible()
    expect(bold).to_be_hidden()

    page.click("#open-settings")
    page.get_by_text("At the table").click()
    page.check("[name=largeCards]")
    expect(bold).to_be_visible()
    expect(classic).to_be_hidden()
