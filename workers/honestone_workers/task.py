"""A claimed job, with everything that it reads already open."""

from dataclasses import dataclass
from typing import Any, Self

from honestone.graph import Graph
from honestone.result import Result
from honestone_app.errors import NotFoundError
from honestone_app.jobs.requests import parse_request
from honestone_app.store import Store
from honestone_app.store.files import Files
from honestone_app.store.jobs import JobRecord


@dataclass(frozen=True)
class Task:
    job: JobRecord
    request: Any  # the kind's model in `jobs.requests`
    graph: Graph
    model: Result | None
    embedding: Result | None
    previous: Result | None
    files: Files
    memory: int  # bytes that the job may use

    @classmethod
    def prepare(cls, job: JobRecord, store: Store, memory: int) -> Self:
        def earlier(name: str) -> Result | None:
            try:
                return store.jobs.open(store.jobs.get(job.params[name])).result if job.params.get(name) else None
            except NotFoundError:
                raise NotFoundError(
                    f"Its `{name}`, job {job.params[name]}, was deleted before it could start."
                ) from None

        request = parse_request({"graph": job.graph, "kind": job.kind, **job.params})
        model, embedding, previous = map(earlier, ("model", "embedding", "previous"))
        return cls(job, request, store.files.read_graph(job.graph), model, embedding, previous, store.files, memory)

    @property
    def space(self) -> str:
        """Vectors are comparable when one fit made them all, so a space is named after that fit's job."""
        source = self.model or self.embedding
        return str(source.summary["space"]) if source else self.job.id
