"""Every page, and a short game of each kind, in WebKitGTK and in Firefox.

These share one file because a file runs in one process, so each browser starts once.
"""

import json
import re
from itertools import cycle, product
from string import Formatter

import pytest

from pegboard.games import GAMES
from pegboard.web.auth import SESSION_COOKIE
from tests.support import cribbage_table, engines, top3_table
from tests.support.browser import SIZES, USUAL_SETTINGS
from tests.support.club import Person, as_host, eventually
from tests.support.duplicate import play_deals
from tests.support.reporting_site import ReportingSite
from tests.support.routes import every_route

NOT_PAGES = re.compile(r"/(api|static|bundles|messages)/|/metrics$")
SMALLEST_FIELD_FONT = """() => Math.min(
    ...[...document.querySelectorAll("input:not([type=radio], [type=checkbox]), select, textarea")]
        .map(field => parseFloat(getComputedStyle(field).fontSize)),
    99,
)"""
SPARE_HEIGHT_IN_FIELDSETS = """() => [...document.querySelectorAll("fieldset.field")].map(box => {
    const bottoms = [...box.children].map(child => child.getBoundingClientRect().bottom);
    return box.getBoundingClientRect().bottom - Math.max(...bottoms);
})"""
# True once the page has no request in progress, and has made none since the last call.
REQUESTS_ARE_DONE = """() => {
    const before = window.requestCount;
    window.requestCount = performance.getEntriesByType("resource").length;
    return before === window.requestCount && window.pendingFetches === 0;
}"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def running(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as engine:
        yield engine


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ReportingSite(tmp_path_factory.mktemp("site") / "pegboard.db") as site:
        yield site
    assert "Traceback" not in site.output


@pytest.fixture
def engine(running, server):
    yield running
    assert take_errors(running, server) == []


@pytest.fixture(scope="module")
def ann(server):
    with as_host(server, "Ann") as host:
        yield host.register()


@pytest.fixture(scope="module")
def pages(server, ann):
    """An address for each route that answers with HTML, for each game."""
    with Person(server, "Bo") as bo:
        tables = [ann.beat(bo, game=game).rpartition("/")[2] for game in GAMES]
        examples = {"game": GAMES, "table_id": tables, "name": [ann.name]}
        examples["person_id"] = [eventually(ann.people)[bo.name]["id"]]
        body = {"name": "Tuesday", "game": "cribbage", "players": ["Ann", "Bo", "Cy"]}
        night = ann.ok("/api/tournaments", body)
        ann.ok(f"/api/tournaments/{night['id']}/start", {})
        examples |= {"tournament_id": [night["id"]], "club_id": [night["club"]]}
        examples["deals_id"] = [ann.ok("/api/daily/cribbage")["id"]]
        play_deals(ann, *examples["deals_id"])
        found = []
        for method, route in every_route():
            if method != "GET" or NOT_PAGES.match(route):
                continue
            names = [name for _, name, _, _ in Formatter().parse(route) if name]
            for values in product(*(examples[name] for name in names)):
                path = route.format_map(dict(zip(names, values, strict=True)))
                response = ann.get(path)
                assert response.is_success, path
                if response.headers["content-type"].startswith("text/html"):
                    found.append(path)
    assert {"/", "/rules/top3", f"/t/{tables[0]}/review"} <= set(found)
    return found


def take_errors(engine, server):
    return engine.take_errors() + server.take_failed_requests()


def open_table(engine, server, size, **body):
    engine.resize(*SIZES[size])
    engine.open(server.url)
    settings = json.dumps(USUAL_SETTINGS | {"speed": "fast"})
    engine.evaluate("text => localStorage.setItem('pegboard.settings', text)", settings)
    body = {"name": "Ann", "seats": ["me", "bot:greedy"], **body}
    engine.open(engine.evaluate(top3_table.CREATE_TABLE, body)["url"])


def result_of(engine):
    fetch = "async () => (await fetch(location.pathname.replace('/t/', '/api/tables/'))).json()"
    snapshot = engine.evaluate(fetch)
    assert (snapshot["status"], snapshot["ending"]) == ("over", None)
    return snapshot["view"]


def shown_scores(engine):
    cells = "() => [...document.querySelectorAll('.end .dialog-body > table td:nth-child(2)')]"
    return sorted(int(cell.text) for cell in engine.evaluate(cells))


def assert_nothing_can_be_selected(engine, selector):
    """Then a long press on an iPad selects nothing either."""
    selected = """selector => {
        getSelection().selectAllChildren(document.querySelector(selector));
        const text = getSelection().toString().trim();
        getSelection().removeAllRanges();
        return text;
    }"""
    assert engine.evaluate(selected, selector) == ""


def step_through_review(engine):
    engine.click('.end a[href*="/review"]')
    engine.click("#step-first")
    engine.find("#viewer[data-step='0']")
    engine.click("#step-forward")
    engine.find("#viewer[data-step='1']")
    assert engine.find("#commentary .action-sentence").text
    engine.assert_fits()


def test_each_kind_of_error_is_noticed(engine, server):
    engine.open(f"{server.url}/rules/top3")
    engine.evaluate(
        """async () => {
            document.body.setAttribute("style", "color: red");
            await fetch("/api/planted");
            // The driver's own errors never reach the page, so another page's script throws.
            const script = { type: "module", src: "/static/js/pages/table.js" };
            document.body.append(Object.assign(document.createElement("script"), script));
        }"""
    )
    engine.wait_for("() => window.collectedErrors.length == 2")
    errors = "\n".join(take_errors(engine, server))
    for expected in ("Content Security Policy", "404: /api/planted", "The page has no"):
        assert expected in errors


def test_a_layout_that_never_settles_is_noticed(engine, server):
    engine.open(f"{server.url}/rules/top3")
    engine.evaluate(
        """() => {
            const heading = document.querySelector("h1");
            const grow = () => { heading.style.height = `${heading.offsetHeight + 1}px`; };
            window.planted = new ResizeObserver(grow);
            planted.observe(heading);
        }"""
    )
    engine.wait_for("() => window.collectedErrors.length > 0")
    engine.evaluate("() => new Promise(f => { planted.disconnect(); requestAnimationFrame(f); })")
    assert "ResizeObserver loop" in take_errors(engine, server)[0]


def test_every_page_opens_and_fits(engine, server, ann, pages):
    sizes = cycle([SIZES["phone"], SIZES["tablet"]])
    engine.resize(*next(sizes))
    engine.open(server.url)
    engine.wait_for(REQUESTS_ARE_DONE)
    engine.driver.add_cookie({"name": SESSION_COOKIE, "value": ann.cookies[SESSION_COOKIE]})
    for path in pages:
        engine.open(server.url + path)
        engine.wait_for(REQUESTS_ARE_DONE)
        engine.assert_fits()
        assert max(engine.evaluate(SPARE_HEIGHT_IN_FIELDSETS), default=0) < 10, path
        engine.resize(*next(sizes))
        engine.assert_fits()
        assert take_errors(engine, server) == [], path
        # From an iPad's home screen there is no Back button.
        assert engine.find('header a[href="/"]'), path
        # Safari zooms in on a field whose text is smaller.
        assert engine.evaluate(SMALLEST_FIELD_FONT) >= 16, path


def test_cribbage_is_played_to_the_end(engine, server):
    # The bot goes out on its crib, the last count of the preset deal.
    options = {"start": [100, 107]}
    open_table(
        engine,
        server,
        "tablet",
        game="cribbage",
        options=options,
        script=cribbage_table.PRESET_DEAL,
    )
    prompts = []
    while (prompt := engine.wait_for(cribbage_table.CURRENT_PROMPT)) != "end":
        if prompt not in prompts:
            engine.assert_fits(scrolls=False, apart=cribbage_table.PARTS)
            assert_nothing_can_be_selected(engine, "#game")
        prompts.append(prompt)
        if prompt == "discard":
            for name in "AD", "2D":
                card = f'{cribbage_table.HAND}[data-card="{name}"]'
                engine.click(card)
                engine.find(f"{card}.chosen")
        engine.click(cribbage_table.PLAYABLE if prompt == "play" else cribbage_table.MAIN)
    assert {"discard", "play", "read"} <= set(prompts)
    scores = result_of(engine)["scores"]
    assert scores == [109, 121]
    assert shown_scores(engine) == sorted(scores)
    engine.assert_fits(scrolls=False)
    step_through_review(engine)


def test_top3_is_played_to_the_end(engine, server):
    open_table(engine, server, "phone", game="top3", options={"attempts": 1})
    offered = f"{top3_table.ROLL}, {top3_table.KEEPABLE}"
    while engine.find(f"dialog.end, {offered}").tag_name != "dialog":
        engine.assert_fits(scrolls=False)
        assert_nothing_can_be_selected(engine, "#game")
        engine.click(offered)
    assert shown_scores(engine) == sorted(result_of(engine)["scores"])
    engine.assert_fits(scrolls=False)
    step_through_review(engine)


def test_the_board_and_the_offline_page_open_while_the_server_is_down(engine, server):
    engine.open(f"{server.url}/board")
    is_stored = """async path => navigator.serviceWorker.controller != null
        && await caches.match(path, {ignoreVary: true}) != null"""
    for path in ("/board", "/offline"):
        engine.wait_for(is_stored, path)
    server.kill()
    try:
        engine.open(f"{server.url}/board")
        engine.find(".peg-buttons button")
        engine.open(f"{server.url}/rules/top3")
        engine.find("#offline-pages a[href='/board']")
    finally:
        server.start()
    engine.wait_for("() => document.querySelector('h1')?.textContent == 'The rules of Top 3'")
