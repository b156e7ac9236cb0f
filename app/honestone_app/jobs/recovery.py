"""Recover jobs and uploads whose process or queue entry has vanished, and clear the files that crashes leave."""

import logging
import math
import time
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from honestone_app.errors import OutOfMemoryError, WorkerLostError
from honestone_app.store import Store
from honestone_app.uploads.loading import STOPPED_MESSAGE

if TYPE_CHECKING:
    from honestone_app.jobs.delivery import Delivery

SILENT_WORKER_MESSAGE = "Its worker stopped answering, as it does if it runs out of memory."
LARGER_WORKER_SECONDS = 15 * 60  # how long a job that is too large for every worker waits for one to start

log = logging.getLogger(__name__)
State = TypeVar("State", bound=Hashable)


class _Heartbeat(NamedTuple):
    """The state of a running job or a loading graph. It changes with every heartbeat."""

    id: str
    beats: int
    attempt: int = 0


class _Timer(Generic[State]):
    """Finds the states that last too long. Only this machine's clock times them."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._first_seen_at: dict[State, float] = {}

    def overdue(self, states: Iterable[State]) -> list[State]:
        now = time.monotonic()
        self._first_seen_at = {state: self._first_seen_at.get(state, now) for state in states}
        return [state for state, seen_at in self._first_seen_at.items() if now - seen_at > self._seconds]

    def restart(self) -> None:
        self._first_seen_at.clear()


class Recovery:
    """A process is lost when its count of heartbeats stops rising."""

    def __init__(self, store: Store, delivery: "Delivery | None", lost_after_seconds: float) -> None:
        self._store = store
        self._delivery = delivery
        self._lost_after_seconds = lost_after_seconds
        self._silence: _Timer[_Heartbeat] = _Timer(lost_after_seconds)
        self._unfitness: _Timer[str] = _Timer(LARGER_WORKER_SECONDS)
        self._next_clearing_at = 0.0

    def sweep(self) -> None:
        self._store.check()  # while nobody can write, silence means nothing
        self._recover_silent_work()
        needs, memories = self._store.jobs.queued_memories(), self._store.workers.memories()
        self._fail_jobs_that_fit_no_worker(needs, max(memories, default=math.inf))
        self._store.imports.settle()
        if self._delivery and (pairing_id := self._store.pairing.id()):
            self._delivery.announce_pairing(pairing_id)
            if needs and self._delivery.was_up:
                self._delivery.wake(max(1, len(memories)))  # all of them, since perhaps only one has the memory
        if time.monotonic() > self._next_clearing_at:
            self._next_clearing_at = time.monotonic() + self._lost_after_seconds
            self._store.leftovers.clear_abandoned()

    def restart_timers(self) -> None:
        self._silence.restart()

    def _recover_silent_work(self) -> None:
        jobs = {_Heartbeat(job.id, job.beats, job.attempt): job for job in self._store.jobs.with_status("running")}
        loading, imported = self._store.graphs.loading(), self._store.imports.graph_ids()  # whose jobs have the beats
        uploads = [_Heartbeat(graph.id, graph.beats) for graph in loading if graph.id not in imported]
        for beat in self._silence.overdue([*jobs, *uploads]):
            if beat in jobs:
                log.warning("A job has lost its worker", extra={"job": beat.id})
                self._store.jobs.lose(jobs[beat], WorkerLostError(SILENT_WORKER_MESSAGE))
            else:
                self._store.graphs.lose(beat.id, WorkerLostError(STOPPED_MESSAGE))

    def _fail_jobs_that_fit_no_worker(self, needs: dict[str, int], largest: float) -> None:
        for job_id in self._unfitness.overdue(job_id for job_id, need in needs.items() if need > largest):
            message = (
                f"The job needs about {needs[job_id] / 1e9:.2f} GB of memory, and the largest worker has "
                f"{largest / 1e9:.2f} GB. Start a larger worker, and submit it again."
            )
            self._store.jobs.fail_queued(job_id, OutOfMemoryError(message))
