"""Runs the site until it is stopped. It restarts in place to change who can reach it."""

import asyncio
import gc
import signal
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import replace

from pegboard.faults import Fault, report_fault
from pegboard.hosting.caddy import running_caddy
from pegboard.moderation.site_settings import SiteSettings, read_settings
from pegboard.store.file_lock import exclusive_file_lock
from pegboard.store.store import open_store
from pegboard.web.http_server import HttpServer
from pegboard.web.listening import ListenError, listen
from pegboard.web.settings import LOOPBACK, Flags, Reachability
from pegboard.web.shutdown import Lifecycle
from pegboard.web.site import Site, running_site

Ready = Callable[[Site], Awaitable[None]]


async def serve(flags: Flags, ready: Ready) -> None:
    """`ready` is called at each start and restart, just before requests are answered."""
    lifecycle = Lifecycle()
    async with AsyncExitStack() as stack:
        # The lock comes first: of two servers started at once, the one that has it gets the port.
        stack.enter_context(exclusive_file_lock(flags.db))
        # Before the database is opened, so that a port in use leaves it as it was.
        listener = stack.enter_context(listen(flags.host or LOOPBACK, flags.port))
        flags = replace(flags, port=listener.getsockname()[1])
        if flags.domain:
            upstream = Reachability.of(flags, SiteSettings()).local_url.removeprefix("http://")
            await stack.enter_async_context(running_caddy(flags.domain, upstream))
        while not lifecycle.is_stopping:
            await _run_once(flags, lifecycle, listener, ready)
            while lifecycle.before_next_run:
                await asyncio.to_thread(lifecycle.before_next_run.pop(0))
            if not lifecycle.is_stopping:
                # The last run's objects were frozen, and are now garbage.
                gc.unfreeze()
                gc.collect()


async def _run_once(
    flags: Flags, lifecycle: Lifecycle, first_listener: socket.socket, ready: Ready
) -> None:
    async with open_store(flags.db) as store:
        chosen = await store.read(read_settings)
        wanted = Reachability.of(flags, chosen)
        listener, reachability = _listen_as_wanted(wanted, flags, first_listener)
        site = Site(flags, chosen, reachability, store, lifecycle)
        server = HttpServer(site)

        def end_run() -> None:
            server.should_exit = True

        with listener:
            async with running_site(site):
                lifecycle.end_run = end_run
                _stop_on_signals(lifecycle)
                _tune_garbage_collection()
                await ready(site)
                if not lifecycle.is_stopping:
                    await server.serve([listener])


def _listen_as_wanted(
    wanted: Reachability, flags: Flags, first_listener: socket.socket
) -> tuple[socket.socket, Reachability]:
    is_open = first_listener.fileno() >= 0
    if is_open and wanted.host == (flags.host or LOOPBACK):
        return first_listener, wanted
    first_listener.close()
    try:
        return listen(wanted.host, wanted.port), wanted
    except ListenError as error:
        # Otherwise the host could not reach the page on which to undo their choice.
        report_fault(Fault.LISTENING, "%s", error)
        return listen(LOOPBACK, wanted.port), wanted.on_this_computer()


def _stop_on_signals(lifecycle: Lifecycle) -> None:
    """Uvicorn raises a signal again once it has shut down.

    The default handler would then end the process before the database is closed.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: lifecycle.stop())


def _tune_garbage_collection() -> None:
    """Start-up's objects last as long as the run, so collections need not scan them."""
    gc.freeze()
    # Most of a request's objects then die before a collection sees them.
    gc.set_threshold(5000)
