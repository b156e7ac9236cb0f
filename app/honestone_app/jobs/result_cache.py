"""Open results, and a short memory of which one each query means, so that a busy route need not ask the catalogue.

Whoever is about to move an alias, or to publish or delete a result, first announces it in the data folder. That
empties this memory, and keeps it empty for long enough for the change to be committed.
"""

import time
from functools import lru_cache

from honestone_app.jobs.choose import choose_job
from honestone_app.store import Store
from honestone_app.store.jobs import Finished

OPEN_RESULTS = 16
COMMIT_SECONDS = 0.5
FRESH_SECONDS = 1  # bounds the harm of a slower commit, or of a network file system that hides an announcement

Query = tuple[tuple[str, ...], str | None, str | None]


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open = lru_cache(OPEN_RESULTS)(lambda job_id: store.jobs.open(store.jobs.get(job_id)))
        self._recent: dict[Query, tuple[float, Finished]] = {}
        self._last_change, self._settled_at, self._renewed_at = 0, 0.0, 0.0

    def find(self, kinds: tuple[str, ...], job: str | None, graph: str | None = None) -> Finished:
        return self.recent(kinds, job, graph) or self.ask(kinds, job, graph)

    def ask(self, kinds: tuple[str, ...], job: str | None, graph: str | None) -> Finished:
        asked_at = time.monotonic()
        found = self._open(choose_job(self._store, kinds, job, graph).id)
        if len(self._recent) >= OPEN_RESULTS:
            self._recent.clear()
        self._recent[kinds, job, graph] = asked_at, found
        return found

    def recent(self, kinds: tuple[str, ...], job: str | None, graph: str | None) -> Finished | None:
        """Quick enough for the event loop. Before an answer goes stale, one caller is sent to ask again for all."""
        self.notice_changes()
        asked_at, found = self._recent.get((kinds, job, graph), (0, None))
        if self._renewed_at < asked_at + FRESH_SECONDS / 2 < time.monotonic():
            self._renewed_at = time.monotonic()
            return None
        return found if asked_at > max(self._settled_at, time.monotonic() - FRESH_SECONDS) else None

    def notice_changes(self) -> None:
        """Also closes results, since a deleted file takes up its space for as long as it is mapped."""
        if (last_change := self._store.files.last_change()) != self._last_change:
            self._settled_at, self._last_change = time.monotonic() + COMMIT_SECONDS, last_change
            self._recent.clear()
            self._open.cache_clear()
