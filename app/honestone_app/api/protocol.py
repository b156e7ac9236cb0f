"""What HTTP expects of every route, and FastAPI leaves out: HEAD, a whole `Allow`, and a proxy's path prefix."""

import re
from collections.abc import Iterable

from fastapi import Request
from fastapi.routing import iter_route_contexts
from starlette.types import ASGIApp, Receive, Scope, Send

# It is put into pages and addresses, so it may not name another host, climb out with `..`, or need escaping.
VALID_PREFIX = re.compile(rb"(/[\w~-][\w.~-]*)+")


class ProtocolMiddleware:
    """Routes see HEAD as GET, and uvicorn drops the body. A proxy strips its prefix, and names it in a header."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET", "is_head": True}  # a copy, since uvicorn reads the method again
        prefix = dict(scope["headers"]).get(b"x-forwarded-prefix")
        if prefix and VALID_PREFIX.fullmatch(prefix := prefix.rstrip(b"/")):
            scope["path"], scope["root_path"] = prefix.decode() + route_path(scope), prefix.decode()
        return await self._app(scope, receive, send)


def is_head(scope: Scope) -> bool:
    return "is_head" in scope


def route_path(scope: Scope) -> str:
    """The path without the prefix."""
    path: str = scope["path"].removeprefix(scope["root_path"])
    return path


def public_path(request: Request, path: str) -> str:
    """A route's path as the client must ask for it."""
    return f"{request.scope['root_path']}{path}"


def allowed_methods(request: Request) -> str:
    """Starlette names only those of the first route with this path."""
    path, routes = route_path(request.scope), iter_route_contexts(request.app.routes)
    methods = {method for route in routes if route.methods and route.path_regex.match(path) for method in route.methods}
    return ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))


def preferences(headers: Iterable[str]) -> set[str]:
    """The names in any number of `Prefer` headers, without their values and parameters."""
    return {re.split("[=;]", entry)[0].strip().lower() for header in headers for entry in header.split(",")}
