"""Send a request, repeat it while the fault may pass, and raise the service's errors by their codes."""

import random
import time
import uuid
from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

import httpx

from honestone_client.errors import HonestoneError, UnavailableError, UnexpectedError, error_for

FIRST_PAUSE_SECONDS, MAX_PAUSE_SECONDS = 0.5, 30.0
PROXY_FAULTS = (502, 503, 504)  # what a proxy answers while the service restarts
PASSING_CODES = ("unavailable", "queue_full")
CREATING_PATHS = ("/graphs", "/jobs")  # every other request may be repeated as it is

_NETWORK_FAULTS = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)

Content = TypeVar("Content")


class Connection:
    def __init__(self, http: httpx.Client, retries: int) -> None:
        self.http, self._retries = http, retries

    def send(self, method: str, path: str, read: Callable[[httpx.Response], Content], **request: Any) -> Content | None:
        """`read` takes the streamed reply, and is called anew if that breaks off.

        All attempts to make a graph or a job share one idempotency key, so a reply that is lost makes no second one.
        """
        if method == "POST" and path in CREATING_PATHS:
            request["headers"] = {"Idempotency-Key": str(uuid.uuid4()), **request.get("headers", {})}
        for attempt in count():
            pause = FIRST_PAUSE_SECONDS * 2 ** min(attempt, 10) * random.uniform(0.75, 1.25)
            try:
                with self.http.stream(method, path, **request) as reply:
                    if reply.is_success:
                        return read(reply)
                    error = _error_in(reply)
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, int(asked))
            except _NETWORK_FAULTS as fault:
                error = UnavailableError(f"The service at {self.http.base_url} is not answering: {fault!r}.")
                error.__cause__ = fault
            if method == "DELETE" and attempt > 0 and error.code == "not_found":
                break  # an earlier attempt deleted it, and its reply was lost
            if error.code not in PASSING_CODES or attempt >= self._retries:
                raise error
            time.sleep(min(pause, MAX_PAUSE_SECONDS))
        return None

    def json(self, method: str, path: str, **request: Any) -> Any:
        return self.send(method, path, lambda reply: reply.json() if reply.read() else None, **request)


def _error_in(reply: httpx.Response) -> HonestoneError:
    reply.read()
    try:
        problem = reply.json()
        return error_for(problem["code"], problem["detail"], reply.status_code)
    except (ValueError, KeyError, TypeError):
        code = UnavailableError.code if reply.status_code in PROXY_FAULTS else UnexpectedError.code
        return error_for(code, f"{reply.url.path} answered {reply.status_code}: {reply.text[:200]}", reply.status_code)
