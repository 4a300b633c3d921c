"""The Top 3 table: keyboard, screen reader, screen sizes, hints and animation."""

import pytest
from playwright.sync_api import expect

from pegboard.record import read_records, replay
from tests.support.browser import (
    SIZES,
    announcements,
    assert_accessible,
    assert_fits,
    double_text,
    resize,
)
from tests.support.sizes import widths
from tests.support.table_page import hold_move
from tests.support.top3_table import (
    KEEPABLE,
    PARTS,
    ROLL,
    in_tray,
    keep,
    keepable,
    on_ladder,
    open_top3_table,
    play_to_end,
    press,
    roll,
    roll_and_keep,
    totals,
)

FOUR_POINTS = ("3 1 4 6 3", "5 1 2 6", "1 4 2", "3 2")
EIGHT_NAMES = [
    "Bartholomew Higginbotham",
    "김민준",
    "<b>Zoë</b> #1",
    "Di",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
]


@pytest.fixture
def page(visit, server):
    return visit(f"{server.url}/health", size="desktop")


def test_a_game_by_keyboard_is_announced_once_and_in_order(page):
    rolls = ("5+4 2+3", *FOUR_POINTS, "6 6 6 6 6")
    open_top3_table(page, ["me", "me"], *rolls, names=["Ann", "Bo"], attempts=1)

    def key(name, focused):
        expect(page.locator(":focus")).to_have_accessible_name(focused)
        expect(page.locator(":focus")).to_have_attribute("aria-disabled", "false")
        page.keyboard.press(name)

    key("Enter", "Roll")
    expect(page.locator(".top3-prompt")).to_have_text("Ann starts.")
    key("Space", "Roll")
    key("Enter", "Keep the 1, for 1 point")
    key("r", "Roll 4 dice")
    key("ArrowLeft", "Keep the 5, for 2 points")
    key("Shift+Tab", "Keep the 6, for 2 points")
    key("p", "Keep the 2, for 2 points")
    key("Enter", "Keep the 2, for 2 points")
    key("Enter", "Roll 3 dice")
    key("4", "Keep the 4, for 4 points")
    key("Enter", "Roll 2 dice")
    expect(page.locator(".top3-prompt")).to_have_text("Bo, your turn to roll.")
    key("Enter", "Roll")
    key("6", "Keep the 6, for 1 point")
    expect(page.locator("dialog.end :focus")).to_be_visible()

    announced = announcements(page)
    first = announced.index("Ann rolls 5 and 4. Bo rolls 2 and 3. Ann starts.")
    assert announced[first + 1 : first + 14] == [
        "Ann rolls 3, 1, 4, 6 and 3. Keep the lowest die.",
        "Ann keeps the 1.",
        "Ann rolls 5, 1, 2 and 6. Keep a die higher than 1.",
        "Attempt 1 of 1. Ann has 0 points. Bo has 0 points. Kept 1, worth 1 point."
        " Ann rolls 5, 1, 2 and 6. Keep a die higher than 1.",
        "Ann keeps the 2.",
        "Ann rolls 1, 4 and 2. Keep a die higher than 2.",
        "Ann keeps the 4.",
        "Ann rolls 3 and 2.",
        "No die was higher than 4. Ann scores 4 points. Total: 4.",
        "Bo, your turn to roll.",
        "Bo rolls 6, 6, 6, 6 and 6. Keep the lowest die.",
        "Bo keeps the 6.",
        "Nothing can beat a six. Bo scores 1 point. Total: 1.",
    ]


def test_eight_players_fit_every_screen_in_every_state(visit, server):
    page = visit(server.url)
    order = "1+2 3+4 2+6 1+1 2+2 3+3 4+4 6+6"
    rolls = (order, "3 1 4 6 3 joker 2", "5 1 2 6", "1 1 1", "1 2 3 4 5 joker 6")
    open_top3_table(
        page, ["me"] * 8, *rolls, names=EIGHT_NAMES, attempts=100, joker=True, hints=True
    )

    def inspect(apart=PARTS):
        for size in SIZES:
            resize(page, size)
            assert_fits(page, scrolls=False, apart=apart)
            assert page.eval_on_selector(".top3", "it => it.scrollHeight <= it.clientHeight")
        resize(page, "phone")
        assert_accessible(page)

    roll(page)
    expect(page.locator(".order .starts")).to_contain_text("Hal")
    inspect()
    roll_and_keep(page, 1)
    inspect()
    roll(page)
    assert keepable(page) == [5, 2, 6, 2]
    inspect()
    page.keyboard.press("h")
    expect(page.locator(".top3-hint tbody tr")).to_have_count(4)
    inspect(apart=())
    page.keyboard.press("Escape")
    keep(page, 5)
    roll(page)
    expect(page.locator(".end-reason")).to_have_text("No die was higher than 5.")
    inspect()
    page.keyboard.press("s")
    expect(page.locator("dialog .full")).to_contain_text("김민준")
    inspect(apart=())
    page.keyboard.press("Escape")
    double_text(page)
    assert_fits(page, apart=PARTS)
    roll_and_keep(page, 1)
    expect(page.locator(ROLL)).to_be_in_viewport()


