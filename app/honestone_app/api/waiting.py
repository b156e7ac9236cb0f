"""Answer as soon as a graph or a job is finished."""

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


async def wait_for_end(
    get: Callable[[str], Record], reference: str, unfinished: Collection[str], seconds: float
) -> Record:
    started = time.monotonic()
    while (record := await run_in_threadpool(get, reference)).status in unfinished:
        waited = time.monotonic() - started
        if waited >= seconds:
            break
        await asyncio.sleep(min(0.01 + waited / 100, 0.25, seconds - waited))
    return record
