"""Which workers are alive, as far as the catalogue has heard."""

import time
from dataclasses import dataclass

from sqlalchemy import Engine, delete, func, select

from honestone_app.store.database import change, fetch, upsert
from honestone_app.store.schema import workers

REPORT_SECONDS = 5
SILENT_SECONDS = 3 * REPORT_SECONDS


@dataclass(frozen=True)
class Workers:
    engine: Engine

    def report(self, name: str) -> None:
        upsert(self.engine, workers, name=name, seen_at=time.time())

    def retire(self, name: str) -> None:
        """Forget this worker, and any that died without a word."""
        gone = (workers.c.name == name) | (workers.c.seen_at < time.time() - SILENT_SECONDS)
        change(self.engine, delete(workers).where(gone))

    def count(self) -> int:
        alive = select(func.count().label("alive")).where(workers.c.seen_at > time.time() - SILENT_SECONDS)
        return int(fetch(self.engine, alive)[0]["alive"])
