"""Files that the catalogue does not point to.

Those that a crash is known to have left are cleared. The rest may be results that only a newer catalogue knows, so
they stay until an operator removes them. Each method lists files before it reads the catalogue, or new files would
look unknown.
"""

from dataclasses import dataclass

from honestone_app.store.backend import COUNTS, GRAPH, TABLES, Place
from honestone_app.store.files import Attempt, Files
from honestone_app.store.graphs import Graphs
from honestone_app.store.jobs import Jobs

IDLE_UPLOAD_SECONDS = 6 * 3600

Leftover = str | Attempt  # a graph's id stands for all of its files


@dataclass(frozen=True)
class Leftovers:
    files: Files
    graphs: Graphs
    jobs: Jobs

    def clear_abandoned(self) -> None:
        self._clear_drafts()
        self._finish_deletions()
        self._clear_scratch()
        for graph_id in self.files.uploads_idle_for(IDLE_UPLOAD_SECONDS):
            self.files.remove_upload(graph_id)

    def tidy_cache(self) -> bool:
        """Drop the copies of what has been deleted, and evict. False if too much is in use to keep the bound."""
        if self.files.bucket is None:
            return True
        cache = self.files.bucket.cache
        cached = cache.places()
        known_graphs = self.graphs.ids("loading", "ready")
        live = {attempt.place for attempt in self.jobs.live_attempts()}
        for place in cached:
            if place.graph not in known_graphs or (place.name not in (GRAPH, COUNTS, TABLES) and place not in live):
                cache.discard(place)  # another machine has deleted it
        for attempt in self.jobs.aliased_attempts():  # so that these are evicted last
            cache.note_use(Place(attempt.graph, GRAPH))
            cache.note_use(attempt.place)
        return cache.trim()

    def unknown(self) -> list[Leftover]:
        graph_ids, attempts = self.files.graph_ids(), self.files.attempts()
        known_graphs, live = self.graphs.ids("loading", "ready"), self.jobs.live_attempts()
        results = [attempt for attempt in attempts if attempt.graph in known_graphs and attempt not in live]
        return [*sorted(graph_ids - known_graphs), *sorted(results)]

    def are_in(self, graph_id: str) -> bool:
        """Whether a graph's folder holds a result that the catalogue does not know."""
        published = {attempt for attempt in self.files.attempts(graph_id) if not self.files.is_draft(attempt)}
        return not published <= self.jobs.live_attempts(graph_id)

    def remove(self, leftover: Leftover) -> None:
        if isinstance(leftover, Attempt):
            self.files.remove_attempt(leftover)
        else:
            self.files.remove_graph(leftover)

    def _clear_drafts(self) -> None:
        for attempt in set(self.files.possible_drafts()) - self.jobs.live_attempts():
            if self.files.is_draft(attempt) and (
                self.jobs.exists(attempt.job) or not self.files.has_graph(attempt.graph)
            ):
                self.files.remove_attempt(attempt)
        for attempt in self.files.marked_drafts():
            if self.jobs.is_published(attempt):  # by a worker that died just afterwards
                self.files.unmark_draft(attempt)

    def _clear_scratch(self) -> None:
        if attempts := self.files.attempts_with_scratch():
            for attempt in set(attempts) - {job.last_attempt for job in self.jobs.with_status("running")}:
                self.files.remove_scratch(attempt)

    def _finish_deletions(self) -> None:
        for graph_id, job_id in self.files.marked_deleting():
            if job_id is None and graph_id not in self.graphs.ids():
                self.files.remove_graph(graph_id)
            elif job_id is not None and not self.jobs.exists(job_id):
                self.files.remove_job(graph_id, job_id)
