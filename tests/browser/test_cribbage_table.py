"""The details of one deal at the cribbage table."""

import json

from playwright.sync_api import expect

from tests.support.cribbage_table import (
    HAND,
    MAIN,
    PRESET_PLAYS,
    card,
    cards,
    discard,
    expect_scores,
    open_cribbage_table,
    open_preset_deal,
    play,
    play_on,
    press_continue,
    reach_the_show,
    snapshot,
    tap,
    wait_for_prompt,
)
from tests.support.table_page import hold_move


def pegs_of(page, side):
    """How far along the first street a side's front and back pegs stand."""
    pegs = page.locator(f'.board .peg[data-track="{side}"]')
    return sorted(pegs.evaluate_all("all => all.map(p => parseFloat(p.style.translate))"))[::-1]


def test_a_deal_from_the_cut_to_the_crib(visit, server):
    page = open_preset_deal(visit, server)
    assert cards(page, ".cut .card") == []
    expect(page.locator(".cut-result")).to_contain_text("cuts the lowest card and deals first")
    assert cards(page, HAND) == ["AD", "2D", "5H", "6C", "7D", "JS"]
    expect(page.locator(".crib")).to_contain_text("’s crib")

    for name in ("JS", "5H", "5H", "AD", "2D"):
        tap(card(page, name))
    assert cards(page, ".chosen") == ["AD", "2D"]
    page.click(MAIN)
    expect(page.locator("#starter")).to_have_accessible_name("king of spades")
    assert cards(page, ".crib .card") == cards(page, ".far-seats .card") == [""] * 4

    play(page, "7D")
    wait_for_prompt(page, "play")
    front, back = pegs_of(page, side=1)
    play(page, "6C")
    wait_for_prompt(page, "play")
    leapt, stayed = pegs_of(page, side=1)
    assert back < front == stayed < leapt

    page.reload()
    expect(page.locator(".remarks span:not(.peg)")).to_have_text(
        ["A run of three for three", "Thirty-one for two"]
    )
    play(page, "JS", "5H")
    wait_for_prompt(page, "read")
    expect(page.locator(".remarks")).to_contain_text("One for the go")
    expect(page.locator(".remarks")).to_contain_text("One for the last card")
    press_continue(page)

    wait_for_prompt(page, "read")
    expect(page.locator(".show .spoken-count")).to_have_text(
        "Fifteen two, fifteen four, a run of three is seven, and his nobs is eight"
    )
    page.get_by_role("button", name="Run of 3").click()
    assert cards(page, ".shown-cards .lit") == ["5H", "6C", "7D"]
    expect_scores(page, [12, 5])
    for _ in range(3):
        press_continue(page)

    wait_for_prompt(page, "discard")
    expect_scores(page, [12, 16])
    expect(page.locator(".crib")).to_have_text("Your crib")
    page.keyboard.press("l")
    expect(page.locator(".deal-history h4 span")).to_have_text(["8 points", "6 points", "5 points"])
    expect(page.locator(".deal-history tr").nth(1)).to_contain_text("Fifteen for two")


def test_a_card_past_thirty_one_is_shaded_and_says_why(visit, server):
    script = ["deal AD 2D 3H 4C KD KS / 6C 7S 9H QC QD QH", "starter 8S"]
    page = open_cribbage_table(visit, server, body={"script": script}, dealer=0)
    wait_for_prompt(page, "discard")
    discard(page, "2D", "3H")
    play(page, "4C")
    wait_for_prompt(page, "play")
    assert cards(page, ".hand .dim") == ["KD", "KS"]
    card(page, "KS").click(force=True)
    expect(page.locator(".toast")).to_have_text(
        "The count is 24, so the king of spades would take it past 31."
    )
    assert cards(page, HAND) == ["AD", "KD", "KS"]


def test_with_two_taps_the_first_only_lifts_the_card(visit, server):
    page = open_preset_deal(visit, server, page_options={"settings": {"twoTap": True}})
    discard(page, "AD", "2D")
    play(page, "JS", "7D")
    assert cards(page, ".chosen") == ["7D"]
    assert snapshot(page)["view"]["pile"] == []
    play(page, "7D")
    expect(page.locator("#count")).to_have_text("15")


