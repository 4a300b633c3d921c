"""JSON answers, and the one shape that every refusal takes."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from fastapi import Response
from prometheus_client import Counter
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from pegboard.game import IllegalError, InvalidError, Json, PegboardError
from pegboard.tables import errors
from pegboard.web.visitors import language_of


class UnreadableError(InvalidError):
    """The request is not JSON at all."""

    code = "unreadable"


class FailedError(PegboardError):
    """A fault of ours, of which the log says more."""

    code = "failed"


_STATUSES: dict[type, int] = {
    PegboardError: 400,
    UnreadableError: 400,
    errors.NoTokenError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    IllegalError: 409,
    errors.TooLargeError: 413,
    InvalidError: 422,
    errors.TooManyError: 429,
    FailedError: 500,
    errors.DamagedError: 503,
    errors.UnavailableError: 503,
}

_refusals = Counter("pegboard_refusals", "Requests and socket messages refused.", ["code"])


class Cause(BaseModel):
    code: str
    message: str


class Refusal(BaseModel):
    error: Cause


class JsonAnswer(Response):
    media_type = "application/json"

    def __init__(
        self, content: object, status_code: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        private = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
        super().__init__(orjson.dumps(content), status_code, private | dict(headers or {}))


def status_of(error: PegboardError) -> int:
    return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)


def explain(error: PegboardError, request: HTTPConnection) -> Json:
    _refusals.labels(error.code).inc()
    return {"error": {"code": error.code, "message": error.message.said_in(language_of(request))}}


def refuse(error: PegboardError, request: HTTPConnection) -> JsonAnswer:
    status = status_of(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if status in (429, 503):
        headers["Retry-After"] = str(error.message.params.get("seconds", 1))
    return JsonAnswer(explain(error, request), status, headers)


def bad_field(faults: Sequence[Mapping[str, Any]]) -> InvalidError:
    """The first of Pydantic's complaints, by the field's name and without echoing its value."""
    fault = faults[0]
    path = [str(part)[:40] for part in fault["loc"]]
    field = ".".join(path[1:] if path[1:] and path[0] in ("body", "query", "header") else path)
    if fault["type"] == "missing":
        return InvalidError('The request lacks "{field}".', field=field)
    if fault["type"] == "extra_forbidden":
        return InvalidError('The request has an unknown field, "{field}".', field=field)
    return InvalidError(
        'The request has a bad "{field}": {problem}', field=field or "body", problem=fault["msg"]
    )
