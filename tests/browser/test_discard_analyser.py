"""The discard analyser, as a visitor uses it."""

from playwright.sync_api import expect

from pegboard.cribbage.engine import analyse_discards
from tests.support.browser import assert_accessible, assert_fits, resize

HAND = ["5H", "6D", "7C", "JS", "QD", "KC"]


def test_six_tapped_cards_get_fifteen_ranked_throws(server, visit):
    page = visit(f"{server.url}/discard", size="phone")
    assert_fits(page)
    for card in HAND:
        page.click(f"#deck [data-card='{card}']")

    expect(page.locator("#verdict")).to_contain_text("6♦")
    expect(page.locator("#throws tr")).to_have_count(15)
    expect(page.locator("#throws .spread [role=img]")).to_have_count(15)
    best = analyse_discards(HAND, dealer=True)[0]
    figures = [f"{best.hand:.2f}", f"{best.crib:+.2f}", f"{best.pegging:+.2f}", f"{best.win:.1%}"]
    assert page.locator("#throws .best td").all_inner_texts()[:4] == figures
    assert_accessible(page)
    for size in ("phone", "desktop"):
        resize(page, size)
        assert_fits(page)

    page.get_by_label("Their crib").check()
    expect(page.locator("#throws .best td").nth(1)).to_contain_text("−")
    page.reload()
    expect(page.get_by_label("Their crib")).to_be_checked()
    page.click("#held [data-card='KC']")
    expect(page.locator("#analysis")).to_be_hidden()
    expect(page.locator("#next-step")).to_have_text("Pick 1 more card.")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#held [data-card='KD']")).to_be_visible()
    expect(page.locator("#analysis")).to_be_visible()


def test_typed_cards_and_the_score_change_the_answer_and_mistakes_are_named(server, visitors):
    visitors.allow("400|422")
    page = visitors.visit(f"{server.url}/discard")
    for typed, problem in (("5H 1OH", "Did you mean 10H?"), ("5H 6D", "six cards")):
        page.fill("#typed", typed)
        page.keyboard.press("Enter")
        expect(page.locator("#problem")).to_contain_text(problem)

    page.fill("#typed", "a♥, 3d, 4c, 10 of spades, jd, qc")
    page.keyboard.press("Enter")
    expect(page.locator("#held button")).to_have_count(6)
    expect(page.locator("#problem")).to_be_empty()
    page.get_by_label("My score").fill("119")
    page.get_by_label("Their score").fill("117")
    expect(page.locator("#aside")).to_contain_text("wins less often at this score")
    page.get_by_label("My score").fill("121")
    expect(page.locator("#problem")).to_contain_text("from 0 to 120")
