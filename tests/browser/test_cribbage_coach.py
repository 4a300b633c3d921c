"""The pegging analyser, the puzzles for the play, the notebook, and playing for game points."""

import pytest
from playwright.sync_api import expect

from pegboard.web.games.cribbage.play_puzzles import ENDGAMES
from tests.support.browser import assert_accessible, assert_fits, click_button
from tests.support.practice import finish_a_game


def choose(page, action):
    for card in action.split()[1:]:
        page.click(f'#held [data-card="{card}"]')
    page.click("#choose")
    expect(page.locator("#feedback")).to_be_visible()


def test_a_position_is_tapped_or_typed_and_survives_a_reload(server, visit, visitors):
    visitors.allow("422.*/plays")
    page = visit(f"{server.url}/pegging", size="phone")
    for card in "4H", "5D", "6C", "KS", "9C", "QD":
        page.click(f"#deck [data-card='{card}']")
    expect(page.locator("#analysis")).to_contain_text("You dealt, and the count is 10.")
    expect(page.locator(".plays tbody tr")).to_have_count(4)
    assert_accessible(page)
    assert_fits(page)

    page.click("#kept [data-card='5D']")
    expect(page.locator("#problem")).to_contain_text("It is their turn")
    page.fill("[name=laid]", "qd 5d, 6 of hearts")
    page.fill("[name=mine]", "119")
    expect(page.locator("#verdict")).to_contain_text("Best: lay the 4♥")
    page.reload()
    expect(page.locator("#reason")).to_contain_text("It pegs out, and wins the game.")
    click_button(page, "Take back a card")
    expect(page.locator("#laid .card")).to_have_count(2)

    page.goto(f"{server.url}/discard?cards=2 5 7 8 J&dealer=false&mine=22&theirs=55")
    expect(page.locator("#throws tr")).to_have_count(10)
    page.click("#more summary")
    page.get_by_label("Game points").check()
    expect(page.locator("#worth")).to_have_text("Game points")
    expect(page.locator("#board-position")).to_contain_text("of being skunked")


def test_an_endgame_is_marked_and_a_mistake_from_a_game_comes_back(server, visit):
    name = "00000000000a"
    best = ENDGAMES.solve(name, ENDGAMES.question(name)["legal"][0]).grade.best.action
    page = visit(f"{server.url}/practice/endgame?puzzle={name}", size="phone")
    choose(page, best)
    expect(page.locator("#question")).to_have_text("You found the best choice.")
    assert_accessible(page)
    assert_fits(page)

    page.goto(f"{server.url}/practice/notebook")
    expect(page.locator("#question")).to_contain_text("Your notebook is empty")
    while not (book := reviewed_notebook(page, server))["question"]:
        finish_a_game(page, "cribbage", ["me", "bot:greedy"], start=[95, 95], stakes="game-points")
    page.reload()
    choose(page, book["question"]["legal"][0])
    expect(page.locator("#commentary")).to_contain_text("It comes back on")
    page.click("#next")
    expect(page.locator("#feedback")).to_be_hidden()
    assert reviewed_notebook(page, server)["due"] == book["due"] - 1

    page.goto(f"{server.url}/stats?game=cribbage")
    expect(page.locator("#habits strong")).to_contain_text("cost you most")
    kinds = page.request.get(f"{server.url}/api/me/statistics/cribbage").json()["kinds"]
    costliest = page.locator("#habits tbody tr").first.inner_text().split("\t")
    assert costliest[0].lower() in page.inner_text("#habits strong").lower()
    most = max(each["lost"] for each in kinds)
    assert float(costliest[1].rstrip("%")) / 100 == pytest.approx(most, abs=0.00051)


def reviewed_notebook(page, server):
    while (book := page.request.get(f"{server.url}/api/me/notebook/cribbage").json())["waiting"]:
        page.wait_for_timeout(200)
    return book


def test_a_record_with_unseen_cards_is_reviewed_and_advised(server, visit):
    page = visit(f"{server.url}/review", size="phone")
    page.fill(
        "#record",
        "game: cribbage\nplayer: Ann\nplayer: Bo\noptions: dealer=0\n"
        "* deal 4H 5D 6C 9S JD KC / ?\n0 discard 5D JD\n1 discard ?\n* starter 7S\n1 play 8S",
    )
    click_button(page, "Review it")
    expect(page.locator(".next-move")).to_contain_text("To move: Ann. The best choice is")
    expect(page.locator("#what-decided")).to_contain_text("were guessed")
    page.click("#step-forward")
    expect(page.locator("#commentary")).to_have_text("Bo gives ? to the crib.")
    shown = page.locator("#review-table [data-card]").evaluate_all(
        "a => a.map(e => e.dataset.card)"
    )
    assert set(filter(None, shown)) == {"4H", "5D", "6C", "9S", "JD", "KC"}
