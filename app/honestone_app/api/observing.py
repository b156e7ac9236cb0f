"""Give each request an id, a line in the log and a place in the metrics."""

import logging
import re
import secrets
import time
from functools import cache

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from honestone_app import logs
from honestone_app.api.problems import problem

BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
SECONDS = Histogram("honestone_request_seconds", "Time to answer.", ["method", "route", "status"], buckets=BUCKETS)
QUIET_ROUTES = ("/health", "/ready", "/metrics")
METHODS = ("GET", "POST", "PUT", "DELETE")

log = logging.getLogger(__name__)
_is_fit_id = re.compile(rb"[\w.-]{1,64}").fullmatch
_series = cache(SECONDS.labels)


class Observing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = dict(scope["headers"]).get(b"x-request-id", b"")
        request_id = given.decode() if _is_fit_id(given) else secrets.token_hex(8)
        logs.context.set({"request": request_id})
        started, status = time.perf_counter(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        try:
            return await self._app(scope, receive, sending)
        except Exception:
            log.exception("A request failed")
            if status:
                raise
            detail = f"The service failed unexpectedly. Its log has the cause, under request {request_id}."
            return await problem(500, detail)(scope, receive, sending)
        finally:
            _record(scope, request_id, status, time.perf_counter() - started)


def _record(scope: Scope, request_id: str, status: int, seconds: float) -> None:
    """By route and not by path, since a path may name a person's session and labels must be few."""
    method = scope["method"] if scope["method"] in METHODS else "other"
    route = getattr(scope.get("route"), "path_format", "other")
    _series(method, route, status).observe(seconds)
    if route not in QUIET_ROUTES:
        facts = {
            "request": request_id,
            "method": method,
            "route": route,
            "status": status,
            "key": scope.get("key_name"),
        }
        logs.lines.write("info", "Request", facts | {"seconds": round(seconds, 4)})
