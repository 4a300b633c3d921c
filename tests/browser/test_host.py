"""The host's pages, as someone with no terminal uses them."""

import re

import pytest
from playwright.sync_api import expect

from pegboard.language import LANGUAGES
from tests.support.browser import (
    assert_accessible,
    assert_fits,
    assert_fits_every_size,
    click_button,
    double_text,
    fail_requests,
    resize,
)
from tests.support.club import Person, host_link
from tests.support.server import Server

APART = ("main .button", "main img", "h1")


@pytest.fixture
def site(tmp_path, visitors):
    visitors.allow_outage()
    with Server(tmp_path / "site.db") as running:
        yield running
    assert "Traceback" not in running.output


def open_all(page):
    page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")


def look_over(page):
    open_all(page)
    assert_fits_every_size(page, APART)
    assert_accessible(page)


def confirm(page, name):
    with page.expect_navigation():
        page.get_by_role("dialog").get_by_role("button", name=name).click()


def test_from_the_first_run_to_a_restore_on_a_new_machine(site, visit, visitors, tmp_path):
    visitors.allow("403|422")
    link = host_link(site)
    page = visit(link)
    expect(page.locator("h1")).to_have_text("Set up your site")
    expect(visit(link).locator("#problem")).to_contain_text("has been used")
    look_over(page)
    page.fill("[name=name]", "The <Nobs>")
    page.check("[value=anyone]")
    click_button(page, "Open the site")
    expect(page.locator("#address")).to_contain_text(f":{site.port}")
    expect(page.locator("#faults")).to_have_text("Nothing has gone wrong.")
    code = page.inner_text("#family-code")
    look_over(page)

    # What the QR code holds.
    grandma = visit(f"{site.url}/#invitation={code}", "phone")
    expect(grandma.locator("#play-cribbage")).to_be_visible()
    bo = Person(site, "Bo")
    bo.ok("/api/admission", {"code": code})
    table = bo.register().open()
    bo.ok(table)
    expect(page.locator("#online")).to_contain_text("Bo and 1 other")

    page.fill("[name=tunnel]", "cards.example.org/play")
    page.locator("#far-away button").click()
    expect(page.locator("#far-away .error")).to_contain_text("must look like")
    page.fill("[name=tunnel]", "cards.example.org")
    page.locator("#far-away button").click()
    expect(page.locator("#address")).to_have_text("https://cards.example.org")
    expect(page.locator("#last-visit")).to_contain_text("Nobody has come")
    page.get_by_role("link", name="A sheet to print").click()
    expect(page.locator(".host-sheet")).to_contain_text(code)
    look_over(page)

    page.goto(f"{site.url}/host/players")
    look_over(page)
    click_button(page, "End this table")
    confirm(page, "End this table")
    assert bo.ok(table)["ending"]["reason"] == "host"
    click_button(page, "Reset the password")
    page.get_by_role("dialog").get_by_role("button", name="Reset the password").click()
    expect(page.locator("dialog .code")).to_have_text(re.compile(r"(\w{4}-)+\w{4}"))

    page.goto(f"{site.url}/host#backups")
    click_button(page, "Back up now")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    expect(page.locator("#last-backup")).to_contain_text(":")

    for language in list(LANGUAGES)[1:]:
        page.context.add_cookies([{"name": "language", "value": language, "url": site.url}])
        resize(page, "phone")
        double_text(page)
        for path in "/host", "/host/players", "/host/sheet":
            page.goto(site.url + path)
            open_all(page)
            assert_fits(page, apart=APART)
    page.context.clear_cookies(name="language")
    page.goto(f"{site.url}/host#computer")
    click_button(page, "Stop the site")
    page.get_by_role("dialog").get_by_role("button", name="Stop the site").click()
    expect(page.locator("h1")).to_have_text("The site has stopped")
    site.process.join(60)
    assert site.process.exitcode == 0

    with Server(tmp_path / "new.db") as new:
        page = visit(host_link(new))
        page.get_by_text("I have a backup from another computer").click()
        page.set_input_files("[name=backup]", backup)
        click_button(page, "Restore it")
        expect(page.locator("#family-code")).to_have_text(code)
        expect(page.locator(".brand")).to_have_text("The <Nobs>")


def test_the_page_stays_until_the_server_is_back_with_its_new_invitation_code(site, visit):
    page = visit("about:blank")
    with page.expect_websocket() as opened:
        page.goto(host_link(site))
        expect(page.locator("h1")).to_have_text("Set up your site")
    page.check("[value=anyone]")
    fail_requests(page, "**/api/host/status")
    click_button(page, "Open the site")
    for _ in range(3):
        page.wait_for_event("requestfailed")
    assert opened.value.is_closed()
    expect(page.locator("h1")).to_have_text("Set up your site")
    page.unroute("**/api/host/status")
    expect(page.locator("#family-code")).to_be_visible()
