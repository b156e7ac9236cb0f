"""A claimed job, with everything that it reads already open."""

from dataclasses import dataclass
from typing import Any, Self

from honestone.graph import Graph
from honestone_app.jobs.requests import parse_request
from honestone_app.store import Store
from honestone_app.store.jobs import JobRecord


@dataclass(frozen=True)
class Task:
    job: JobRecord
    request: Any  # the kind's model in `jobs.requests`
    graph: Graph

    @classmethod
    def prepare(cls, job: JobRecord, store: Store) -> Self:
        request = parse_request({"graph": job.graph, "kind": job.kind, **job.params})
        return cls(job, request, store.files.read_graph(job.graph))
