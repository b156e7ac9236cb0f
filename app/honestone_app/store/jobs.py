"""The catalogue of jobs. Every change of state is one conditional update, so a race has one winner."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import ColumnElement, Engine, RowMapping, Select, delete, func, select, update
from sqlalchemy.exc import IntegrityError

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.errors import HonestoneError
from honestone.tasks import KINDS
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store.aliases import advance
from honestone_app.store.database import change, fetch, new_id, newest_first
from honestone_app.store.files import Files
from honestone_app.store.requests import Requester
from honestone_app.store.schema import aliases, jobs

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("queued", "running")
MAX_ATTEMPTS = 3


class JobProgress(BaseModel):
    """Where a job is. A stage may add figures of its own, such as training's `loss`."""

    model_config = ConfigDict(extra="allow", frozen=True)

    stage: str
    done: float = Field(description="The share of this stage that is done, from 0 to 1.")


@dataclass(frozen=True)
class JobRecord(Requester):
    seq: int
    id: str
    graph: str
    kind: str
    params: dict[str, Any]
    status: Status
    attempt: int
    lost_attempts: int
    worker: str | None
    beats: int
    progress: JobProgress | None
    timings: dict[str, float]
    summary: dict[str, Any] | None
    tables: list[str]
    error: str | None
    error_code: str | None
    created_at: float
    started_at: float | None
    ended_at: float | None
    alias: str | None

    @classmethod
    def from_row(cls, row: RowMapping) -> Self:
        columns = dict(row)
        if columns["progress"] is not None:
            columns["progress"] = JobProgress.model_validate(columns["progress"])
        return cls(**columns)


@dataclass(frozen=True)
class Finished:
    """A succeeded job with its files open."""

    job: JobRecord
    graph: Graph
    result: Result


