"""Which workers are alive. Each reports to the catalogue every few seconds."""

import time
from dataclasses import dataclass

from sqlalchemy import Engine, delete, select

from honestone_app.store.schema import workers
from honestone_app.store.statements import change, fetch, upserting

REPORT_SECONDS = 5
DEAD_AFTER_SECONDS = 3 * REPORT_SECONDS


@dataclass(frozen=True)
class Workers:
    engine: Engine

    def report(self, name: str, memory: int) -> None:
        change(self.engine, upserting(self.engine, workers, {"name": name, "memory": memory, "seen_at": time.time()}))

    def retire(self, name: str) -> None:
        """Forget this worker, and any others that have stopped reporting."""
        gone = (workers.c.name == name) | (workers.c.seen_at < time.time() - DEAD_AFTER_SECONDS)
        change(self.engine, delete(workers).where(gone))

    def memories(self, name_prefix: str = "") -> list[int]:
        """The bytes that each live worker can give a job."""
        alive = (workers.c.seen_at > time.time() - DEAD_AFTER_SECONDS) & workers.c.name.startswith(name_prefix)
        return [row["memory"] for row in fetch(self.engine, select(workers.c.memory).where(alive))]
