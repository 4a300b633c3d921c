"""What Prometheus is told. The figures of storage are counted in `store.writer`."""

import time
from ipaddress import ip_address

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegboard.tables.errors import NotFoundError
from pegboard.web.site import SiteDep

router = APIRouter()

_requests = Counter("pegboard_requests", "HTTP requests answered.", ["route", "status"])
_request_seconds = Histogram("pegboard_request_seconds", "Time to answer an HTTP request.")
_sockets = Gauge("pegboard_sockets", "Open WebSockets.")
_tables = Gauge("pegboard_tables_watched", "Tables that someone is connected to.")


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request, site: SiteDep) -> Response:
    """Only for those who ask directly, from this machine or its private network."""
    forwarded = "x-forwarded-for" in request.headers or "forwarded" in request.headers
    if forwarded or not request.client or ip_address(request.client.host).is_global:
        raise NotFoundError("There is nothing at this address.")
    _tables.set(len(site.hall.watched))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


class Meter:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            _sockets.inc()
            try:
                return await self._app(scope, receive, send)
            finally:
                _sockets.dec()
        began, status = time.perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        finally:
            # The route's pattern, never the path: that would hold a table's id.
            _requests.labels(getattr(scope.get("route"), "path", "none"), status).inc()
            _request_seconds.observe(time.perf_counter() - began)
