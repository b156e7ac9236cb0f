"""Graphs that a worker reads from a URI.

An import is a loading graph with a job of the kind `import`, so it is queued, claimed, watched and retried as any job
is, and goes when its graph is deleted. Clients see only the graph. The job is removed once the graph has its outcome.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, select

from honestone.errors import HonestoneError
from honestone.runtime.peak_memory import IDLE_BYTES
from honestone_app.errors import ConflictError, NotFoundError, OutOfMemoryError, OverQuotaError, error_with_code
from honestone_app.store.files import Files
from honestone_app.store.graphs import GraphRecord, Graphs
from honestone_app.store.jobs import IMPORT, UNFINISHED, JobProgress, JobRecord, Jobs, Status, held_by
from honestone_app.store.requests import Requester
from honestone_app.store.schema import jobs

UNSETTLED: tuple[Status, ...] = ("failed", "cancelled")
OUT_OF_MEMORY_MESSAGE = (
    "The import ran out of memory. Use a larger worker. Only a list of edges in delimited text or Parquet, with no "
    "`parent`, is read a piece at a time."
)


@dataclass(frozen=True)
class Imports:
    graphs: Graphs
    jobs: Jobs
    files: Files

    def queue(self, graph_id: str, params: dict[str, Any], tables: Mapping[str, Path], key_name: str | None) -> None:
        """For a graph that is loading. Its size is unknown, so any worker may try it, and pass it to a larger one."""
        if tables:
            self.files.imports.write_tables(graph_id, tables, self.files.upload_folder(graph_id))
        try:
            self.jobs.add(graph_id, IMPORT, params, Requester(created_by=key_name), memory=IDLE_BYTES)
        except HonestoneError:
            self.files.remove_graph(graph_id)  # the tables, if the graph has been deleted meanwhile
            raise

    def progress(self, records: Iterable[GraphRecord]) -> dict[str, JobProgress]:
        """Of those of the graphs that are being imported."""
        queued = JobProgress(stage="queued", done=0)
        loading = [record.id for record in records if record.status == "loading"]
        imports = self._fetch(UNFINISHED, jobs.c.graph.in_(loading)) if loading else []
        return {job.graph: job.progress or queued for job in imports}

    def graph_ids(self) -> set[str]:
        return {job.graph for job in self._fetch([*UNFINISHED, *UNSETTLED])}

    def publish(self, attempt: JobRecord, report: dict[str, Any]) -> None:
        """Make the graph ready, if the attempt still holds its job. Past the quota, it fails and this raises."""
        try:
            self.graphs.make_ready(attempt.graph, attempt.tenant, report, exists().where(held_by(attempt)))
        except OverQuotaError as error:
            self.graphs.fail(attempt.graph, error)
            raise

    def tidy(self, attempt: JobRecord) -> None:
        """Once an attempt's outcome is recorded."""
        try:
            if self.graphs.get(attempt.graph).status == "ready":
                self.files.imports.remove_tables(attempt.graph)
        except NotFoundError:  # the attempt may have stored the graph just after it was deleted
            self.files.remove_graph(attempt.graph)
        self.settle()

    def settle(self) -> None:
        """Give each job's failure to its graph, and clear the folders of attempts that are not running."""
        for job in self._fetch(UNSETTLED):
            self.graphs.lose(job.graph, _error_of(job))
            if not self.graphs.loading_among([job.graph]):
                self.jobs.rows.change(delete(jobs).where(jobs.c.id == job.id))
        if attempts := self.files.imports.attempts():
            for attempt in set(attempts) - {job.last_attempt.place for job in self.jobs.with_status("running")}:
                self.files.imports.remove_folder(attempt)

    def _fetch(self, statuses: Iterable[Status], *conditions: ColumnElement[bool]) -> list[JobRecord]:
        query = select(jobs).where(jobs.c.status.in_(statuses), jobs.c.kind == IMPORT, *conditions)
        return [JobRecord.from_row(row) for row in self.jobs.rows.fetch(query)]


def _error_of(job: JobRecord) -> HonestoneError:
    if job.error_code is None:
        return ConflictError("The import was cancelled.")
    is_out_of_memory = job.error_code == OutOfMemoryError.code  # whose message has a job's remedies
    return error_with_code(job.error_code, OUT_OF_MEMORY_MESSAGE if is_out_of_memory else job.error or "")
