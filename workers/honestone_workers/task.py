"""A claimed job, with everything that it reads already open."""

import time
from dataclasses import dataclass, fields
from typing import Any, Self

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.motifs.census import Census, Edges, count_orbits
from honestone_app.errors import NotFoundError
from honestone_app.jobs.requests import parse_request
from honestone_app.store import Store
from honestone_app.store.files import Files
from honestone_app.store.jobs import JobRecord

SAVED_BYTES_A_SECOND = 75e6  # a few times slower than a disk, since there may be no later job to repay the writing
LEAST_SECONDS = 1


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

    def count(self, graph: Graph) -> Census:
        """The graph's motif counts, which are kept for its later jobs if they were slow to make."""
        if stored := self.files.read_counts(self.job.graph):
            return Census(stored["order"], Edges(**stored["edges"]), stored["counts"])
        started, census = time.perf_counter(), count_orbits(graph)
        if time.perf_counter() - started > max(LEAST_SECONDS, census.counts.nbytes / SAVED_BYTES_A_SECOND):
            edges = {field.name: getattr(census.edges, field.name) for field in fields(Edges)}
            self.files.write_counts(self.job.graph, self.job.id, self.job.attempt, vars(census) | {"edges": edges})
        return census
