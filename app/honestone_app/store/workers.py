"""Which workers are alive, as far as the catalogue has heard."""

import time
from dataclasses import dataclass

from sqlalchemy import Engine, delete, select

from honestone_app.store.database import change, fetch, upsert
from honestone_app.store.schema import workers

REPORT_SECONDS = 5
SILENT_SECONDS = 3 * REPORT_SECONDS


@dataclass(frozen=True)
class Workers:
    engine: Engine

    def report(self, name: str, memory: int) -> None:
        upsert(self.engine, workers, name=name, memory=memory, seen_at=time.time())

    def retire(self, name: str) -> None:
        """Forget this worker, and any that died without a word."""
        gone = (workers.c.name == name) | (workers.c.seen_at < time.time() - SILENT_SECONDS)
        change(self.engine, delete(workers).where(gone))

    def memories(self, name_begins: str = "") -> list[int]:
        """The bytes that each live worker can give a job."""
        alive = (workers.c.seen_at > time.time() - SILENT_SECONDS) & workers.c.name.startswith(name_begins)
        return [row["memory"] for row in fetch(self.engine, select(workers.c.memory).where(alive))]
