"""Have every API process fetch a result from the bucket before an alias switches to it, so that no query waits.

Whoever moves the alias adds a row for each live API process. That process deletes its row once it has the result open,
or writes in it why it cannot. A process that dies, or loses the bucket, stops reporting and is no longer waited for.
"""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Engine, delete, select, update
from sqlalchemy.exc import IntegrityError

from honestone_app.errors import UnavailableError
from honestone_app.store.pairing import Pairing
from honestone_app.store.schema import api_processes, prefetches
from honestone_app.store.statements import change, fetch, upserting
from honestone_app.store.workers import DEAD_AFTER_SECONDS

POLL_SECONDS = 0.05
MAX_WAIT_SECONDS = 45


class PrefetchError(UnavailableError):
    """An API process could not open a result."""


@dataclass(frozen=True)
class Prefetches:
    engine: Engine
    pairing: Pairing

    def ask(self, job_id: str) -> None:
        for process in fetch(self.engine, select(api_processes.c.name).where(_is_alive())):
            row = {"process": process["name"], "job": job_id, "error": None}
            try:
                change(self.engine, upserting(self.engine, prefetches, row))
            except IntegrityError:  # the process has just stopped, or the job has been deleted
                continue

    def is_done(self, job_id: str) -> bool:
        query = select(prefetches).join(api_processes).where(prefetches.c.job == job_id, _is_alive())
        waiting = fetch(self.engine, query)
        for row in waiting:
            if row["error"]:
                raise PrefetchError(f"The alias has not moved, since an API process cannot serve this. {row['error']}")
        return not waiting

    def wait_for(self, job_id: str) -> None:
        self.pairing.check()
        self.ask(job_id)
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        while not self.is_done(job_id):
            if time.monotonic() > deadline:
                raise UnavailableError("The alias has not moved, since the result is still being fetched. Ask again.")
            time.sleep(POLL_SECONDS)
        self.pairing.check()  # if the bucket has been lost meanwhile, no process is left to wait for

    def report(self, process: str) -> None:
        change(self.engine, upserting(self.engine, api_processes, {"name": process, "seen_at": time.time()}))

    def retire(self, process: str) -> None:
        """Forget this process, and any others that have stopped reporting."""
        change(self.engine, delete(api_processes).where((api_processes.c.name == process) | ~_is_alive()))

    def asked_of(self, process: str) -> list[str]:
        """The ids of the jobs whose results it should fetch."""
        query = select(prefetches.c.job).filter_by(process=process, error=None)
        return [row["job"] for row in fetch(self.engine, query)]

    def answer(self, process: str, job_id: str, error: str | None) -> None:
        statement = update(prefetches).values(error=error) if error else delete(prefetches)
        change(self.engine, statement.filter_by(process=process, job=job_id))


def _is_alive() -> ColumnElement[bool]:
    return api_processes.c.seen_at > time.time() - DEAD_AFTER_SECONDS
