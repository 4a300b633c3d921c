"""The hand counter and the board for real cards."""

import re

from playwright.sync_api import expect

from tests.support.browser import SIZES, announcements, assert_accessible, assert_fits, resize


def pick(page, *cards):
    for card in cards:
        page.locator(f"#deck [data-card='{card}']").click()


def peg(page, side, *amounts):
    keys = page.locator(".keys").nth(side)
    for points in amounts:
        if points > 5:
            keys.get_by_role("button", name="More").click()
        within = page.get_by_role("dialog") if points > 5 else keys
        within.get_by_role("button", name=re.compile(f"^{points} points?$")).click()


def expect_scores(page, *scores):
    expect(page.locator(".score")).to_have_text([str(score) for score in scores])


def expect_dealer(page, side):
    expect(page.locator(f".kitchen-side[data-track='{side}'] .tag")).to_be_visible()
    expect(page.locator(".kitchen-side .tag:visible")).to_have_count(1)


def new_match(page, sides, target, games):
    page.locator("#new-match").click()
    page.locator(f"[name=sides][value='{sides}']").check()
    page.get_by_label("Target score").fill(str(target))
    page.locator(f"[name=bestOf][value='{games}']").check()
    page.get_by_role("button", name="Start the match").click()


def fits_every_size(page, apart):
    for size in SIZES:
        resize(page, size)
        assert_fits(page, apart=apart)


def test_a_picked_hand_is_counted_and_its_address_can_be_shared(server, visit):
    page = visit(f"{server.url}/count", size="phone")
    pick(page, "9S", "8S", "2C", "2C", "7S", "6S")
    expect(page.locator("#next-step")).to_have_text("Now pick the starter.")
    assert_accessible(page)
    pick(page, "5H")
    expect(page.locator("#total")).to_have_text("13 points")
    page.get_by_role("button", name="Flush").click()
    expect(page.locator("#held .lit")).to_have_count(4)
    assert_accessible(page)
    fits_every_size(page, ["#held .card", ".combinations li"])
    page.get_by_label("This is the crib").check()
    expect(page.locator("#total")).to_have_text("9 points")

    friend = visit(page.get_by_label("Link to this hand").input_value())
    expect(friend.locator("#total")).to_have_text("9 points")
    preview = friend.locator("meta[property='og:title']")
    expect(preview).to_have_attribute("content", "9♠ 8♠ 7♠ 6♠ | 5♥: 9 points")
    friend.locator("#held [data-card='9S']").click()
    pick(friend, "KD")
    expect(friend.locator("#total")).to_have_text("8 points")


def test_typed_hands_of_every_form_and_a_slip(server, visit, visitors):
    visitors.allow("422")
    page = visit(f"{server.url}/count?cards=<b>5H</b>", size="desktop")
    expect(page.locator("#problem")).to_contain_text('"b" is not a card')
    for typed, selector, shown in [
        ("4c 4d 5c 5d 6c 6d", "#total", "46 points"),
        ("5♥ 6♣ 7♠ 1OH", "#problem", "Did you mean 10H?"),
        ("[kh] 2h 4h 6h", "#total", "4 points"),
        ("4-4-4-3-8", "#answer", "flush and nobs were not counted"),
    ]:
        page.locator("#typed").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(selector)).to_contain_text(shown)
    assert "14 points" in announcements(page)


def test_the_board_pegs_undoes_and_survives_a_reload(server, visit):
    page = visit(f"{server.url}/board", size="phone")
    page.get_by_label("Name of player 1").fill("<b>Zoë</b>")
    peg(page, 0, 2, 12)
    peg(page, 1, 1, 3)
    page.get_by_role("button", name="Pass the deal").click()
    page.reload()
    expect_scores(page, 14, 4)
    expect_dealer(page, 1)
    expect(page.locator("#tally th").first).to_have_text("<b>Zoë</b>")
    expect(page.locator(".board")).to_have_attribute("aria-label", re.compile("Pegs at 14, 4"))
    expect(page.locator(".board-skunk")).to_have_attribute("d", re.compile("^M.*M"))

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    other_tab.get_by_role("button", name="Undo").click(click_count=2)
    expect_scores(page, 14, 1)
    expect_dealer(page, 0)
    assert_accessible(page)

    new_match(page, 3, 61, 0)
    expect_scores(page, 0, 0, 0)
    fits_every_size(page, [".keys button", ".head > *"])
    page.get_by_role("button", name="Undo").click()
    expect_scores(page, 14, 1)


def test_the_board_tallies_a_match_with_skunks_even_offline(server, visit):
    page = visit(f"{server.url}/board")
    new_match(page, 2, 61, 3)
    page.context.set_offline(True)
    peg(page, 1, 30)
    peg(page, 0, 40, 29)
    expect_scores(page, 61, 30)
    expect(page.locator("#result")).to_contain_text("A skunk! Player 2")
    assert_accessible(page)
    page.get_by_role("button", name="Next game").click()
    expect_dealer(page, 1)
    peg(page, 1, 31)
    peg(page, 0, 40, 21)
    expect(page.locator("#result h2")).to_have_text("Player 1 wins the match")
    expect(page.locator("#tally td")).to_have_text(["2", "5", "0", "0"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#tally td")).to_have_text(["1", "3", "0", "0"])


def test_cards_of_a_kind_are_called_as_one(visit, server):
    page = visit(f"{server.url}/count?cards=5H+5D+5S+JC+5C")
    aloud = page.locator(".aloud")
    expect(aloud).to_contain_text("four of a kind is twenty-eight, and his nobs is twenty-nine")
    page.goto(f"{server.url}/count?cards=QH+QD+QS+KC+KD")
    expect(aloud).to_have_text("Three of a kind for six and a pair is eight")
