"""Who may ask, and how much they may send. All of it is settled before a body is read."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from honestone_app.api.problems import problem
from honestone_app.auth.keys import digest_of, is_loopback
from honestone_app.settings import Settings

Headers = dict[bytes, bytes]

PROBES = ("/health", "/ready")
OPEN_PATHS = {*PROBES, "/", "/docs", "/openapi.json"}
OPEN_FOLDERS = ("/static-offline-docs/", "/explorer/")
READING_POSTS = ("/embeddings/lookup", "/links/score", "/jobs/estimate")
UPLOADS = ("/graphs", "/graphs/preview")
SCHEMES = {"key": {"type": "http", "scheme": "bearer", "description": "An API key, if the service has any."}}


class Access:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            settings, headers = scope["app"].state.service.settings, dict(scope["headers"])
            try:
                (_check_key if settings.api_keys else _check_site)(scope, headers, settings)
                if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                    raise HTTPException(422, "The address holds a NUL character, which no id does.")
                if scope["method"] != "GET":
                    receive = _limited(receive, scope, headers, settings)
            except HTTPException as refusal:
                return await problem(refusal.status_code, refusal.detail, refusal.headers)(scope, receive, send)
        return await self._app(scope, receive, send)


def _check_key(scope: Scope, headers: Headers, settings: Settings) -> None:
    if scope["path"] in OPEN_PATHS or scope["path"].startswith(OPEN_FOLDERS):
        return
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    # Digests are compared, so the time taken says nothing about a key.
    given = digest_of(token.strip() if scheme.lower() == b"bearer" else headers.get(b"x-api-key", b""))
    key = next((key for key in settings.api_keys if key.digest == given), None)
    if key is None:
        raise HTTPException(
            401, "Send a valid API key, as `Authorization: Bearer KEY`.", {"WWW-Authenticate": "Bearer"}
        )
    scope["key_name"] = key.name
    if key.read_only and scope["method"] not in ("GET", "HEAD") and scope["path"] not in READING_POSTS:
        raise HTTPException(403, f"The key {key.name!r} is read-only.")


def _check_site(scope: Scope, headers: Headers, settings: Settings) -> None:
    """Another site's page may send a request here, or have its own name resolve to this machine."""
    host, origin = headers.get(b"host", b"localhost").decode("latin-1").lower(), headers.get(b"origin")
    if host.rpartition(":")[0] != "127.0.0.1" and scope["path"] not in PROBES and not _is_own(host, settings):
        raise HTTPException(403, f"With no API keys, the host {host!r} is refused. Add it to HONESTONE_ALLOWED_HOSTS.")
    if origin is not None and origin.decode("latin-1").lower().partition("://")[2] != host:
        raise HTTPException(403, "With no API keys, requests from other sites' pages are refused.")


def _is_own(host: str, settings: Settings) -> bool:
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        # A page can rebind a name, but not a bare address.
        return (
            is_loopback(name) or name in settings.allowed_hosts or bool(settings.allow_anonymous and ip_address(name))
        )
    return False


def _limited(receive: Receive, scope: Scope, headers: Headers, settings: Settings) -> Receive:
    is_upload = scope["path"] in UPLOADS and headers.get(b"content-type", b"").lower().startswith(b"multipart/")
    setting, received = "max_upload_bytes" if is_upload else "max_json_bytes", 0

    def check(size: int) -> None:
        if size > (limit := getattr(settings, setting)):
            raise HTTPException(413, f"The body is larger than {limit:,} bytes, which is the limit (`{setting}`).")

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(headers.get(b"content-length", 0)))
    return counting