@pytest.mark.parametrize(
    ("players", "sizes_with_dice"),
    [(2, {"sideways", "tablet", "desktop"}), (4, {"tablet", "desktop"}), (8, {"tablet"})],
)
def test_kept_dice_are_large_enough_to_read_or_one_tap_away(page, players, sizes_with_dice):
    rolls = ("1 1 1 1 1", "2 2 2 2", "4 4 4", "6 6")
    open_top3_table(page, ["me"] * players, *rolls, names=EIGHT_NAMES[:players], first=0)
    roll_and_keep(page, 1, 2, 4, 6)
    expect(totals(page).first).to_have_text("10")
    for size in SIZES:
        resize(page, size)
        assert_fits(page, scrolls=False, apart=PARTS)
        expect(page.locator(".compact .die")).to_have_count(4 if size in sizes_with_dice else 0)
        assert all(width >= 21.9 for width in widths(page, ".compact .die"))
        page.click(".open-sheet")
        expect(page.locator("dialog .die").last).to_be_in_viewport(ratio=1)
        assert min(widths(page, "dialog .die")) >= 22
        scrolls = page.eval_on_selector("dialog .full", "it => it.scrollWidth > it.clientWidth")
        assert scrolls == (players == 8 and size in ("phone", "sideways"))
        page.keyboard.press("Escape")


def test_the_end_of_a_crowded_game_fits_and_is_accessible(page):
    open_top3_table(page, ["me", *["bot:greedy"] * 7], *["6 6 6 6 6"] * 16, attempts=2, first=0)
    play_to_end(page)
    expect(page.locator(".top3-chart text:not(.axis-label)")).to_have_count(8)
    for size in SIZES:
        resize(page, size)
        assert_fits(page, scrolls=False, apart=[".top3-chart text"])
    assert_accessible(page)


def test_a_hint_that_is_asked_for_while_a_move_is_on_its_way_comes_after_it(page):
    wait_for_move = hold_move(page, "keep 1")
    open_top3_table(page, ["me"], "1 2 3 4 5", "2 3 4 5")
    roll_and_keep(page, 1)
    expect(page.locator(ROLL)).to_have_text("Roll 4 dice")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.keyboard.press("h")
    onward, text = wait_for_move()
    expect(page.locator("#hint")).to_contain_class("busy")
    assert not any(url.endswith("/hint") for url in asked)
    onward.send(text)
    expect(page.locator(".toast")).to_contain_text("Roll first")


def test_a_hint_gives_each_keep_its_worth_but_never_an_unseen_roll(page):
    open_top3_table(page, ["me"], "1 2 3 4 5", "2 2 2 2", "3 3 3", "4 5")
    roll_and_keep(page, 1, 2, 3)
    expect(page.locator(ROLL)).to_have_text("Roll 2 dice")
    page.keyboard.press("h")
    expect(page.locator(".toast")).to_be_visible()
    expect(page.locator(".top3-hint")).to_have_count(0)

    roll(page)
    assert keepable(page) == [4, 5]
    page.keyboard.press("h")
    expect(page.locator(".top3-hint tbody tr > *")).to_have_text(
        [*("5", "8", "17%", "9.00"), *("4", "7", "33%", "8.83")]
    )
    page.keyboard.press("Escape")
    expect(page.locator(".slot.marked")).to_have_attribute("data-face", "5")


def test_a_tap_ends_the_dice_animation_without_keeping_a_die(visit, server):
    page = visit(server.url, "desktop", settings={"speed": "slow"}, reduced_motion="no-preference")
    open_top3_table(page, ["me"], "2 2 2 2 2")
    # Held in the air, however slow this machine is.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    roll(page)
    expect(page.locator(".cube")).to_have_count(5)
    page.locator(".slot").first.click(force=True)
    assert keepable(page) == [2] * 5
    assert (page.locator(".cube").count(), on_ladder(page)) == (0, [])
    press(page, KEEPABLE)
    assert on_ladder(page) == [2]


def test_a_wrong_die_says_why_and_a_second_tab_carries_on(page):
    open_top3_table(page, ["me"], *FOUR_POINTS)
    roll(page)
    assert keepable(page) == [1]
    page.locator('.slot[data-face="4"]').click(force=True)
    expect(page.locator(".toast")).to_have_text("Keep the lowest die.")
    assert on_ladder(page) == []

    keep(page, 1)
    other = page.context.new_page()
    other.goto(page.url)
    roll_and_keep(other, 2, 4)
    roll(other)
    for tab in (other, page):
        expect(tab.locator(".top3-last-attempt")).to_contain_text("You score 4 points.")
        expect(tab.locator(".compact .points")).to_have_text(["4"])
        expect(tab.locator(ROLL)).to_have_text("Roll")


def test_a_read_only_table_shows_a_position_and_offers_no_move(page):
    open_top3_table(page, ["me"])
    record = "game: top3\nplayer: Ann\n\n0 roll\n* dice 1 3 3 4 6\n0 keep 1\n* dice 2 5 5 6\n"
    view = replay(read_records(record)[0]).view(0)
    page.evaluate(
        """async view => {
            const script = document.querySelector("script[src*='/js/lib/theme.js']").src;
            const {openReadOnlyTable} = await import(new URL("../table/read-only.js", script));
            const root = document.querySelector("#game").cloneNode();
            root.hidden = false;
            document.querySelector("#game").replaceWith(root);
            const players = [{name: "Ann", side: 0}];
            const table = await openReadOnlyTable(
                root, {game: "top3", options: view.options, players});
            table.show({views: [view], seat: 0, action: "keep 6"});
        }""",
        view,
    )
    assert (on_ladder(page), in_tray(page)) == ([1], [2, 5, 5, 6])
    expect(page.locator(".slot.marked")).to_have_attribute("data-face", "6")
    expect(page.locator(f"#roll:visible, {KEEPABLE}")).to_have_count(0)
