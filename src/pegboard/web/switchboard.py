"""Puts each socket straight through to its route.

An open socket keeps a frame in every layer that it has passed. FastAPI's routing and error handling
do nothing for one, and would double what it costs in memory.
"""

from collections.abc import Awaitable, Callable, Mapping

from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

Route = Callable[..., Awaitable[None]]
"""It takes the socket, and the parts of its path by name."""


class Switchboard:
    def __init__(self, app: ASGIApp, routes: Mapping[str, Route]) -> None:
        self._app = app
        self._routes = [(compile_path(path)[0], route) for path, route in routes.items()]

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket":
            for pattern, route in self._routes:
                if found := pattern.match(scope["path"]):
                    scope["path_params"] = parts = found.groupdict()
                    return route(WebSocket(scope, receive, send), **parts)
        return self._app(scope, receive, send)
