"""Meeting, signing in, talking and running out of time, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible, assert_fits, resize
from tests.support.club import PASSWORD, eventually, host, people_at, unique_name
from tests.support.cribbage_table import wait_for_prompt
from tests.support.server import Server

AT_A_TABLE = re.compile(r"/t/[a-z2-7]{20}$")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of its own, since its lobby must be empty and its door gets closed."""
    with Server(tmp_path_factory.mktemp("club") / "site.db") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def person(site):
    with people_at(site) as bring:
        yield bring


@pytest.fixture
def browser_of(visit, site):
    def open_page(someone, path, **options):
        cookie = {"name": "pegboard", "value": someone.cookies["pegboard"], "domain": "127.0.0.1"}
        state = {"cookies": [cookie | {"path": "/"}]}
        return visit(site.url + path.replace("/api/tables", "/t"), storage_state=state, **options)

    return open_page


def assert_well_made(page):
    assert_accessible(page)
    for size in SIZES:
        resize(page, size)
        assert_fits(page)


def send(page, form, **fields):
    for name, text in fields.items():
        page.fill(f"#{form} [name={name}]", text)
    page.click(f"#{form} > button")


def test_two_strangers_are_paired_and_chat(visit, site):
    ann, bo = visit(f"{site.url}/lobby", size="phone"), visit(f"{site.url}/lobby")
    ann.fill("[name=name]", "Ann")
    ann.click("#find")
    expect(ann.get_by_text("Looking for an opponent…")).to_be_focused()
    bo.fill("[name=name]", "<i>Bo</i>")
    bo.click("#find")
    for page in (ann, bo):
        page.wait_for_url(AT_A_TABLE)
    assert ann.url == bo.url

    bo.click("#chat")
    bo.get_by_role("button", name="Good luck!").click()
    expect(ann.locator(".toast")).to_have_text("<i>Bo</i>: Good luck!")
    ann.get_by_role("button", name="Chat, with new messages").click()
    markup = "<img src=x onerror=alert(1)>" + "w" * 150
    ann.get_by_label("Your message").fill(markup)
    ann.keyboard.press("Enter")
    expect(bo.locator("#chat-log li > bdi")).to_have_text(["Good luck!", markup])
    assert_well_made(ann)

    bo.get_by_role("button", name="Mute").click()
    expect(bo.locator("#chat-log li > bdi")).to_have_text(["Good luck!"])

    address = bo.url
    bo.goto(f"{site.url}/lobby")
    expect(ann.locator(".badge .away").first).to_be_attached()
    bo.goto(address)
    expect(ann.locator(".badge .away")).to_have_count(0)


def test_a_page_holds_one_socket_and_resubscribes_after_losing_it(site, person, browser_of):
    ann, bo = person("Ann"), person("Bo")
    table = ann.open()
    bo.join(table)
    page, sockets = browser_of(ann, "/health"), []

    def relay(socket):
        socket.connect_to_server()
        sockets.append(socket)

    page.route_web_socket("**", relay)
    page.goto(f"{site.url}/t/{table[-20:]}")
    wait_for_prompt(page, "discard")
    expect(page.locator("#chat")).to_be_visible()
    assert [socket.url for socket in sockets] == [f"ws://127.0.0.1:{site.port}/api/socket"]

    sockets[0].close()
    bo.ok(f"{table}/chat", {"phrase": "hello"})
    expect(page.locator(".toast")).to_have_text(f"{bo.name}: Hello!")
    bo.ok(f"{table}/resign", {})
    expect(page.locator("dialog.end")).to_be_visible()
    assert len(sockets) == 2


