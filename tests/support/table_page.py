"""Opening and joining a table of any game in a browser, and using its menu."""

from tests.support.cribbage_table import wait_for_prompt


def open_table(visit, server, seats, *, game="cribbage", body=(), **page_options):
    """Ann's page at a new table, opened as the site's own pages open one."""
    page = visit(server.url, **page_options)
    body = {"game": game, "name": "Ann", "seats": seats, **dict(body)}
    page.evaluate(
        "async body => void (await import('/static/js/lib/tables.js')).openTable(body)", body
    )
    page.wait_for_url("**/t/*")
    return page


def sit_down(page, name):
    page.fill("#join-name", name)
    page.click("#sit")


def seat_two_players(visit, server, seats=("me", "open")):
    """Ann and Bo, each with a hand of cribbage."""
    ann = open_table(visit, server, seats, size="phone")
    bo = visit(ann.url)
    sit_down(bo, "Bo")
    for page in (ann, bo):
        wait_for_prompt(page, "discard")
    return ann, bo


def choose_from_menu(page, label):
    page.click("#menu")
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def resign(page):
    choose_from_menu(page, "Resign")
    page.get_by_role("dialog", name="resign").get_by_role("button", name="Resign").click()


def hold_move(page, action):
    """Keeps this move from the server, on sockets that open from now on.

    Returns a function that waits for the move, and gives the server's socket and the message.
    """
    held = []

    def relay(socket):
        onward = socket.connect_to_server()
        socket.on_message(
            lambda text: held.append((onward, text)) if action in text else onward.send(text)
        )

    def wait_for_move():
        while not held:
            page.wait_for_timeout(10)
        return held[0]

    page.route_web_socket("**/socket", relay)
    return wait_for_move
