"""Claim jobs, watch over the child processes that run them, and record how they ended.

Heartbeats come from here and not from a child, so they go on however busy it is. A job that is cancelled, deleted or
past a limit is stopped by killing its child. All this happens in one thread, which makes it safe to fork.
"""

import logging
import os
import secrets
import signal
import socket
import time
from contextlib import AbstractContextManager
from typing import Self

from honestone.runtime.machine import memory_bytes
from honestone_app import logs
from honestone_app.errors import (
    BucketUnreachableError,
    OutOfMemoryError,
    OverQuotaError,
    TimeLimitError,
    UnavailableError,
)
from honestone_app.outages import RETRY_SECONDS, Outages
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.jobs import IMPORT, JobProgress, JobRecord
from honestone_app.store.prefetches import PrefetchError
from honestone_app.store.workers import REPORT_SECONDS
from honestone_workers.choosing import Chooser, is_turn_free
from honestone_workers.messages import Failed, Lost, Outcome, Stopped, Succeeded
from honestone_workers.running import RunningJob

HEARTBEAT_SECONDS = 0.25
LIMIT_CHECK_SECONDS = 0.05

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, settings: Settings, store: Store, parent_pid: int | None = None) -> None:
        """With `parent_pid`, the worker stops when that process is gone."""
        self._settings = settings
        self._store = store
        self._name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"
        self._parent_pid = parent_pid
        self._memory = settings.max_job_bytes or memory_bytes()
        self._jobs: list[RunningJob] = []  # each stays until its outcome is recorded
        self._chooser = Chooser(store.jobs, self._memory)
        self._outages = Outages()
        self._asked_to_stop = False
        self._next_report_at = self._next_tidying_at = 0.0

    def __enter__(self) -> Self:
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda signal_number, frame: self.stop())
        return self

    def __exit__(self, *error: object) -> None:
        with self._outages.tolerated():
            self._store.workers.retire(self._name)

    @property
    def stopping(self) -> bool:
        is_orphaned = self._parent_pid is not None and self._parent_pid != os.getppid()
        return self._asked_to_stop or is_orphaned

    def stop(self) -> None:
        """Running jobs are killed and queued again, for another worker or the next start."""
        self._asked_to_stop = True

    def report_alive(self) -> None:
        """Cheap to call often, since it writes to the catalogue only when a report is due."""
        if time.monotonic() >= self._next_report_at:
            self._next_report_at = time.monotonic() + RETRY_SECONDS
            with self._outages.tolerated():
                self._store.pairing.check()  # without its folder, this is no worker to count on
                self._store.workers.report(self._name, self._memory)
                self._next_report_at = time.monotonic() + REPORT_SECONDS / 2
                if time.monotonic() >= self._next_tidying_at:  # this machine may have no API process to do it
                    self._next_tidying_at = time.monotonic() + self._settings.lost_after_seconds
                    self._store.leftovers.tidy_cache()
                    self._store.imports.settle()

    def run_jobs(self) -> None:
        """Until this worker has none, and the queue has none for it."""
        try:
            self._start_jobs()
            while self._jobs and not self.stopping:
                self._watch_until_heartbeat()
                self._report_jobs()
                self._start_jobs()
        finally:
            for job in self._jobs:
                job.end(Stopped())
            self._report_jobs()
            self._jobs.clear()  # if the catalogue did not answer, recovery finds them
        if self._outages.is_ongoing:
            time.sleep(RETRY_SECONDS)

    def _start_jobs(self) -> None:
        self.report_alive()
        with self._outages.tolerated():
            while len(self._jobs) < self._settings.max_parallel_jobs and not self.stopping:
                if (queued := self._chooser.next_job(self._jobs)) is None:
                    return
                self._store.pairing.check()
                if claimed := self._store.jobs.claim(queued, self._name):
                    with _logging_for(claimed):
                        log.info("Job started", extra={"kind": claimed.kind, "graph": claimed.graph})
                        is_in_turn = is_turn_free(self._jobs)
                        self._jobs.append(RunningJob(claimed, self._store, self._settings, self._memory, is_in_turn))
                    self._chooser.note_start(self._jobs[-1])

    def _watch_until_heartbeat(self) -> None:
        """Or until a job ends."""
        heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
        live = [job for job in self._jobs if job.outcome is None]
        if not live:  # an outcome is waiting to be recorded
            time.sleep(RETRY_SECONDS if self._outages.is_ongoing else LIMIT_CHECK_SECONDS)
        while live and time.monotonic() < heartbeat_at:
            for job in live:
                job.watch(LIMIT_CHECK_SECONDS / len(live))
            self._enforce_limits([job for job in live if job.outcome is None])
            if any(job.outcome for job in live):
                return

    def _enforce_limits(self, live: list[RunningJob]) -> None:
        for job in live:
            if job.seconds > (limit := self._settings.max_job_seconds):
                job.end(Failed(TimeLimitError(f"The job passed its time limit of {limit:g} s."), job.update.timings))
            elif job.used_bytes > self._memory:
                message = (
                    f"The job passed its memory limit of {self._memory / 1e9:.2f} GB (`max_job_bytes`). "
                    "Lower `dimensions`, or use a larger worker."
                )
                job.end(Failed(OutOfMemoryError(message), job.update.timings))
        left = [job for job in live if job.outcome is None]
        if sum(job.used_bytes for job in left) > self._memory:  # each fits, but not together
            [job for job in left if not job.is_in_turn][-1].end(Stopped())

    def _report_jobs(self) -> None:
        for job in list(self._jobs):
            with _logging_for(job.record), self._outages.tolerated():
                if not job.outcome and not self._store.jobs.beat(job.record, job.update.progress, job.update.timings):
                    job.end(Stopped())
                if job.outcome and (outcome := self._once_servable(job, self._judge(job, job.outcome))):
                    outcome = self._record(job, outcome)
                    if job.record.kind == IMPORT:
                        self._store.imports.tidy(job.record)
                    self._jobs.remove(job)
                    log.info("Job ended", extra={"outcome": type(outcome).__name__.lower()})

    def _judge(self, job: RunningJob, outcome: Outcome) -> Outcome:
        """A job does not pay for what is this worker's fault."""
        try:
            self._store.pairing.check()
        except UnavailableError as error:
            if isinstance(error, BucketUnreachableError) and isinstance(outcome, Succeeded) and not self.stopping:
                raise  # its result is in the bucket, and can be published when that is back
            return Stopped()
        if isinstance(outcome, Lost) and self.stopping:  # the signal may have reached the child too
            return Stopped()
        if isinstance(outcome, Failed) and self._memory < job.used_bytes:
            has_larger_worker = job.used_bytes <= max(self._store.workers.memories(), default=0)
            return Stopped() if has_larger_worker else outcome
        return outcome

    def _once_servable(self, job: RunningJob, outcome: Outcome) -> Outcome | None:
        """None while API processes fetch a result that an alias is about to switch to."""
        prefetches, record = self._store.prefetches, job.record
        if not (prefetches and record.alias and isinstance(outcome, Succeeded)):
            return outcome
        if not job.is_prefetching:
            prefetches.ask(record.id)
            job.is_prefetching = True
        try:
            if prefetches.is_done(record.id):
                return outcome
        except PrefetchError as error:
            return Failed(error, outcome.timings)
        is_held = self._store.jobs.beat(record, JobProgress(stage="distributing", done=0), outcome.timings)
        return None if is_held and not self.stopping else Stopped()

    def _record(self, job: RunningJob, outcome: Outcome) -> Outcome:
        """Returns the outcome as it was recorded: a result that its tenant has no room for is a failure."""
        jobs, record = self._store.jobs, job.record
        self._store.files.remove_scratch(record.last_attempt)
        if isinstance(outcome, Succeeded):
            try:
                if record.kind == IMPORT:  # whose job is then gone, so nothing below changes it
                    self._store.imports.publish(record, outcome.summary)
                else:
                    jobs.publish(record, outcome.summary, outcome.tables, outcome.timings)
            except OverQuotaError as error:
                outcome = Failed(error, outcome.timings)
        # Not what `publish` returns: this may be a retry of an update that was committed but never acknowledged.
        if jobs.is_published(record.last_attempt):
            return outcome
        self._store.files.remove_attempt(record.last_attempt)  # first, in case its files have filled the disk
        if isinstance(outcome, Failed):
            jobs.fail(record, outcome.error, outcome.timings)
        elif isinstance(outcome, Lost):
            jobs.lose(record, outcome.error)
        else:
            jobs.requeue(record, job.needed_bytes)
        return outcome


def _logging_for(job: JobRecord) -> AbstractContextManager[None]:
    return logs.with_fields(job=job.id, tenant=job.tenant, attempt=job.attempt)
