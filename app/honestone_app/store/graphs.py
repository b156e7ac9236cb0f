"""The catalogue of graphs."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update
from sqlalchemy.exc import IntegrityError

from honestone.data.graph import Graph
from honestone.errors import HonestoneError
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store.changes import Changes
from honestone_app.store.files import Files
from honestone_app.store.quotas import Quotas
from honestone_app.store.requests import Requester
from honestone_app.store.rows import Rows
from honestone_app.store.schema import aliases, graphs, jobs
from honestone_app.store.statements import newest_first, unless_locked

GraphStatus = Literal["loading", "ready", "failed"]
DEMO, DEMO_LOG = "demo", "demo-log"
UPLOAD_TAKES = "The upload takes"


@dataclass(frozen=True)
class GraphRecord(Requester):
    seq: int
    id: str
    name: str
    status: GraphStatus
    report: dict[str, Any]
    error: str | None
    error_code: str | None
    beats: int
    created_at: float
    parent: str | None
    lineage: str
    version: int
    tenant: str
    number: int
    stored_bytes: int | None


@dataclass(frozen=True)
class Graphs:
    rows: Rows
    files: Files
    quotas: Quotas
    changes: Changes

    def begin(self, graph_id: str, name: str | None, requester: Requester, parent_id: str | None = None) -> GraphRecord:
        """Record a graph as loading. For a retried request, this returns the earlier graph, whose id differs."""
        if earlier := self.rows.earlier(requester):  # its parent may have been deleted since
            return GraphRecord(**earlier)
        row: dict[str, Any] = {"id": graph_id, "name": name, "status": "loading", "report": {}, "lineage": graph_id}
        if parent_id is not None:
            parent = self.ready(parent_id)
            row |= {"name": name or parent.name, "parent": parent.id, "lineage": parent.lineage}
            row["version"] = parent.version + 1
        sent_bytes = self.files.upload_bytes(graph_id)

        def admit(connection: Connection) -> None:
            self.quotas.check_bytes(connection, self.rows.owner, UPLOAD_TAKES, sent_bytes)

        row |= {"stored_bytes": sent_bytes, "created_at": time.time()}
        return GraphRecord(**self.rows.insert_once(requester, row, admit))

    def check_room(self, announced_bytes: int, requester: Requester) -> None:
        """Before an upload is received. A retry needs no room, since its graph is there already."""
        if not self.rows.made_by(requester):
            self.quotas.check_room(self.rows.owner, UPLOAD_TAKES, announced_bytes)

    def beat(self, graph_id: str) -> bool:
        """Record a heartbeat. False means that the graph has been deleted, or is no longer loading."""
        return self._update_if_loading(graph_id, beats=graphs.c.beats + 1)

    def publish(self, graph_id: str, report: dict[str, Any]) -> None:
        """If the graph is past its tenant's quota, this raises and leaves it loading, for the caller to `fail`."""
        self.files.adopt_graph(graph_id)
        owners = self.rows.fetch(select(graphs.c.tenant).filter_by(id=graph_id))  # none, if it has been deleted
        if not (owners and self.make_ready(graph_id, owners[0]["tenant"], report)):
            self.files.remove_graph(graph_id)

    def fail(self, graph_id: str, error: HonestoneError) -> None:
        """For the process that was loading the graph."""
        if self._update_if_loading(graph_id, **_failed_with(error)):
            self.files.remove_graph(graph_id)
            self.files.remove_upload(graph_id)

    def lose(self, graph_id: str, error: HonestoneError) -> None:
        """For when that process is gone. A graph that is in place stays, as a newer catalogue may have it as ready."""
        is_loading = unless_locked(graphs, (graphs.c.id == graph_id) & (graphs.c.status == "loading"))
        if self.rows.change(update(graphs).where(is_loading).values(_failed_with(error))):
            self.files.remove_upload(graph_id)
            if not self.files.has_graph(graph_id):  # a part of it may have reached the bucket
                self.files.remove_graph(graph_id)

    def get(self, graph_id: str) -> GraphRecord:
        for row in self.rows.fetch(select(graphs).where(graphs.c.id == graph_id)):
            return GraphRecord(**row)
        raise NotFoundError(f"There is no graph {graph_id!r}. GET /graphs lists them.")

    def ready(self, graph_id: str) -> GraphRecord:
        graph = self.get(graph_id)
        if graph.status == "loading":
            raise ConflictError(f"Graph {graph.id} is still loading. Wait for it with GET /graphs/{graph.id}?wait=60.")
        if graph.status == "failed":
            raise ConflictError(f"Graph {graph.id} could not be read. {graph.error}")
        return graph

    def open(self, graph_id: str) -> Graph:
        return self.files.read_graph(self.ready(graph_id).id)

    def page(self, limit: int, before: int | None, lineage: str | None = None) -> list[GraphRecord]:
        query = newest_first(graphs, limit, before)
        if lineage is not None:
            query = query.where(graphs.c.lineage == lineage)
        return [GraphRecord(**row) for row in self.rows.fetch(query)]

    def outdated(self, keep: int) -> list[str]:
        """The graphs that are at least `keep` versions behind another of their lineage, and have no aliased result."""
        later = graphs.alias("later")
        is_behind = exists().where(
            later.c.lineage == graphs.c.lineage, later.c.version >= graphs.c.version + keep, later.c.status == "ready"
        )
        aliased = select(jobs.c.graph).join(aliases)
        query = select(graphs.c.id).where(graphs.c.status != "loading", is_behind, graphs.c.id.not_in(aliased))
        return [row["id"] for row in self.rows.fetch(query.order_by(graphs.c.seq))]

    def loading(self) -> list[GraphRecord]:
        return [GraphRecord(**row) for row in self.rows.fetch(select(graphs).filter_by(status="loading"))]

    def loading_among(self, graph_ids: Collection[str]) -> set[str]:
        query = select(graphs.c.id).where(graphs.c.id.in_(graph_ids), graphs.c.status == "loading")
        return {row["id"] for row in self.rows.fetch(query)}

    def ids(self, *statuses: GraphStatus) -> set[str]:
        query = select(graphs.c.id).where(graphs.c.status.in_(statuses or get_args(GraphStatus)))
        return {row["id"] for row in self.rows.fetch(query)}

    def tenants(self) -> set[str]:
        return {row["tenant"] for row in self.rows.fetch(select(graphs.c.tenant).distinct())}

    def counts(self) -> dict[str, int]:
        query = select(graphs.c.status, func.count().label("graphs")).group_by(graphs.c.status)
        return {row["status"]: row["graphs"] for row in self.rows.fetch(query)}

    def delete(self, graph_id: str) -> None:
        self.get(graph_id)
        self.files.mark_deleting(graph_id)
        try:
            with self.changes.announced() as announce:
                self.rows.change(delete(graphs).where(graphs.c.id == graph_id), announce)
        except IntegrityError:
            self.files.unmark_deleting(graph_id)
            alias_names = (
                select(aliases.c.name).select_from(aliases.join(jobs).join(graphs)).where(graphs.c.id == graph_id)
            )
            names = ", ".join(row["name"] for row in self.rows.fetch(alias_names))
            raise ConflictError(f"Aliases lead to this graph's results: {names}. Move or delete them first.") from None
        self.files.remove_graph(graph_id)
        self.files.remove_upload(graph_id)

    def make_ready(self, graph_id: str, tenant: str, report: dict[str, Any], *conditions: ColumnElement[bool]) -> bool:
        """For a graph whose files are in place. The job that imported it, if any, ends here."""
        size = self.files.graph_bytes(graph_id)

        def admit(connection: Connection) -> None:
            self.quotas.check_bytes(connection, tenant, "The graph takes", size)
            connection.execute(delete(jobs).where(jobs.c.graph == graph_id))  # a loading graph can have no other

        loading = update(graphs).filter_by(id=graph_id, status="loading").where(*conditions)
        ready = loading.values(status="ready", report=report, stored_bytes=size)
        return self.rows.change(ready, admit, self.quotas.lock_for(tenant)) == 1

    def _update_if_loading(self, graph_id: str, **values: Any) -> bool:
        return self.rows.change(update(graphs).filter_by(id=graph_id, status="loading").values(values)) == 1


def _failed_with(error: HonestoneError) -> dict[str, Any]:
    """This frees the graph's idempotency key, so that a retry reads the file again."""
    return {"status": "failed", "error": str(error), "error_code": error.code, "retry_key": None, "stored_bytes": 0}
