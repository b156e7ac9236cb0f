"""Find jobs whose worker or queue entry has vanished, and set them going again."""

import logging
import time

from sqlalchemy.exc import OperationalError

from honestone_app.jobs.delivery import Delivery
from honestone_app.store import Store

log = logging.getLogger(__name__)


class Recovery:
    """Silence is timed by watching a job's count of heartbeats, so machines' clocks need not agree."""

    def __init__(self, store: Store, delivery: Delivery | None, patience: float) -> None:
        self._store, self._delivery, self._patience = store, delivery, patience
        self._first_seen: dict[tuple[str, int, int], float] = {}

    def sweep(self) -> None:
        try:
            self._requeue_silent_jobs()
            if self._delivery:
                self._delivery.send(self._store.jobs.with_status("queued"))
        except OperationalError as error:
            log.warning("The catalogue is not answering: %s", error.orig)
            self._first_seen.clear()  # workers could not reach it either

    def _requeue_silent_jobs(self) -> None:
        now = time.monotonic()
        running = {(job.id, job.attempt, job.beats): job for job in self._store.jobs.with_status("running")}
        self._first_seen = {beat: self._first_seen.get(beat, now) for beat in running}
        for beat, job in running.items():
            if now - self._first_seen[beat] > self._patience:
                log.warning("Job %s has lost its worker", job.id)
                self._store.jobs.lose(job, "Its worker stopped answering.")
