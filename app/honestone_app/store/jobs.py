"""The catalogue of jobs. Every change of state is one conditional update, so a race has one winner."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import ColumnElement, Connection, RowMapping, Select, case, delete, func, select, update
from sqlalchemy.exc import IntegrityError

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.errors import HonestoneError
from honestone.tasks import KINDS
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store.aliases import advance
from honestone_app.store.changes import Changes
from honestone_app.store.database import new_id
from honestone_app.store.files import Attempt, Files
from honestone_app.store.quotas import Quotas
from honestone_app.store.requests import Requester
from honestone_app.store.rows import Rows
from honestone_app.store.schema import aliases, graphs, jobs
from honestone_app.store.statements import newest_first, unless_locked

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("queued", "running")
MAX_ATTEMPTS = 3
IMPORT = "import"  # a kind of job that clients do not see; see `imports.py`
QUEUED_AGAIN: dict[str, Any] = {"status": "queued", "progress": None, "timings": {}, "started_at": None}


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
    memory: int
    tenant: str
    number: int
    stored_bytes: int | None

    @property
    def last_attempt(self) -> Attempt:
        return Attempt(self.graph, self.id, self.attempt)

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
    rows: Rows
    files: Files
    quotas: Quotas
    changes: Changes

    def add(
        self,
        graph_id: str,
        kind: str,
        params: dict[str, Any],
        requester: Requester,
        alias: str | None = None,
        memory: int = 0,
        least_stored_bytes: int = 0,
    ) -> JobRecord:
        def admit(connection: Connection) -> None:
            self.quotas.check_bytes(connection, self.rows.owner, "The result would take at least", least_stored_bytes)
            self.quotas.check_queue(connection, self.rows.owner)

        missing = NotFoundError(f"Graph {graph_id} has been deleted.")
        if not Rows(self.rows.engine, graphs, self.rows.owner).has(graph_id):
            raise missing
        row = {
            "id": new_id("job"),
            "graph": graph_id,
            "kind": kind,
            "params": params,
            "status": "queued",
            "alias": alias,
            "memory": memory,
            "stored_bytes": least_stored_bytes,
            "created_at": time.time(),
        }
        try:
            return JobRecord.from_row(self.rows.insert_once(requester, row, admit))
        except IntegrityError:
            raise missing from None

    def earlier(self, requester: Requester) -> JobRecord | None:
        """The job that this request made before, if it is a retry."""
        row = self.rows.earlier(requester)
        return JobRecord.from_row(row) if row else None

    def get(self, reference: str) -> JobRecord:
        """By id or alias."""
        aliased = select(aliases.c.job).filter_by(tenant=self.rows.owner, name=reference).scalar_subquery()
        for job in self._fetch(select(jobs).where((jobs.c.id == reference) | (jobs.c.id == aliased))):
            return job
        raise NotFoundError(f"There is no job or alias {reference!r}. GET /jobs lists the jobs.")

    def page(self, limit: int, before: int | None = None, **filters: str | None) -> list[JobRecord]:
        """Newest first. A filter that is None matches every job."""
        required = {column: value for column, value in filters.items() if value is not None}
        return self._fetch(newest_first(jobs, limit, before).filter_by(**required).where(jobs.c.kind != IMPORT))

    def with_status(self, *statuses: Status, limit: int | None = None) -> list[JobRecord]:
        """Oldest first."""
        return self._fetch(select(jobs).where(jobs.c.status.in_(statuses)).order_by(jobs.c.seq).limit(limit))

    def unfinished_among(self, job_ids: Collection[str]) -> set[str]:
        query = select(jobs.c.id).where(jobs.c.id.in_(job_ids), jobs.c.status.in_(UNFINISHED))
        return {row["id"] for row in self.rows.fetch(query)}

    def exists(self, job_id: str) -> bool:
        return self.rows.has(job_id)

    def first_queued(self, by: Literal["seq", "memory"], max_memory: int, last: Sequence[str] = ()) -> JobRecord | None:
        """The oldest or the smallest of the waiting jobs that need at most so many bytes.

        The jobs of the tenants in `last` come after all others, in the order of those tenants.
        """
        places = {tenant: place for place, tenant in enumerate(last, start=1)}
        turn = [case(places, value=jobs.c.tenant, else_=0)] if places else []
        fitting = select(jobs).where(jobs.c.status == "queued", jobs.c.memory <= max_memory)
        first = fitting.order_by(*turn, jobs.c[by], jobs.c.seq).limit(1).with_for_update(skip_locked=True)
        return next(iter(self._fetch(first)), None)

    def queued_memories(self) -> dict[str, int]:
        """The bytes that each waiting job needs, by its id."""
        query = select(jobs.c.id, jobs.c.memory).filter_by(status="queued")
        return {row["id"]: row["memory"] for row in self.rows.fetch(query)}

    def counts(self) -> dict[tuple[str, str], int]:
        """By status and kind."""
        query = select(jobs.c.status, jobs.c.kind, func.count().label("jobs")).group_by(jobs.c.status, jobs.c.kind)
        return {(row["status"], row["kind"]): row["jobs"] for row in self.rows.fetch(query)}

    def live_attempts(self, graph_id: str | None = None) -> set[Attempt]:
        """Those that are running or have succeeded."""
        query = select(jobs.c.graph, jobs.c.id, jobs.c.attempt).where(jobs.c.status.in_(("running", "succeeded")))
        rows = self.rows.fetch(query.filter_by(graph=graph_id) if graph_id else query)
        return {Attempt(row["graph"], row["id"], row["attempt"]) for row in rows}

    def aliased_attempts(self) -> set[Attempt]:
        rows = self.rows.fetch(select(jobs.c.graph, jobs.c.id, jobs.c.attempt).join(aliases))
        return {Attempt(*row.values()) for row in rows}

    def graphs_with_result(self, kind: str) -> list[str]:
        # The paper's protocol gives only a summary, which no query can use.
        servable = jobs.c.params["protocol"].as_string().is_distinct_from("paper")
        query = (
            select(jobs.c.graph).filter_by(kind=kind, status="succeeded").where(servable).distinct().order_by("graph")
        )
        return [row["graph"] for row in self.rows.fetch(query)]

    def open(self, job: JobRecord, is_patient: bool = False) -> Finished:
        """This does not use the catalogue, so a job's process may call it."""
        graph = self.files.read_graph(job.graph, is_patient)
        result_type = KINDS[job.kind].task_type.result_type
        return Finished(job, graph, self.files.read_result(job.last_attempt, result_type, graph.ids, is_patient))

    def is_intact(self, finished: Finished) -> bool:
        return self.files.is_intact(finished.graph) and self.files.is_intact(finished.result)

    def claim(self, job: JobRecord, worker: str) -> JobRecord | None:
        """Begin a new attempt, unless another worker has begun one since this record was read, or the job has ended."""
        # A catalogue that was restored from a backup has not counted the later attempts, whose files must stay.
        used = [job.attempt, *(attempt.number for attempt in self.files.attempts(job.graph, job.id))]
        started: dict[str, Any] = {"status": "running", "attempt": max(used) + 1, "worker": worker}
        started["started_at"] = time.time()
        is_waiting = (jobs.c.id == job.id) & (jobs.c.attempt == job.attempt) & (jobs.c.status == "queued")
        return replace(job, **started) if self._update(is_waiting, **started) else None

    def beat(self, attempt: JobRecord, progress: JobProgress | None, timings: Mapping[str, float]) -> bool:
        """Record a heartbeat. False tells the attempt to stop: it has been cancelled, deleted or replaced."""
        progress_json = progress.model_dump() if progress else None
        return self._update(held_by(attempt), beats=jobs.c.beats + 1, progress=progress_json, timings=timings)

    def publish(
        self, attempt: JobRecord, summary: dict[str, Any], tables: list[str], timings: Mapping[str, float]
    ) -> bool:
        """Make this attempt's files the job's result and switch its alias, if the attempt still holds the job.

        If they are past the tenant's quota, this raises and changes nothing.
        """
        size = self.files.result_bytes(attempt.last_attempt)

        def before_commit(connection: Connection) -> None:
            self.quotas.check_bytes(connection, attempt.tenant, "The result takes", size)
            if attempt.alias:  # in the same transaction, so whoever sees the success finds the alias moved
                advance(connection, attempt.tenant, attempt.alias, attempt.id, attempt.seq)
            announce(connection)

        progress = JobProgress(stage="done", done=1).model_dump()
        ended = update(jobs).where(held_by(attempt)).values(status="succeeded", ended_at=time.time())
        published = ended.values(progress=progress, summary=summary, tables=tables, timings=timings, stored_bytes=size)
        with self.changes.announced() as announce:
            was_held = self.rows.change(published, before_commit, self.quotas.lock_for(attempt.tenant)) == 1
        if was_held:
            self.files.unmark_draft(attempt.last_attempt)
        return was_held

    def is_published(self, attempt: Attempt) -> bool:
        query = select(jobs.c.id).filter_by(id=attempt.job, attempt=attempt.number, status="succeeded")
        return bool(self.rows.fetch(query))

    def fail(self, attempt: JobRecord, error: HonestoneError, timings: Mapping[str, float]) -> bool:
        return self._update(held_by(attempt), **_failed_with(error), timings=timings)

    def fail_queued(self, job_id: str, error: HonestoneError) -> None:
        self._update(unless_locked(jobs, (jobs.c.id == job_id) & (jobs.c.status == "queued")), **_failed_with(error))

    def lose(self, attempt: JobRecord, cause: HonestoneError) -> None:
        """Give up on an attempt that died. The job is queued again if it has attempts left, and fails otherwise."""
        lost_attempts = attempt.lost_attempts + 1
        last_error = type(cause)(f"Gave up after {lost_attempts} attempts. {cause}")
        values = QUEUED_AGAIN if lost_attempts < MAX_ATTEMPTS else _failed_with(last_error)
        was_held = self._update(unless_locked(jobs, held_by(attempt)), **values, lost_attempts=lost_attempts)
        if was_held and self.files.is_draft(attempt.last_attempt):
            self.files.remove_attempt(attempt.last_attempt)

    def requeue(self, attempt: JobRecord, memory: int) -> None:
        """At no cost in attempts. `memory` is what the job is now known to need."""
        self._update(held_by(attempt), **QUEUED_AGAIN, memory=memory)

    def cancel(self, job_id: str) -> None:
        is_unfinished = (jobs.c.id == job_id) & jobs.c.status.in_(UNFINISHED)
        self._update(is_unfinished, status="cancelled", ended_at=time.time(), stored_bytes=0)

    def delete(self, job: JobRecord) -> None:
        self.files.mark_deleting(job.graph, job.id)
        try:
            with self.changes.announced() as announce:
                self.rows.change(delete(jobs).where(jobs.c.id == job.id), announce)
        except IntegrityError:
            self.files.unmark_deleting(job.graph, job.id)
            alias_names = select(aliases.c.name).join(jobs).where(jobs.c.id == job.id)
            names = ", ".join(row["name"] for row in self.rows.fetch(alias_names))
            raise ConflictError(f"Aliases lead to this job: {names}. Move or delete them first.") from None
        self.files.remove_job(job.graph, job.id)

    def _fetch(self, query: Select[Any]) -> list[JobRecord]:
        return [JobRecord.from_row(row) for row in self.rows.fetch(query)]

    def _update(self, condition: ColumnElement[bool], **values: Any) -> bool:
        return self.rows.change(update(jobs).where(condition).values(values)) == 1


def held_by(attempt: JobRecord) -> ColumnElement[bool]:
    """The condition that the job is still running as this attempt."""
    return (jobs.c.id == attempt.id) & (jobs.c.attempt == attempt.attempt) & (jobs.c.status == "running")


def _failed_with(error: HonestoneError) -> dict[str, Any]:
    return {
        "status": "failed",
        "ended_at": time.time(),
        "error": str(error),
        "error_code": error.code,
        "stored_bytes": 0,
    }
