"""Long polling: hold a request until its graph or job has ended."""

import asyncio
import time
from collections.abc import Callable, Collection
from typing import Annotated, TypeVar

from fastapi import Query
from starlette.concurrency import run_in_threadpool

from honestone_app.store.graphs import GraphRecord
from honestone_app.store.jobs import JobRecord

Record = TypeVar("Record", GraphRecord, JobRecord)
Wait = Annotated[float, Query(ge=0, le=3600, description="Seconds to wait for it to end.")]

# The pause between polls grows with the wait, so a short job is seen promptly and a long one costs little.
MIN_PAUSE_SECONDS = 0.01
MAX_PAUSE_SECONDS = 0.25
PAUSE_SHARE_OF_WAIT = 0.01


async def wait_for_end(
    get: Callable[[str], Record], reference: str, unfinished: Collection[str], seconds: float
) -> Record:
    started = time.monotonic()
    while (record := await run_in_threadpool(get, reference)).status in unfinished:
        waited = time.monotonic() - started
        if waited >= seconds:
            break
        pause = min(MIN_PAUSE_SECONDS + PAUSE_SHARE_OF_WAIT * waited, MAX_PAUSE_SECONDS)
        await asyncio.sleep(min(pause, seconds - waited))
    return record
