"""The server's listening socket, and how many connections it can hold."""

import errno
import os
import socket
import sys
from contextlib import suppress

UNREAD_TIMEOUT = 120
"""Seconds after which a client that reads nothing of what it is sent is disconnected."""
MAX_OPEN_FILES = 65536
RESERVED_FILES = 100
"""Kept back from connections, for the database, the workers and the pages' templates."""


class ListenError(OSError):
    """The message is for the site's host."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    dual_stack = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=dual_stack)
    except OSError as error:
        raise _listen_error(host, port, error) from None
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_TIMEOUT * 1000)
    return listener


def make_room_for_connections() -> int:
    """Raise the limit on open files, which is often about a thousand. Returns how many fit."""
    if sys.platform == "win32":
        return MAX_OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return max(allowed - RESERVED_FILES, allowed // 2)


def _listen_error(host: str, port: int, error: OSError) -> ListenError:
    if error.errno == errno.EADDRINUSE:
        return ListenError(
            f"Port {port} is already in use by another program. Close that program, or restart the"
            " computer, and try again. To use another port: --port."
        )
    known = error.errno and error.errno > 0 and not isinstance(error, socket.gaierror)
    cause = os.strerror(error.errno or 0) if known else "no such host"
    return ListenError(f"Cannot listen on {host!r}, port {port}: {cause}.")
