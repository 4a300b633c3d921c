"""Running the site on a socket until told to stop."""

import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn

from pegboard.web.app import create_app
from pegboard.web.guard import LARGEST_BODY
from pegboard.web.settings import Settings
from pegboard.web.site import open_site

BACKLOG = 2048
LAST_REQUESTS_WAIT = 10


def listen(host: str, port: int) -> socket.socket:
    """Claim the address first, so that a taken port is reported before anything else is done."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)


async def run_site(settings: Settings, listener: socket.socket, ready: Callable[[], None]) -> None:
    async with open_site(settings) as site:
        config = uvicorn.Config(
            create_app(site),
            backlog=BACKLOG,
            # A table's address is its invitation, so it stays out of the logs.
            access_log=False,
            log_config=None,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=LAST_REQUESTS_WAIT,
            ws_max_size=LARGEST_BODY,
            # Compression would cost each connection more memory than all else together.
            ws_per_message_deflate=False,
        )
        server = uvicorn.Server(config)

        def stop(*_: object) -> None:
            server.should_exit = True

        # Uvicorn passes a signal on when it has finished; the database must still be closed.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, stop)
        _tune_interpreter()
        ready()
        await server.serve([listener])


def _tune_interpreter() -> None:
    # With thousands of connections, full collections would set the slowest moves' time.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    # The writer's thread waits this long for the GIL, several times in each commit.
    sys.setswitchinterval(0.001)
