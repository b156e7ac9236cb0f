"""Find jobs and uploads whose process or queue entry has vanished, and clear the files that crashes leave."""

import logging
import time

from honestone_app.jobs.delivery import Delivery
from honestone_app.store import Store
from honestone_app.uploads.loading import STOPPED

IDLE_UPLOAD_SECONDS = 6 * 3600

log = logging.getLogger(__name__)


class Recovery:
    """Silence is timed by watching a count of heartbeats, so machines' clocks need not agree."""

    def __init__(self, store: Store, delivery: Delivery | None, patience: float) -> None:
        self._store, self._delivery, self._patience = store, delivery, patience
        self._first_seen: dict[tuple[str, int, int], float] = {}
        self._next_clearing = 0.0

    def sweep(self) -> None:
        now = time.monotonic()
        jobs = {(job.id, job.attempt, job.beats): job for job in self._store.jobs.with_status("running")}
        uploads = {(graph.id, 0, graph.beats): graph for graph in self._store.graphs.loading()}
        self._first_seen = {beat: self._first_seen.get(beat, now) for beat in (*jobs, *uploads)}
        silent = {beat for beat, since in self._first_seen.items() if now - since > self._patience}
        for job in map(jobs.__getitem__, silent & jobs.keys()):
            log.warning("A job has lost its worker", extra={"job": job.id})
            self._store.jobs.lose(job, "Its worker stopped answering, as it does if it runs out of memory.")
        for beat in silent & uploads.keys():
            self._store.graphs.fail(uploads[beat].id, STOPPED)
        if self._delivery:
            self._delivery.send(self._store.jobs.with_status("queued"))
        if now > self._next_clearing:
            self._next_clearing = now + self._patience
            self._clear_abandoned_files()

    def forget(self) -> None:
        self._first_seen.clear()

    def _clear_abandoned_files(self) -> None:
        """Files are listed before the catalogue is read, so that none is newer than what it says.

        A graph that the catalogue has never heard of is left alone: it may be the wrong catalogue.
        """
        files = self._store.files
        attempts, marked = files.attempts(), files.marked_deleting()
        graphs, live = self._store.graphs.ids(), self._store.jobs.live_attempts()
        for graph, job, attempt in attempts:
            if graph in graphs and (job, attempt) not in live:
                files.remove_results(graph, job, attempt)
        for graph in set(marked) - graphs:
            files.remove_graph(graph)
        for graph in files.uploads_idle_for(IDLE_UPLOAD_SECONDS):
            files.remove_upload(graph)
