"""Middleware that gives each request an id, logs it and times it. It also answers for one that fails or is cut."""

import asyncio
import logging
import re
import secrets
import time
from functools import cache

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from honestone_app import logs
from honestone_app.api.problems import problem_response
from honestone_app.api.protocol import is_head
from honestone_app.api.stopping import cut_short
from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.errors import UnexpectedError

BUCKET_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
REQUEST_SECONDS = Histogram(
    "honestone_request_seconds", "Time to answer.", ["tenant", "method", "route", "status"], buckets=BUCKET_SECONDS
)
UNLOGGED_ROUTES = ("/health", "/ready", "/metrics")
KNOWN_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
VALID_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")

log = logging.getLogger(__name__)
_histogram_for = cache(REQUEST_SECONDS.labels)


class ObservingMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        sent_id = dict(scope["headers"]).get(b"x-request-id", b"")
        request_id = sent_id.decode() if VALID_REQUEST_ID.fullmatch(sent_id) else secrets.token_hex(8)
        logs.context.set({"request": request_id})
        started = time.perf_counter()
        status = 0  # until the reply has begun

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        try:
            return await self._app(scope, receive, send_with_id)
        except asyncio.CancelledError:  # by uvicorn, once the service has been stopping for `shutdown_seconds`
            return None if status else await problem_response(cut_short())(scope, receive, send_with_id)
        except Exception:
            log.exception("A request failed")
            if status:
                raise
            detail = f"The service failed unexpectedly. Its log has the cause, under request {request_id}."
            return await problem_response(UnexpectedError(detail))(scope, receive, send_with_id)
        finally:
            _record(scope, request_id, status, time.perf_counter() - started)


def _record(scope: Scope, request_id: str, status: int, seconds: float) -> None:
    """The route's pattern is recorded, not the path: a path may name a person, and a metric needs few labels."""
    sent_method = "HEAD" if is_head(scope) else scope["method"]
    method = sent_method if sent_method in KNOWN_METHODS else "other"
    route = getattr(scope.get("route"), "path_format", "other")
    tenant = service.store.tenant if (service := scope.get("service")) else None
    _histogram_for(tenant or DEFAULT_TENANT, method, route, status).observe(seconds)
    if route not in UNLOGGED_ROUTES:
        fields = {
            "request": request_id,
            "method": method,
            "route": route,
            "status": status,
            "key": scope.get("key_name"),
            "tenant": tenant,
            "seconds": round(seconds, 4),
        }
        logs.handler.write("info", "Request", fields)
