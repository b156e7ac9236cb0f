"""Send requests to the bucket, and turn its faults into errors that a client can be told."""

import logging
import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from pyarrow import fs

from honestone_app.errors import BucketError, BucketUnreachableError
from honestone_app.store.bucket.deputy import Deputy
from honestone_app.store.urls import open_url, portable_url

PAUSE_SECONDS = 1  # after a request that went unanswered, others fail at once, so that threads do not pile up
PATIENCE_IN_TIMEOUTS = 12
PASSING_FAULTS = re.compile(
    "NETWORK_CONNECTION|SERVICE_UNAVAILABLE|SLOW_DOWN|THROTTLING|INTERNAL_FAILURE|REQUEST_TIMEOUT|HTTP status 5"
)
AWS_FAULT = re.compile(r"AWS Error (\w+(?: \(HTTP status \d+\))?)")

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class Client:
    def __init__(self, url: str, timeout: float, will_fork: bool) -> None:
        self.url, self.timeout = url, timeout
        self._deputy = Deputy() if will_fork else None
        self._paused_until = 0.0

    def send(
        self,
        request: Callable[Concatenate[fs.FileSystem, str, Arguments], T],
        key: str,
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> T:
        """Make one of `requests.py`'s. A missing object, and any fault of this machine's disk, is raised as it is."""
        if time.monotonic() < self._paused_until:
            raise self._unreachable()
        try:
            return self._call(partial(_make, request, f"{self.url}/{key}", self.timeout, *arguments, **options))
        except OSError as error:
            if error.errno or isinstance(error, FileNotFoundError):
                raise
            log.debug("A request to the object store failed: %s", error)
            if isinstance(error, ConnectionError) or PASSING_FAULTS.search(str(error)):
                self._paused_until = time.monotonic() + PAUSE_SECONDS
                raise self._unreachable() from error
            fault = AWS_FAULT.search(str(error))  # only its name, since the rest may quote a key's id
            raise BucketError(
                f"The object store refused a request for {self.url}: {fault[1] if fault else error}. "
                "Check that the bucket exists, and the service's AWS_* variables and permissions."
            ) from error

    def patiently(self, action: Callable[[], T]) -> T:
        """Repeat an action through a short outage, when giving up would waste a job's work."""
        deadline = None
        while True:
            try:
                return action()
            except BucketUnreachableError:
                deadline = deadline or time.monotonic() + PATIENCE_IN_TIMEOUTS * self.timeout
                if time.monotonic() > deadline:
                    raise
                time.sleep(PAUSE_SECONDS)

    def portable_url(self, key: str) -> str:
        return self._call(partial(portable_url, f"{self.url}/{key}"))

    def _call(self, request: Callable[[], T]) -> T:
        return self._deputy.call(request) if self._deputy else request()

    def _unreachable(self) -> BucketUnreachableError:
        return BucketUnreachableError(f"The object store at {self.url} is not answering. Try again shortly.")


def _make(request: Callable[..., T], url: str, timeout: float, *arguments: Any, **options: Any) -> T:
    return request(*open_url(url, timeout), *arguments, **options)
