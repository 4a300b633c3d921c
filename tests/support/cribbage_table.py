"""Playing at the cribbage table as a person does: by what the page shows."""

import time

from playwright.sync_api import expect

from tests.support.browser import PATIENCE, assert_fits

HAND = ".hand .card"
PLAYABLE = '.hand .card[aria-disabled="false"]'
MAIN = ".controls .main"
LINE = ("7D", "6C", "JS", "5H")

_WANTED = """() => {
    const seen = (selector) => document.querySelector(selector)?.checkVisibility();
    const main = document.querySelector(".controls .main");
    if (seen("dialog.end")) return "end";
    if (seen("#uncover")) return "uncover";
    if (!document.querySelector("#game[data-settled]")) {
        return seen(".controls.holding .main") && main.textContent != "Count it all" ? "read" : "";
    }
    if (seen(".claim-pad")) return "claim";
    const holding = seen('.hand .card[aria-disabled="false"]');
    if (holding) return seen(".controls .main") ? "discard" : "play";
    return seen(".controls .main") ? "answer" : "";
}"""

_APART = (
    ".scores li",
    ".board-wood",
    ".far .plate",
    ".far .role",
    ".seat-cards .spread",
    ".running",
    ".centre .spread",
    ".crib",
    ".talk p",
    ".mine .spread",
    ".show-head",
    ".shown",
    ".aloud",
    ".item",
    ".claim-pad",
    ".prompt",
    ".buttons",
    ".pack",
)


def open_table(visit, server, seats=("me", "bot:greedy"), *, wishes=(), looks=(), **options):
    """Ann's page at a new table. `wishes` go to the server, and `looks` to her browser."""
    page = visit(f"{server.url}/health", **dict(looks))
    body = {"game": "cribbage", "name": "Ann", "seats": seats, "options": options, **dict(wishes)}
    answer = page.request.post(
        f"{server.url}/api/tables", data=body, headers={"Origin": server.url}
    )
    assert answer.ok, answer.text()
    page.goto(f"{server.url}/t/{answer.json()['id']}")
    return page


def snapshot(page):
    return page.request.get(page.url.replace("/t/", "/api/tables/")).json()


def card(page, name, within=HAND):
    return page.locator(f'{within}[data-card="{name}"]')


def cards(page, selector):
    return page.locator(selector).evaluate_all("cards => cards.map(card => card.dataset.card)")


def tap(target):
    """Cards overlap, so a finger goes for the corner that shows."""
    target.click(position={"x": 12, "y": 24})


def wanted(page):
    """What the page asks of its player now; empty while it waits for someone else."""
    return page.evaluate(_WANTED)


def until(page, *asked):
    """Waits for the page to ask something, which must be one of these if any are given."""
    found = page.wait_for_function(_WANTED).json_value()
    assert not asked or found in asked
    return found


def discard(page, *names):
    for name in names:
        tap(card(page, name))
    page.click(MAIN)


def play(page, *names):
    for name in names:
        until(page, "play")
        tap(card(page, name))


def take_turn(page, asked):
    """Does the first thing that is open."""
    if asked == "uncover":
        page.click("#uncover")
    elif asked == "play":
        tap(page.locator(PLAYABLE).first)
    elif asked == "discard":
        while page.get_attribute(MAIN, "aria-disabled") == "true":
            tap(page.locator(f"{HAND}:not(.chosen)").last)
        page.click(MAIN)
    else:
        page.click(MAIN)


def play_on(*pages, stop=lambda page, asked: False, turn=take_turn):
    """Plays until every page shows the end, or `stop` says so."""
    playing, last_move = list(pages), time.monotonic()
    while playing:
        assert time.monotonic() - last_move < PATIENCE / 1000, "Nobody is asked to do anything"
        for page in list(playing):
            asked = until(page) if len(playing) == 1 else wanted(page)
            if asked and stop(page, asked):
                return page
            if asked == "end":
                playing.remove(page)
            elif asked:
                turn(page, asked)
                last_move = time.monotonic()
    return None


def expect_scores(page, scores):
    expect(page.locator(".scores b")).to_have_text([str(score) for score in scores])


def assert_laid_out(page):
    """Nothing scrolls or overlaps, the starter is bottom right, and the count is on the left."""
    assert_fits(page, scrolls=False, apart=_APART)
    spare = page.evaluate(
        "[...document.querySelectorAll('.cribbage')].map(t => [t.scrollWidth - t.clientWidth,"
        " t.scrollHeight - t.clientHeight])[0]"
    )
    width, height = page.viewport_size["width"], page.viewport_size["height"]
    assert max(spare) <= 0, f"The table overflows by {spare} at {width}x{height}"
    starter = page.locator("#starter").bounding_box()
    assert width - starter["x"] - starter["width"] < 30
    assert height - starter["y"] - starter["height"] < 30
    if count := page.locator("#count").bounding_box():
        assert count["x"] + count["width"] < width / 4


def open_set_deal(visit, server, *, wishes=(), **options):
    """Ann is pone against `greedy`, which keeps 8H TC TD TH and plays its best or highest card.

    With `LINE` she meets a fifteen, a run, a 31 and a go, and then holds 8 points.
    """
    script = ["cut QH 4S", "deal AD 2D 5H 6C 7D JS / 3C 6S 8H TC TD TH", "starter KS"]
    page = open_table(visit, server, wishes={"script": script, **dict(wishes)}, **options)
    until(page, "discard")
    return page


def reach_the_show(page):
    discard(page, "AD", "2D")
    play(page, *LINE)
    move_on(page)


def move_on(page):
    until(page, "read")
    page.click(MAIN)