@dataclass(frozen=True)
class Jobs:
    engine: Engine
    files: Files

    def add(
        self, graph_id: str, kind: str, params: dict[str, Any], requester: Requester, alias: str | None = None
    ) -> JobRecord:
        row = {
            "id": new_id("job"),
            "graph": graph_id,
            "kind": kind,
            "params": params,
            "status": "queued",
            "alias": alias,
        }
        try:
            return JobRecord.from_row(requester.insert_once(self.engine, jobs, **row, created_at=time.time()))
        except IntegrityError:
            raise NotFoundError(f"Graph {graph_id} has been deleted.") from None

    def earlier(self, requester: Requester) -> JobRecord | None:
        """The job that this request made before, if it is a retry."""
        row = requester.earlier(self.engine, jobs)
        return JobRecord.from_row(row) if row else None

    def get(self, reference: str) -> JobRecord:
        """By id or alias."""
        aliased = select(aliases.c.job).where(aliases.c.name == reference).scalar_subquery()
        for job in self._fetch(select(jobs).where((jobs.c.id == reference) | (jobs.c.id == aliased))):
            return job
        raise NotFoundError(f"There is no job or alias {reference!r}. GET /jobs lists the jobs.")

    def page(self, limit: int, before: int | None = None, **filters: str | None) -> list[JobRecord]:
        """Newest first. A filter that is None matches every job."""
        required = {column: value for column, value in filters.items() if value is not None}
        return self._fetch(newest_first(jobs, limit, before).filter_by(**required))

    def with_status(self, *statuses: Status, limit: int | None = None) -> list[JobRecord]:
        """Oldest first."""
        return self._fetch(select(jobs).where(jobs.c.status.in_(statuses)).order_by(jobs.c.seq).limit(limit))

    def unfinished_among(self, job_ids: Collection[str]) -> set[str]:
        query = select(jobs.c.id).where(jobs.c.id.in_(job_ids), jobs.c.status.in_(UNFINISHED))
        return {row["id"] for row in fetch(self.engine, query)}

    def counts(self, status: Status | None = None) -> dict[tuple[str, str], int]:
        """By status and kind."""
        query = select(jobs.c.status, jobs.c.kind, func.count().label("jobs")).group_by(jobs.c.status, jobs.c.kind)
        rows = fetch(self.engine, query.where(jobs.c.status == status) if status else query)
        return {(row["status"], row["kind"]): row["jobs"] for row in rows}

    def live_attempts(self) -> set[tuple[str, int]]:
        """The job id and attempt number of each attempt that is running or has succeeded."""
        query = select(jobs.c.id, jobs.c.attempt).where(jobs.c.status.in_(("running", "succeeded")))
        return {(row["id"], row["attempt"]) for row in fetch(self.engine, query)}

    def graphs_with_result(self, kind: str) -> list[str]:
        # The paper's protocol gives only a summary, which no query can use.
        servable = jobs.c.params["protocol"].as_string().is_distinct_from("paper")
        query = (
            select(jobs.c.graph).filter_by(kind=kind, status="succeeded").where(servable).distinct().order_by("graph")
        )
        return [row["graph"] for row in fetch(self.engine, query)]

    def open(self, job: JobRecord) -> Finished:
        graph = self.files.read_graph(job.graph)
        result_type = KINDS[job.kind].task_type.result_type
        return Finished(job, graph, self.files.read_result(job.graph, job.id, job.attempt, result_type, graph.ids))

    def claim(self, job_id: str, worker: str) -> JobRecord | None:
        """Begin a new attempt, unless the job is no longer waiting."""
        claim = update(jobs).filter_by(id=job_id, status="queued").returning(jobs)
        started = {"status": "running", "attempt": jobs.c.attempt + 1, "worker": worker, "started_at": time.time()}
        with self.engine.begin() as connection:
            row = connection.execute(claim.values(started)).mappings().first()
        return JobRecord.from_row(row) if row else None

    def beat(self, attempt: JobRecord, progress: JobProgress | None, timings: Mapping[str, float]) -> bool:
        """Record a heartbeat. False tells the attempt to stop: it has been cancelled, deleted or replaced."""
        progress_json = progress.model_dump() if progress else None
        return self._update(_held_by(attempt), beats=jobs.c.beats + 1, progress=progress_json, timings=timings)

    def publish(
        self, attempt: JobRecord, summary: dict[str, Any], tables: list[str], timings: Mapping[str, float]
    ) -> bool:
        """Make this attempt's files the job's result and switch its alias, if the attempt still holds the job."""
        progress = JobProgress(stage="done", done=1).model_dump()
        return self._end(attempt, "succeeded", progress=progress, summary=summary, tables=tables, timings=timings)

    def fail(self, attempt: JobRecord, error: HonestoneError, timings: Mapping[str, float]) -> bool:
        return self._end(attempt, "failed", error=str(error), error_code=error.code, timings=timings)

    def is_published(self, attempt: JobRecord) -> bool:
        return bool(self._fetch(select(jobs).filter_by(id=attempt.id, attempt=attempt.attempt, status="succeeded")))

    def lose(self, attempt: JobRecord, cause: HonestoneError) -> None:
        """Give up on an attempt that died. The job is queued again if it has attempts left, and fails otherwise."""
        lost_attempts = attempt.lost_attempts + 1
        if lost_attempts < MAX_ATTEMPTS:
            was_held = self.requeue(attempt, lost_attempts=lost_attempts)
        else:
            message = f"Gave up after {lost_attempts} attempts. {cause}"
            was_held = self._end(attempt, "failed", lost_attempts=lost_attempts, error=message, error_code=cause.code)
        if was_held:
            self.files.remove_results(attempt.graph, attempt.id, attempt.attempt)

    def requeue(self, attempt: JobRecord, **values: Any) -> bool:
        return self._update(_held_by(attempt), status="queued", progress=None, timings={}, started_at=None, **values)

    def cancel(self, job_id: str) -> None:
        self._update((jobs.c.id == job_id) & jobs.c.status.in_(UNFINISHED), status="cancelled", ended_at=time.time())

    def delete(self, job: JobRecord) -> None:
        self.files.announce_change()
        try:
            change(self.engine, delete(jobs).where(jobs.c.id == job.id))
        except IntegrityError:
            names = ", ".join(row["name"] for row in fetch(self.engine, select(aliases).filter_by(job=job.id)))
            raise ConflictError(f"Aliases lead to this job: {names}. Move or delete them first.") from None
        self.files.remove_results(job.graph, job.id)

    def _end(self, attempt: JobRecord, status: Status, **values: Any) -> bool:
        self.files.announce_change()
        end = update(jobs).where(_held_by(attempt)).values(status=status, ended_at=time.time(), **values)
        with self.engine.begin() as connection:  # one transaction, so whoever sees the success finds the alias moved
            was_held = connection.execute(end).rowcount == 1
            if was_held and status == "succeeded" and attempt.alias:
                advance(connection, attempt.alias, attempt.id, attempt.seq)
        return was_held

    def _fetch(self, query: Select[Any]) -> list[JobRecord]:
        return [JobRecord.from_row(row) for row in fetch(self.engine, query)]

    def _update(self, condition: ColumnElement[bool], **values: Any) -> bool:
        return change(self.engine, update(jobs).where(condition).values(values)) == 1


def _held_by(attempt: JobRecord) -> ColumnElement[bool]:
    """The condition that the job is still running as this attempt."""
    return (jobs.c.id == attempt.id) & (jobs.c.attempt == attempt.attempt) & (jobs.c.status == "running")
