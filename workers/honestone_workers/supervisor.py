"""Claim a job, watch over the child process that runs it, and record how it ended.

The heartbeat comes from here and not from the child, so it goes on however busy the child is, and a job that is
cancelled or deleted is simply killed.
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

from honestone.errors import NewerFormatError
from honestone.runtime.machine import memory_bytes
from honestone_app import logs
from honestone_app.child import Child, Died
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import migrate
from honestone_app.store.jobs import JobRecord
from honestone_app.store.workers import REPORT_SECONDS
from honestone_workers.attempt import Failed, Succeeded, attempt
from honestone_workers.preparing import prepare

BEAT_SECONDS = 0.25

log = logging.getLogger(__name__)
T = TypeVar("T")


class Supervisor:
    def __init__(self, settings: Settings, parent: int | None = None) -> None:
        """With `parent`, stop when that process is gone."""
        self.store = Store(settings)
        self._name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"
        self._parent, self._time_limit = parent, settings.max_job_seconds
        self._memory = settings.max_job_bytes or memory_bytes()
        self._asked_to_stop = False
        self._next_report = 0.0

    def __enter__(self) -> Self:
        self.catch_signals()
        self.patiently(lambda: migrate(self.store.engine))
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OperationalError):
            self.store.workers.retire(self._name)

    @property
    def stopping(self) -> bool:
        return self._asked_to_stop or self._parent not in (None, os.getppid())

    def stop(self) -> None:
        """A running job is killed and queued again, for another worker or the next start."""
        self._asked_to_stop = True

    def catch_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, frame: self.stop())

    def report_alive(self) -> None:
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + REPORT_SECONDS / 2
            with suppress(OperationalError):
                self.store.workers.report(self._name, self._memory)

    def patiently(self, action: Callable[[], T]) -> T | None:
        """Try until the catalogue answers; None if the worker is stopped first."""
        while True:
            try:
                return action()
            except OperationalError as error:
                log.warning("The catalogue is not answering: %s", error.orig)
                if self.stopping:
                    return None
                time.sleep(1)

    def run(self, job_id: str) -> None:
        if job := self.patiently(lambda: self.store.jobs.claim(job_id, self._name)):
            with logs.about(job=job.id, attempt=job.attempt):
                log.info("Job started", extra={"kind": job.kind, "graph": job.graph})
                outcome = self._watch(job)
                self.patiently(lambda: self._record(job, outcome))
                log.info("Job ended", extra={"outcome": type(outcome).__name__.lower() if outcome else "stopped"})

    def _watch(self, job: JobRecord) -> Succeeded | Failed | Died | None:
        """None if the job was stopped before it ended."""
        try:
            prepared = self.patiently(lambda: prepare(job, self.store, self._memory))
        except (NotFoundError, ConflictError, NewerFormatError) as error:
            return Failed(str(error), {})
        if prepared is None:
            return None
        deadline = time.monotonic() + self._time_limit
        with Child("fork", partial(attempt, prepared)) as child:
            while not (outcome := child.wait(BEAT_SECONDS)) and not self.stopping:
                news = child.news or {"timings": {}}
                if time.monotonic() > deadline:
                    return Failed(f"The job passed its time limit of {self._time_limit:g} s.", news["timings"])
                self.report_alive()
                with suppress(OperationalError):
                    if not self.store.jobs.beat(job, **news):
                        break
        return outcome

    def _record(self, job: JobRecord, outcome: Succeeded | Failed | Died | None) -> None:
        jobs = self.store.jobs
        if isinstance(outcome, Succeeded):
            jobs.finish(job, "succeeded", progress={"stage": "done", "done": 1}, **vars(outcome))
        # Requester afresh, since an update whose reply was lost may still have published.
        if isinstance(outcome, Succeeded) and jobs.is_published(job):
            return
        self.store.files.remove_results(job.graph, job.id, job.attempt)  # first, in case they have filled the disk
        if isinstance(outcome, Failed):
            jobs.finish(job, "failed", **vars(outcome))
        elif isinstance(outcome, Died) and not self.stopping:
            jobs.lose(job, outcome.cause)
        else:
            jobs.requeue(job)
