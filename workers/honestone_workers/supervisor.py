"""Claim a job, watch over the child process that runs it, and record how it ended.

The heartbeat comes from here and not from the child, so it goes on however busy the child is. A job that is cancelled
or deleted is stopped by killing the child.
"""

import logging
import os
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

from sqlalchemy.exc import OperationalError

from honestone.errors import HonestoneError
from honestone.runtime.machine import memory_bytes
from honestone_app import logs
from honestone_app.child import Child, Died
from honestone_app.errors import OutOfMemoryError, TimeLimitError, UnexpectedError
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import migrate
from honestone_app.store.jobs import JobRecord
from honestone_app.store.workers import REPORT_SECONDS
from honestone_workers.attempt import attempt
from honestone_workers.messages import Failed, Succeeded, Update
from honestone_workers.preparing import prepare

HEARTBEAT_SECONDS = 0.25
RETRY_SECONDS = 1

Outcome = Succeeded | Failed | Died | None  # None if the job was stopped before it ended

log = logging.getLogger(__name__)
T = TypeVar("T")


class Supervisor:
    def __init__(self, settings: Settings, parent_pid: int | None = None) -> None:
        """With `parent_pid`, the worker stops when that process is gone."""
        self.store = Store(settings)
        self._name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"
        self._parent_pid = parent_pid
        self._max_job_seconds = settings.max_job_seconds
        self._max_job_bytes = settings.max_job_bytes or memory_bytes()
        self._asked_to_stop = False
        self._next_report_at = 0.0

    def __enter__(self) -> Self:
        self.catch_signals()
        self.with_retries(lambda: migrate(self.store.engine))
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OperationalError):
            self.store.workers.retire(self._name)

    @property
    def stopping(self) -> bool:
        is_orphaned = self._parent_pid is not None and self._parent_pid != os.getppid()
        return self._asked_to_stop or is_orphaned

    def stop(self) -> None:
        """A running job is killed and queued again, for another worker or the next start."""
        self._asked_to_stop = True

    def catch_signals(self) -> None:
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda signal_number, frame: self.stop())

    def report_alive(self) -> None:
        """Cheap to call often, since it writes to the catalogue only when a report is due."""
        if time.monotonic() >= self._next_report_at:
            self._next_report_at = time.monotonic() + REPORT_SECONDS / 2
            with suppress(OperationalError):
                self.store.workers.report(self._name, self._max_job_bytes)

    def with_retries(self, action: Callable[[], T]) -> T | None:
        """Repeat an action until the catalogue answers. Returns None if the worker is stopped first."""
        while True:
            try:
                return action()
            except OperationalError as error:
                log.warning("The catalogue is not answering: %s", error.orig)
                if self.stopping:
                    return None
                time.sleep(RETRY_SECONDS)

    def run(self, job_id: str) -> None:
        job = self.with_retries(lambda: self.store.jobs.claim(job_id, self._name))
        if job is None:
            return
        with logs.with_fields(job=job.id, attempt=job.attempt):
            log.info("Job started", extra={"kind": job.kind, "graph": job.graph})
            outcome = self._watch(job)
            self.with_retries(lambda: self._record(job, outcome))
            log.info("Job ended", extra={"outcome": type(outcome).__name__.lower() if outcome else "stopped"})

    def _watch(self, job: JobRecord) -> Outcome:
        try:
            prepared = self.with_retries(lambda: prepare(job, self.store, self._max_job_bytes))
        except HonestoneError as error:
            return Failed(error, timings={})
        if prepared is None:
            return None
        deadline = time.monotonic() + self._max_job_seconds
        child: Child[Succeeded | Failed, Update]
        with Child("fork", partial(attempt, prepared)) as child:
            while (outcome := child.wait(HEARTBEAT_SECONDS)) is None and not self.stopping:
                update = child.last_update
                progress, timings = (update.progress, update.timings) if update else (None, {})
                if time.monotonic() > deadline:
                    message = f"The job passed its time limit of {self._max_job_seconds:g} s."
                    return Failed(TimeLimitError(message), timings)
                self.report_alive()
                with suppress(OperationalError):
                    if not self.store.jobs.beat(job, progress, timings):
                        break
        return outcome

    def _record(self, job: JobRecord, outcome: Outcome) -> None:
        jobs = self.store.jobs
        if isinstance(outcome, Succeeded):
            jobs.publish(job, outcome.summary, outcome.tables, outcome.timings)
            # Not what `publish` returns: this may be a retry of an update that was committed but never acknowledged.
            if jobs.is_published(job):
                return
        self.store.files.remove_results(job.graph, job.id, job.attempt)  # first, in case they have filled the disk
        if isinstance(outcome, Failed):
            jobs.fail(job, outcome.error, outcome.timings)
        elif isinstance(outcome, Died) and not self.stopping:
            error_class = OutOfMemoryError if outcome.was_killed else UnexpectedError
            jobs.lose(job, error_class(outcome.cause))
        else:
            jobs.requeue(job)
