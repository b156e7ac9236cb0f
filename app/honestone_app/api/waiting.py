"""Long polling: hold a request until its graph or job has ended.

However many requests wait, one task asks the catalogue, with one query for all of them.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from honestone_app.api.routing import service_of
from honestone_app.api.stopping import StopNotice
from honestone_app.store import TenantStore
from honestone_app.store.graphs import GraphRecord
from honestone_app.store.jobs import JobRecord

Record = TypeVar("Record", GraphRecord, JobRecord)
Wait = Annotated[float, Query(ge=0, le=3600, description="Seconds to wait for it to end.")]

# The pause between queries grows with the wait, so a short job is seen promptly and a long one costs little.
MIN_PAUSE_SECONDS = 0.01
MAX_PAUSE_SECONDS = 0.25
PAUSE_SHARE_OF_WAIT = 0.01
RETRY_SECONDS = 1

log = logging.getLogger(__name__)


@dataclass
class _Watch(Generic[Record]):
    """What the requests that wait for one graph or job share. `outcome` gets None if the record could not be read."""

    get: Callable[[str], Record]  # in their tenant's store
    started: float = field(default_factory=time.monotonic)
    outcome: asyncio.Future[Record | None] = field(default_factory=asyncio.Future)
    waiters: int = 0


class Watcher(Generic[Record]):
    def __init__(
        self,
        getter_in: Callable[[TenantStore], Callable[[str], Record]],
        unfinished_among: Callable[[Collection[str]], set[str]],
        unfinished: Collection[str],
        stop: StopNotice,
    ) -> None:
        self._getter_in: Callable[[TenantStore], Callable[[str], Record]] = getter_in
        self._unfinished_among, self._unfinished, self._stop = unfinished_among, unfinished, stop
        self._watches: dict[str, _Watch[Record]] = {}
        self._has_new_watch = asyncio.Event()

    async def wait(self, request: Request, reference: str, seconds: float | None) -> Record:
        """The record once it has ended, the time is up, or the service is stopping. The body must have been read."""
        get = self._getter_in(service_of(request).store)
        record = await run_in_threadpool(get, reference)
        if seconds == 0 or record.status not in self._unfinished:
            return record
        hung_up = asyncio.create_task(_disconnection(request))
        try:
            with self._watching(record.id, get) as outcome:
                either: list[asyncio.Future[Any]] = [outcome, hung_up]
                ended, _ = await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            hung_up.cancel()
        if hung_up in ended:
            raise ClientDisconnect
        shared = outcome.result() if outcome in ended else None
        return shared or await run_in_threadpool(get, reference)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._pause_seconds()):
                    await self._has_new_watch.wait()
            self._has_new_watch.clear()
            await asyncio.sleep(MIN_PAUSE_SECONDS)
            for record_id in await self._ended():
                if record_id not in self._watches:  # its requests have left meanwhile
                    continue
                record, get = None, self._watches[record_id].get
                with suppress(Exception):  # each request then reads it, and has the error as its reply
                    record = await asyncio.to_thread(get, record_id)
                if watch := self._watches.pop(record_id, None):
                    watch.outcome.set_result(record)

    @contextmanager
    def _watching(self, record_id: str, get: Callable[[str], Record]) -> Iterator[asyncio.Future[Record | None]]:
        if record_id not in self._watches:
            self._watches[record_id] = _Watch(get)
            self._has_new_watch.set()
        watch = self._watches[record_id]
        watch.waiters += 1
        try:
            yield watch.outcome
        finally:
            watch.waiters -= 1
            if not watch.waiters and self._watches.get(record_id) is watch:
                del self._watches[record_id]

    def _pause_seconds(self) -> float | None:
        if not self._watches:
            return None
        shortest_wait = time.monotonic() - max(watch.started for watch in self._watches.values())
        return min(PAUSE_SHARE_OF_WAIT * shortest_wait, MAX_PAUSE_SECONDS)

    async def _ended(self) -> set[str]:
        """Those that have been deleted count too."""
        watched = set(self._watches)
        if self._stop.is_given or not watched:
            return watched
        try:
            return watched - await asyncio.to_thread(self._unfinished_among, watched)
        except Exception as error:  # the requests wait on, since a job outlasts the catalogue's faults
            log.warning("The catalogue could not say what has ended: %s", type(error).__name__)
            await asyncio.sleep(RETRY_SECONDS)
            return set()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
