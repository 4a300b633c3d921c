"""Getting to a table, and using what the frame offers at any game."""

from tests.support.cribbage_table import until


def open_table(visit, server, seats, *, game="cribbage", wishes=(), **looks):
    """Ann's page at a new table, opened as the site's own pages open one."""
    page = visit(server.url, **looks)
    body = {"game": game, "name": "Ann", "seats": seats, **dict(wishes)}
    page.evaluate(
        "async body => void (await import('/static/js/lib/tables.js')).openTable(body)", body
    )
    page.wait_for_url("**/t/*")
    return page


def sit_down(page, name):
    page.fill("#join-name", name)
    page.click("#sit")


def two_friends(visit, server, seats=("me", "open")):
    """Ann and Bo, each with a hand of cribbage."""
    ann = open_table(visit, server, seats, size="phone")
    bo = visit(ann.url)
    sit_down(bo, "Bo")
    for page in (ann, bo):
        until(page, "discard")
    return ann, bo


def from_menu(page, label):
    page.click("#menu")
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def resign(page):
    from_menu(page, "Resign")
    page.get_by_role("dialog", name="resign").get_by_role("button", name="Resign").click()
