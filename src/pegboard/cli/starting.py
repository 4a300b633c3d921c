"""What ``pegboard serve`` says and opens once the site is up, or is found to be up already."""

import asyncio
import sys
import webbrowser
from contextlib import suppress
from threading import Thread

import segno

from pegboard.cli.output import printable
from pegboard.hosting.admin import Admin
from pegboard.hosting.hosts import link_url
from pegboard.store.file_lock import AlreadyServedError
from pegboard.store.urls import DatabaseError, database_url
from pegboard.web.addresses import WILDCARD_ADDRESSES, reach_of
from pegboard.web.server import serve
from pegboard.web.settings import Flags
from pegboard.web.site import Site

_WAIT_FOR_START_SECONDS = 60


async def start(flags: Flags, *, open_page: bool) -> None:
    is_first_run = True

    async def ready(site: Site) -> None:
        nonlocal is_first_run
        _print_addresses(site, open_page=open_page)
        if open_page and is_first_run:
            _open_in_browser(
                link_url(site.reachability.local_url, await site.admin.new_link_code())
            )
            if site.autostart:
                site.autostart.follow_this_copy()
        is_first_run = False

    try:
        await serve(flags, ready)
    except AlreadyServedError:
        if not open_page:
            raise
        await _open_running_site(flags.db)


async def _open_running_site(db: str) -> None:
    """The other server may still be starting, as after two quick double clicks."""
    for _ in range(_WAIT_FOR_START_SECONDS):
        with suppress(DatabaseError):
            async with Admin.of_database(database_url(db)) as admin:
                if addresses := await admin.addresses():
                    print(f"Pegboard is already running, at {addresses[-1]}")
                    _open_in_browser(link_url(addresses[-1], await admin.new_link_code())).join(10)
                    return
        await asyncio.sleep(1)
    raise DatabaseError(
        "Another copy of Pegboard is running, perhaps an older one. Stop it, and try again."
    )


def _open_in_browser(link: str) -> Thread:
    """In a thread, since opening some browsers does not return until they are closed."""
    print(f"If no browser opens, this link to the host's page works once: {link}", flush=True)
    thread = Thread(target=webbrowser.open, args=[link], daemon=True)
    thread.start()
    return thread


def _print_addresses(site: Site, *, open_page: bool) -> None:
    reachability = site.reachability
    print(f"Pegboard is at {reachability.local_url}")
    print(printable(f"Its database is {site.store.url}"))
    shared = reachability.addresses()[0]
    if reach_of(shared) != "this-computer" or reachability.public_url:
        print(f"Friends can play at {shared}")
        _print_qr_code(shared)
    elif reachability.host in WILDCARD_ADDRESSES:
        print("This computer does not seem to be on a network, so only it can reach the site.")
    elif not open_page:
        print("Only this computer can reach it. To let your home network in: --host 0.0.0.0")
    if open_page:
        print("Keep this window open while people play. Closing it stops the site.")
    else:
        print("To look after it in a browser, add --open, or run: pegboard host link")
    print("Press Ctrl+C to stop. Games in progress are kept.", flush=True)


def _print_qr_code(url: str) -> None:
    """Print in block characters, or else coloured spaces. Skip it if neither can be shown."""
    has_blocks = "?" not in "▀▄█".encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
    if has_blocks or sys.stdout.isatty():
        segno.make_qr(url).terminal(compact=has_blocks, border=2)
