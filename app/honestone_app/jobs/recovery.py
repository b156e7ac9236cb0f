"""Recover jobs and uploads whose process or queue entry has vanished, and clear the files that crashes leave."""

import logging
import time
from typing import TYPE_CHECKING, NamedTuple

from honestone_app.errors import WorkerLostError
from honestone_app.store import Store
from honestone_app.uploads.loading import STOPPED_MESSAGE

if TYPE_CHECKING:
    from honestone_app.jobs.delivery import Delivery

IDLE_UPLOAD_SECONDS = 6 * 3600
SILENT_WORKER_MESSAGE = "Its worker stopped answering, as it does if it runs out of memory."

log = logging.getLogger(__name__)


class _Heartbeat(NamedTuple):
    """The state of a running job or a loading graph. It changes with every heartbeat."""

    id: str
    beats: int
    attempt: int = 0


class Recovery:
    """A process is lost when its count of heartbeats stops rising. Only this machine's clock times that."""

    def __init__(self, store: Store, delivery: "Delivery | None", lost_after_seconds: float) -> None:
        self._store = store
        self._delivery = delivery
        self._lost_after_seconds = lost_after_seconds
        self._first_seen_at: dict[_Heartbeat, float] = {}
        self._next_clearing_at = 0.0

    def sweep(self) -> None:
        now = time.monotonic()
        self._recover_silent_work(now)
        if self._delivery:
            self._delivery.send(self._store.jobs.with_status("queued"))
        if now > self._next_clearing_at:
            self._next_clearing_at = now + self._lost_after_seconds
            self._clear_abandoned_files()

    def restart_timers(self) -> None:
        self._first_seen_at.clear()

    def _recover_silent_work(self, now: float) -> None:
        jobs = {_Heartbeat(job.id, job.beats, job.attempt): job for job in self._store.jobs.with_status("running")}
        uploads = [_Heartbeat(graph.id, graph.beats) for graph in self._store.graphs.loading()]
        self._first_seen_at = {beat: self._first_seen_at.get(beat, now) for beat in (*jobs, *uploads)}
        for beat, first_seen_at in self._first_seen_at.items():
            if now - first_seen_at <= self._lost_after_seconds:
                continue
            if beat in jobs:
                log.warning("A job has lost its worker", extra={"job": beat.id})
                self._store.jobs.lose(jobs[beat], WorkerLostError(SILENT_WORKER_MESSAGE))
            else:
                self._store.graphs.fail(beat.id, WorkerLostError(STOPPED_MESSAGE))

    def _clear_abandoned_files(self) -> None:
        files = self._store.files
        # List the files before reading the catalogue, or a new attempt's files would look abandoned.
        attempts, marked_graphs = files.attempts(), files.marked_deleting()
        known_graphs, live_attempts = self._store.graphs.ids(), self._store.jobs.live_attempts()
        for graph_id, job_id, attempt in attempts:
            # An unknown graph's files are kept, in case the service was started with the wrong catalogue.
            if graph_id in known_graphs and (job_id, attempt) not in live_attempts:
                files.remove_results(graph_id, job_id, attempt)
        for graph_id in set(marked_graphs) - known_graphs:
            files.remove_graph(graph_id)
        for graph_id in files.uploads_idle_for(IDLE_UPLOAD_SECONDS):
            files.remove_upload(graph_id)
