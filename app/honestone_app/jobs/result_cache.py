"""Cache which result each query means, so that a busy route need not ask the catalogue on every request.

There are two caches: open results by job id, and the result that a query's `job` and `graph` led to. Each tenant
has its own pair, since the same query means something else to each.

The second goes out of date when an alias moves, or a result is published or deleted. Whichever process does that first
announces it (`store/changes.py`), and then commits. An API process that sees the announcement empties both caches. For
`COMMIT_SECONDS` afterwards it reuses no answer, because the catalogue may not show the change yet.
"""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy.exc import OperationalError

from honestone_app.jobs.choose import choose_job
from honestone_app.store import TenantStore
from honestone_app.store.jobs import Finished, JobRecord

MAX_OPEN_RESULTS = 16
COMMIT_SECONDS = 0.5
# No answer is reused for longer than this, in case a commit is slow or a network file system hides an announcement.
FRESH_SECONDS = 1
REFRESH_AFTER_SECONDS = FRESH_SECONDS / 2
IDLE_SECONDS = 2

Query = tuple[tuple[str, ...], str | None, str | None]  # the kinds, the job and the graph


@dataclass(frozen=True)
class _Answer:
    finished: Finished
    asked_at: float


class ResultCache:
    def __init__(self, store: TenantStore) -> None:
        self._store = store
        self._open: dict[str, _Answer] = {}
        self._answers: dict[Query, _Answer] = {}
        self._last_announcement = 0
        self._trusted_from = 0.0  # an answer from before this time may have missed an announced change
        self._last_refresh_at = 0.0

    def find(self, kinds: tuple[str, ...], job: str | None, graph: str | None = None) -> Finished:
        """The result that a query means, from the cache if possible."""
        return self.recent(kinds, job, graph) or self.ask(kinds, job, graph)

    def ask(self, kinds: tuple[str, ...], job: str | None, graph: str | None) -> Finished:
        """Ask the catalogue, and cache its answer. This blocks, so keep it off the event loop."""
        asked_at = time.monotonic()
        try:
            self.notice_changes()
            last = self._answers.get((kinds, job, graph))
            if last and last.asked_at > max(self._trusted_from, asked_at - REFRESH_AFTER_SECONDS):
                return last.finished  # only the announcements were out of date
            finished = self._opened(choose_job(self._store, kinds, job, graph))
        except OperationalError:  # the last answer stands until the catalogue is back, or a change is announced
            if last := self._answers.get((kinds, job, graph)):
                return last.finished
            raise
        if len(self._answers) >= MAX_OPEN_RESULTS:  # each answer keeps a result open
            self._answers.clear()
        self._answers[kinds, job, graph] = _Answer(finished, asked_at)
        return finished

    def recent(self, kinds: tuple[str, ...], job: str | None, graph: str | None) -> Finished | None:
        """The cached answer, or None if the caller must `ask`. It is quick enough for the event loop."""
        if self._store.changes.needs_look():
            return None
        self._forget_if_changed()
        answer = self._answers.get((kinds, job, graph))
        if answer is None:
            return None
        now, refresh_at = time.monotonic(), answer.asked_at + REFRESH_AFTER_SECONDS
        # One caller refreshes an answer before it expires, so that the others do not all miss at once.
        if now > refresh_at and self._last_refresh_at < refresh_at:
            self._last_refresh_at = now
            return None
        is_fresh = now - answer.asked_at < FRESH_SECONDS
        return answer.finished if is_fresh and answer.asked_at > self._trusted_from else None

    def notice_changes(self) -> None:
        """Empty the caches if a change has been announced. A deleted file uses disk space until it is unmapped."""
        self._store.changes.look()
        self._forget_if_changed()

    def close_idle(self) -> None:
        """So that their files can be evicted from the disk's cache."""
        idle_before = time.monotonic() - IDLE_SECONDS
        _drop(self._open, idle_before)
        _drop(self._answers, idle_before)

    def _forget_if_changed(self) -> None:
        announcement = self._store.changes.last_seen()
        if announcement != self._last_announcement:
            self._trusted_from = time.monotonic() + COMMIT_SECONDS
            self._last_announcement = announcement
            self._answers.clear()
            self._open.clear()

    def _opened(self, job: JobRecord) -> Finished:
        held, jobs = self._open.get(job.id), self._store.jobs
        finished = held.finished if held and jobs.is_intact(held.finished) else jobs.open(job)
        self._open[job.id] = _Answer(finished, time.monotonic())
        if len(times := sorted(answer.asked_at for answer in self._open.copy().values())) > MAX_OPEN_RESULTS:
            _drop(self._open, asked_before=times[-MAX_OPEN_RESULTS])
        return finished


def _drop(answers: dict[Any, _Answer], asked_before: float) -> None:
    for key, answer in answers.copy().items():  # a copy, since other threads add to it
        if answer.asked_at < asked_before:
            answers.pop(key, None)
