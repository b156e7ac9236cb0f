"""The catalogue of graphs."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Engine, delete, insert, select
from sqlalchemy.exc import IntegrityError

from honestone.readers.load import Loaded
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store.database import change, fetch, new_id, newest
from honestone_app.store.files import Files
from honestone_app.store.schema import aliases, graphs, jobs

DEMO = "demo"


@dataclass(frozen=True)
class GraphRecord:
    seq: int
    id: str
    name: str
    status: str
    report: dict[str, Any]
    created_at: float


@dataclass(frozen=True)
class Graphs:
    engine: Engine
    files: Files

    def add(self, name: str, loaded: Loaded, graph_id: str | None = None) -> GraphRecord:
        graph_id = graph_id or new_id("graph")
        try:
            self.files.write_graph(graph_id, loaded.graph)
            row = {"id": graph_id, "name": name, "status": "ready", "report": loaded.report, "created_at": time.time()}
            change(self.engine, insert(graphs).values(row))
        except BaseException:
            self.files.remove_graph(graph_id)
            raise
        return self.get(graph_id)

    def get(self, graph_id: str) -> GraphRecord:
        for row in fetch(self.engine, select(graphs).where(graphs.c.id == graph_id)):
            return GraphRecord(**row)
        raise NotFoundError(f"There is no graph {graph_id!r}. GET /graphs lists them.")

    def page(self, limit: int, before: int | None) -> list[GraphRecord]:
        return [GraphRecord(**row) for row in fetch(self.engine, newest(graphs, limit, before))]

    def delete(self, graph_id: str) -> None:
        self.get(graph_id)
        try:
            change(self.engine, delete(graphs).where(graphs.c.id == graph_id))
        except IntegrityError:
            holding = select(aliases.c.name).join(jobs).where(jobs.c.graph == graph_id)
            names = ", ".join(row["name"] for row in fetch(self.engine, holding))
            raise ConflictError(f"Aliases lead to this graph's results: {names}. Move or delete them first.") from None
        self.files.remove_graph(graph_id)
