"""Middleware that checks who is asking and how much they send, before the request's body is read."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from honestone.errors import HonestoneError, OptionError, TooLargeError
from honestone_app.api.problems import problem_response
from honestone_app.api.protocol import route_path
from honestone_app.auth.keys import ApiKey, digest_of, is_loopback
from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.errors import ForbiddenError, UnauthorizedError
from honestone_app.service import TenantService
from honestone_app.settings import Settings

Headers = dict[bytes, bytes]

PROBES = ("/health", "/ready")
OPEN_PATHS = {*PROBES, "/", "/docs", "/openapi.json"}
OPEN_FOLDERS = ("/static-offline-docs/", "/explorer/")
READ_ONLY_POSTS = (
    "/embeddings/lookup",
    "/neighbours",
    "/neighbours/lookup",
    "/links/lookup",
    "/links/score",
    "/infer",
    "/jobs/estimate",
)
UPLOAD_PATHS = ("/graphs", "/graphs/preview", "/graphs/rows")
SECURITY_SCHEMES = {"key": {"type": "http", "scheme": "bearer", "description": "An API key, if the service has any."}}


class AccessMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        state, headers = scope["app"].state, dict(scope["headers"])
        settings, tenants = state.settings, state.tenants
        try:
            if settings.api_keys:
                _admit_by_key(scope, headers, settings, tenants)
            else:
                _check_site(scope, headers, settings)
                scope["service"] = tenants[DEFAULT_TENANT]
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise OptionError("The address holds a NUL character, which no id does.")
            if scope["method"] != "GET":
                receive = _limit_body(receive, scope, headers, settings)
        except HonestoneError as error:
            return await problem_response(error)(scope, receive, send)
        return await self._app(scope, receive, send)


def _admit_by_key(scope: Scope, headers: Headers, settings: Settings, tenants: Mapping[str, TenantService]) -> None:
    """Give the request its tenant's service. An open path gets none, so it has no tenant's data to give away."""
    path = route_path(scope)
    if path in OPEN_PATHS or path.startswith(OPEN_FOLDERS):
        return
    key = _key_in(headers, settings)
    scope["key_name"] = key.name
    if key.access == "metrics":
        if path != "/metrics":
            raise ForbiddenError(f"The key {key.name!r} can only read /metrics.")
        scope["watched_stores"] = [tenant.store for tenant in tenants.values()]
        return
    scope["service"] = tenants[settings.tenant_of(key)]
    only_reads = scope["method"] == "GET" or path in READ_ONLY_POSTS
    if key.access == "read" and not only_reads:
        raise ForbiddenError(f"The key {key.name!r} is read-only.")


def _key_in(headers: Headers, settings: Settings) -> ApiKey:
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    secret = token.strip() if scheme.lower() == b"bearer" else headers.get(b"x-api-key", b"")
    # Digests are compared, so the time taken says nothing about a key.
    digest = digest_of(secret)
    key = next((key for key in settings.api_keys if key.digest == digest), None)
    if key is None:
        raise UnauthorizedError("Send a valid API key, as `Authorization: Bearer KEY`.")
    return key


def _check_site(scope: Scope, headers: Headers, settings: Settings) -> None:
    """Keep other sites' pages out of a service with no keys.

    `Host` gives away a site whose name resolves to this machine (DNS rebinding), and `Origin` a cross-site request.
    """
    host = headers.get(b"host", b"localhost").decode("latin-1").lower()
    if route_path(scope) not in PROBES and not _is_allowed_host(host, settings):
        raise ForbiddenError(f"With no API keys, the host {host!r} is refused. Add it to HONESTONE_ALLOWED_HOSTS.")
    if (origin := headers.get(b"origin")) is not None:
        _, _, origin_host = origin.decode("latin-1").lower().partition("://")
        if origin_host != host:
            raise ForbiddenError("With no API keys, requests from other sites' pages are refused.")


def _is_allowed_host(host: str, settings: Settings) -> bool:
    if host.rpartition(":")[0] == "127.0.0.1":  # the usual case, without the cost of parsing
        return True
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if is_loopback(name) or name in settings.allowed_hosts:
            return True
        ip_address(name)
    except ValueError:
        return False
    return settings.allow_anonymous  # the host is an IP address, which a page cannot rebind


def _limit_body(receive: Receive, scope: Scope, headers: Headers, settings: Settings) -> Receive:
    """Refuse a body that is announced as too large, and count the bytes of any other as they arrive."""
    is_form = headers.get(b"content-type", b"").lower().startswith(b"multipart/")
    if is_form and route_path(scope) in UPLOAD_PATHS:
        setting, limit = "max_upload_bytes", settings.max_upload_bytes
    else:
        setting, limit = "max_json_bytes", settings.max_json_bytes
    too_large = f"The body is larger than {limit:,} bytes, which is the limit (`{setting}`)."
    if int(headers.get(b"content-length", 0)) > limit:
        raise TooLargeError(too_large)
    received_bytes = 0

    async def receive_and_count() -> Message:
        nonlocal received_bytes
        message = await receive()
        received_bytes += len(message.get("body", b""))
        if received_bytes > limit:
            raise TooLargeError(too_large)
        return message

    return receive_and_count