def test_the_lobby_is_live_and_a_watcher_sees_a_clock_run_out(visit, site, person, browser_of):
    ann, bo = person("Ann").register(), person("Bo").register()
    table = ann.open(rated=True, public=True, clock=10)
    lobby = visit(f"{site.url}/lobby")
    row = f"[data-table='{table[-20:]}']"
    expect(lobby.locator(f"#waiting {row}")).to_contain_text(f"{ann.name} 1500, provisional")
    assert_well_made(lobby)

    page = browser_of(ann, table)
    bo.join(table)
    expect(lobby.locator(f"#waiting {row}")).to_have_count(0)
    ann.ok(f"{table}/moves", {"id": "1", "decision": 0, "action": ann.ok(table)["legal"][0]})
    lobby.locator(f"#playing {row}").get_by_role("link", name="Watch").click()
    expect(lobby.get_by_text("You are watching")).to_be_visible()
    expect(lobby.locator("#chat")).to_be_hidden()

    for screen in (page, lobby):
        expect(screen.locator("dialog.end")).to_contain_text(f"{bo.name} ran out of time.")
    expect(page.locator(".new-rating").first).to_have_text(f"{ann.name}: rating 1662 (+162)")


def test_a_guest_makes_an_account_and_signs_in_on_a_second_device(visit, visitors, site):
    name, phone = unique_name("Zoë"), visit(site.url, size="phone")
    phone.click("#invite-cribbage")
    phone.click("#get-link")
    phone.wait_for_url(AT_A_TABLE)
    game = phone.url
    phone.goto(f"{site.url}/account")
    assert_well_made(phone)
    send(phone, "register", name=name, password=PASSWORD)
    expect(phone.locator("#recovery-code")).to_have_text(re.compile(r"\w{4}(-\w{4}){4}"))
    phone.click("#kept")
    expect(phone.locator("#signed-in")).to_contain_text(name)

    tablet = visit(f"{site.url}/account")
    visitors.allow("403.*/api/account/sign-in")
    send(tablet, "sign-in", name=name, password="not the password")
    expect(tablet.locator("#sign-in .error")).to_have_text("That name and password do not match.")
    send(tablet, "sign-in", password=PASSWORD)
    expect(tablet.locator("#sessions li")).to_have_count(2)
    assert_well_made(tablet)
    tablet.goto(game)
    expect(tablet.locator("#leave")).to_be_visible()

    phone.reload()
    phone.locator("#sessions").get_by_role("button", name="Sign out").click()
    expect(tablet.locator("#sit")).to_be_visible()


def test_a_guest_moves_a_game_with_a_code(visit, site, person, browser_of):
    ann = person("Ann")
    table = ann.open(seats=["me", "bot:random"])
    phone, tablet = browser_of(ann, table, size="phone"), visit(f"{site.url}/move")
    assert_well_made(tablet)
    phone.click("#menu")
    phone.get_by_role("button", name="Move to another device").click()
    send(tablet, "transfer", code=phone.inner_text("#transfer-code"))
    tablet.wait_for_url(phone.url)
    expect(phone.locator(".toast")).to_have_text("The game has moved to your other device.")
    assert tablet.request.get(site.url + table).json()["seat"] == 0


def test_the_leaderboard_a_profile_and_my_games(person, browser_of, site):
    ann, bo = person("W" * 20).register(), person("Bo").register()
    for _ in range(11):
        bo.beat(ann, rated=True)
        last = ann.beat(bo, rated=True)
    ann.ok(f"{last}/people")
    page = browser_of(bo, "/leaderboard")
    expect(page.locator("tbody th")).to_have_text([ann.name, bo.name])
    assert_well_made(page)

    page.get_by_role("link", name=ann.name).click()
    expect(page.get_by_role("img", name="Rating graph: from 1500")).to_be_visible()
    expect(page.locator("#head-to-head td")).to_have_text(["11", "11"])
    assert_well_made(page)

    page.goto(f"{site.url}/history")
    page.get_by_role("link", name="Older games").click()
    expect(page.locator(".outcome")).to_have_text(["Lost", "Won"])


def test_a_link_to_a_closed_site_asks_for_the_code_and_then_opens(visit, visitors, site, person):
    ann = person("Ann")
    table = ann.open()
    host(site, "close", "muggins")
    try:
        eventually(lambda: ann.get(table).status_code == 403)
        visitors.allow("403")
        page = visit(f"{site.url}/t/{table[-20:]}")
        assert_well_made(page)
        send(page, "admission", code="Muggins")
        expect(page.locator("#sit")).to_be_visible()
    finally:
        host(site, "open")
        eventually(lambda: ann.get(table).is_success)
