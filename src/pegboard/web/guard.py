"""What is turned away at the door: other sites' requests, and bodies that are too big or deep."""

from collections.abc import Iterable

import orjson
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegboard.game import PegboardError
from pegboard.tables.errors import ForbiddenError, TooLargeError
from pegboard.web.answers import UnreadableError, refuse
from pegboard.web.settings import Settings

LARGEST_BODY = 1024 * 1024
LARGEST_MOVE = 4096
"""Bytes, for anything sent to one table, over HTTP or its socket."""
DEEPEST_NESTING = 8

# What curl and its like send when nobody tells them that the body is JSON.
_UNDECLARED = ("", "application/x-www-form-urlencoded")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = settings.public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        try:
            self._check_origin(connection)
            if scope.get("method") in ("POST", "PUT", "PATCH", "DELETE"):
                receive = _replaying(await _read_body(Request(scope, receive)), receive)
        except ClientDisconnect:
            return None
        except PegboardError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refuse(error, connection)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_origin(self, connection: HTTPConnection) -> None:
        """A browser adds the cookie to whatever any site asks of it, but also says who asked."""
        origin = connection.headers.get("origin")
        if origin is None or origin == self._public_url:
            return
        if origin.partition("://")[2].lower() == connection.headers.get("host", "").lower():
            return
        by_token = "authorization" in connection.headers and not connection.cookies
        if not by_token or connection.scope["type"] == "websocket":
            raise ForbiddenError("Requests from other sites are not accepted.")


async def _read_body(request: Request) -> bytes:
    path = request.scope["path"]
    largest = LARGEST_MOVE if path.startswith("/api/tables/") else LARGEST_BODY
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body), largest)
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and path.startswith("/api/") and (kind.endswith("json") or kind in _UNDECLARED):
        read_json(body)
        others = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*others, (b"content-type", b"application/json")]
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [body]

    async def replay() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await receive()

    return replay


def check_size(size: int, largest: int) -> None:
    if size > largest:
        raise TooLargeError("That is too large: the limit is {largest} bytes.", largest=largest)


def read_json(text: str | bytes | bytearray) -> object:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise UnreadableError("That is not valid JSON: {problem}", problem=str(error)) from None
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [part for whole in level for part in _parts(whole) if isinstance(part, dict | list)]
        if not level:
            return value
    raise UnreadableError("That is nested more than {deepest} deep.", deepest=DEEPEST_NESTING)


def _parts(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