def test_my_card_shows_at_once_and_comes_back_if_it_is_refused(visit, server):
    page = open_preset_deal(visit, server)
    discard(page, "AD", "2D")
    wait_for_prompt(page, "play")
    wait_for_move = hold_move(page, "play 7D")
    page.reload()
    play(page, "7D")
    expect(page.locator(".pile .card")).to_have_attribute("data-card", "7D")
    assert cards(page, HAND) == ["5H", "6C", "JS"]
    onward, text = wait_for_move()
    onward.send(json.dumps(json.loads(text) | {"action": "play KH"}))
    expect(page.locator(".toast")).to_contain_text("not in your hand")
    expect(page.locator(HAND)).to_have_count(4)
    assert cards(page, ".pile .card") == []


def test_in_motion_the_show_lights_each_combination_in_turn(visit, server):
    page_options = {"settings": {"speed": "fast"}, "reduced_motion": "no-preference"}
    page = open_preset_deal(visit, server, page_options=page_options)
    page.evaluate("""() => {
        window.lit = new Set();
        new MutationObserver(() => {
            const cards = [...document.querySelectorAll(".shown-cards .lit")];
            lit.add(cards.map(card => card.dataset.card).join(" "));
        }).observe(document.querySelector(".show"), {subtree: true, attributes: true});
    }""")
    reach_the_show(page)
    wait_for_prompt(page, "read")
    assert page.evaluate("[...lit].filter(Boolean)") == ["5H JS", "5H KS", "5H 6C 7D", "JS"]

    # A press that begins during a count must not take it away if it ends meanwhile.
    # A script begins the press, so that it is in time on a slow machine. The mouse ends it.
    page.hover(MAIN)
    page.mouse.down()
    page.evaluate("""() => {
        const main = document.querySelector(".controls .main");
        main.click();
        return new Promise(done => setTimeout(() => {
            done(main.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true})));
        }));
    }""")
    wait_for_prompt(page, "read")
    page.mouse.up()
    wait_for_prompt(page, "read")
    expect(page.locator(".show .total")).to_have_text("6 points")


def test_a_card_can_be_played_while_the_last_one_is_still_animating(visit, server):
    page = open_preset_deal(visit, server, page_options={"settings": {"speed": "fast"}})
    discard(page, "AD", "2D")
    wait_for_prompt(page, "play")
    # With no timers, the table moves on only when a tap or a key ends the delay.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    tap(card(page, "7D"))
    page.wait_for_function("""() => {
        if (document.querySelector("#count").textContent == "15") return true;
        document.querySelector(".cribbage").dispatchEvent(new PointerEvent("pointerdown"));
    }""")
    assert page.get_attribute("#game", "data-settled") is None
    tap(card(page, "6C"))
    assert cards(page, ".pile .card") == ["7D", "8H", "6C"]


def test_a_hint_lights_the_best_discard_and_gives_its_figures(visit, server):
    page = open_preset_deal(visit, server, body={"hints": True})
    best = page.request.get(page.url.replace("/t/", "/api/tables/") + "/hint").json()["choices"][0]
    page.keyboard.press("h")
    expect(page.locator(".hint tbody td").first).to_have_text(f"{best['figures']['hand']:.1f}")
    assert cards(page, ".hand .lit") == best["action"].split()[1:]


def test_the_end_shows_the_skunk_the_score_chart_and_where_the_points_came_from(visit, server):
    page = open_preset_deal(visit, server, start=[109, 85])
    discard(page, "AD", "2D")
    play(page, *PRESET_PLAYS)
    play_on(page)
    expect_scores(page, [121, 90])
    expect(page.locator(".skunked")).to_contain_text("A skunk!")
    expect(page.locator(".score-chart svg")).to_have_accessible_name(
        "The score after each deal: 121–90."
    )
    expect(page.locator(".point-sources tbody td")).to_have_text(
        ["109", "4", "8", "0", "85", "5", "0", "0"]
    )


def test_a_card_played_with_no_connection_moves_the_count(visit, server):
    page = open_preset_deal(visit, server)
    discard(page, "AD", "2D")
    wait_for_prompt(page, "play")
    tap(card(page, "7D"))
    expect(page.locator("#count")).to_have_text("15")
    wait_for_prompt(page, "play")
    page.evaluate("WebSocket.prototype.send = () => {}")
    tap(card(page, "6C"))
    expect(page.locator(HAND)).to_have_count(2)
    assert cards(page, ".pile .card") == ["7D", "8H", "6C"]
    assert page.text_content("#count") == "21"
