"""Every request and socket passes here, so that a ban or a closed site holds for all of them."""

import asyncio

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketState

from pegboard.game import PegboardError
from pegboard.web.answers import refuse
from pegboard.web.club.house import House
from pegboard.web.club.porter import ClosedError, OpenSocket, caller_of
from pegboard.web.guard import close_with
from pegboard.web.pages.render import render

# What a load balancer needs, and what the page that turns someone away is made of.
OPEN_PATHS = ("/health", "/metrics", "/manifest.webmanifest", "/favicon.ico", "/api/admission")
OPEN_FOLDERS = ("/static/", "/messages/", "/language/")


class Door:
    def __init__(self, app: ASGIApp, house: House) -> None:
        self._app = app
        self._porter = house.porter
        self._roll = house.roll

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        scope.setdefault("state", {})["site_name"] = self._porter.choices.name
        if scope["type"] == "websocket":
            return await self._socket(WebSocket(scope, receive, send), receive, send)
        request, path = Request(scope), scope["path"]
        refusal = self._porter.refusal(request)
        if refusal and path not in OPEN_PATHS and not path.startswith(OPEN_FOLDERS):
            return await _turn_away(request, refusal)(scope, receive, send)
        await self._app(scope, receive, send)
        return self._roll.heard_from(caller_of(request))

    async def _socket(self, socket: WebSocket, receive: Receive, send: Send) -> None:
        porter = self._porter
        if refusal := porter.refusal(socket):
            await socket.accept()
            return await close_with(refusal, socket)
        ending = asyncio.timeout(None)
        held = OpenSocket(HTTPConnection(socket.scope), ending, porter.choices.revision)
        porter.sockets.add(held)
        try:
            async with ending:
                await self._app(socket.scope, receive, send)
        except TimeoutError:
            if held.refusal is None:
                raise
            # The route accepted it, through an object of its own.
            socket.client_state = socket.application_state = WebSocketState.CONNECTED
            await close_with(held.refusal, socket)
        finally:
            porter.sockets.discard(held)


def _turn_away(request: Request, refusal: PegboardError) -> Response:
    if request.scope["path"].startswith("/api/"):
        return refuse(refusal, request)
    closed = isinstance(refusal, ClosedError)
    return render(request, "club/door.html", status=403, reason=refusal.message, closed=closed)
