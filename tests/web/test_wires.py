import asyncio
import gc
import weakref
from functools import partial

import pytest
import uvicorn
from starlette.websockets import WebSocket
from uvicorn.server import ServerState
from websockets.asyncio.client import connect

from pegboard.web.limits import Limits
from pegboard.web.wires import HttpWire, SocketWire

pytestmark = pytest.mark.anyio


async def greet(scope, receive, send):
    socket = WebSocket(scope, receive, send)
    await socket.accept()
    await socket.send_text("hello")
    await socket.receive()


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


async def test_the_request_that_opened_a_socket_is_freed_without_the_collector(no_collector):
    opened = []

    class Noted(HttpWire):
        limits = Limits()

        def connection_made(self, transport):
            opened.append(weakref.ref(self))
            super().connection_made(transport)

    config = uvicorn.Config(greet, ws=SocketWire, log_config=None)
    wire = partial(Noted, config, ServerState(), {})
    async with await asyncio.get_running_loop().create_server(wire, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with connect(f"ws://127.0.0.1:{port}", proxy=None) as socket:
            assert await socket.recv() == "hello"
            assert [reference() for reference in opened] == [None]
