"""A site that reports its pages' errors, for browsers whose drivers give no console."""

import re
from pathlib import Path

from fastapi import Response
from starlette.datastructures import MutableHeaders

from pegboard.web.app import create_app
from tests.support.server import Server

_COLLECTOR = Path(__file__).parent / "collect_errors.js"


async def _report(request, call_next):
    """Logs each failed request, and makes collect_errors.js the first script of each page."""
    if request.url.path == f"/{_COLLECTOR.name}":
        return Response(_COLLECTOR.read_bytes(), media_type="text/javascript")
    if "text/html" in request.headers.get("accept", ""):
        del MutableHeaders(scope=request.scope)["accept-encoding"]
    response = await call_next(request)
    # Work for a page that has been left is given up, with an error that nobody receives.
    if response.status_code >= 400 and not await request.is_disconnected():
        print(f"Request failed with {response.status_code}: {request.url.path}")
    if not response.headers.get("content-type", "").startswith("text/html"):
        return response
    page = b"".join([chunk async for chunk in response.body_iterator])
    page = page.replace(b"<head>", f'<head><script src="/{_COLLECTOR.name}"></script>'.encode())
    response.headers["content-length"] = str(len(page))
    return Response(page, response.status_code, response.headers)


def _create_reporting_app(site):
    app = create_app(site)
    app.middleware("http")(_report)
    return app


class ReportingSite(Server):
    def __init__(self, db):
        super().__init__(db, constants={"create_app": _create_reporting_app})
        self._taken = 0

    def take_failed_requests(self):
        """Those since the last call."""
        failed = re.findall("Request failed .*", self.output)[self._taken :]
        self._taken += len(failed)
        return failed
