"""Upload, preview, list and delete graphs."""

import asyncio
from datetime import datetime
from typing import Annotated, Any, Self

from fastapi import Header, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from honestone.data.attributes import AttributeKind
from honestone.errors import OptionError
from honestone.readers.report import ChangeReport, ReadAs, ReadReport
from honestone_app.api.fields import GraphInPath, IdempotencyKey, StoredBytes, requester_of
from honestone_app.api.paging import Page, Paging
from honestone_app.api.problems import ErrorCode
from honestone_app.api.protocol import preferences, public_path
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.api.stopping import cut_short
from honestone_app.api.waiting import Wait
from honestone_app.errors import NotFoundError, error_with_code
from honestone_app.jobs.importing import queue_import
from honestone_app.service import TenantService
from honestone_app.store.database import new_id
from honestone_app.store.graphs import GraphRecord, GraphStatus
from honestone_app.store.jobs import JobProgress
from honestone_app.uploads.loading import Upload
from honestone_app.uploads.receiving import Import, receive_upload, upload_schema

router = new_router("graphs")

Prefer = Annotated[str | None, Header(description="`respond-async` answers 202 as soon as the file has arrived.")]
Lineage = Annotated[
    str | None,
    Query(pattern=r"^[\w-]{1,32}$", description="Only the graphs with this `lineage`: one graph's versions."),
]


def _reported(name: str, until_ready: object = None) -> Any:
    """A field of `ReadReport`, with the value that it has while the graph is loading."""
    return Field(until_ready, description=ReadReport.model_fields[name].description)


class Reading(BaseModel):
    """What was read. The counts are null until a graph is ready."""

    nodes: int | None = _reported("nodes")
    edges: int | None = _reported("edges")
    sessions: int | None = _reported("sessions")
    directed: bool | None = _reported("directed")
    weighted: bool | None = _reported("weighted")
    timed: bool | None = _reported("timed")
    events: int | None = _reported("events")
    first_time: datetime | None = _reported("first_time")
    last_time: datetime | None = _reported("last_time")
    node_types: list[str] = _reported("node_types", [])
    features: int | None = _reported("features")
    labelled_nodes: int | None = _reported("labelled_nodes")
    attributes: dict[str, AttributeKind] = _reported("attributes", {})
    self_loops_dropped: int | None = _reported("self_loops_dropped")
    duplicates_merged: int | None = _reported("duplicates_merged")
    changes: ChangeReport | None = _reported("changes")
    read_as: ReadAs = _reported("read_as", ReadAs())
    warnings: list[str] = _reported("warnings", [])


class Preview(Reading):
    first_edges: list[list[str]]


class GraphEntry(BaseModel):
    id: str
    name: str
    status: GraphStatus
    progress: JobProgress | None = Field(None, description="While a `uri` is being imported. It begins as `queued`.")
    parent: str | None = Field(description="The graph that this is a version of. It may have been deleted since.")
    lineage: str = Field(description="The id of the graph that all its versions began with, which may be its own.")
    version: int = Field(description="1 for a graph that was uploaded whole, and otherwise its parent's plus 1.")
    error: str | None = Field(description="Why it failed to load.")
    error_code: ErrorCode | None = Field(description="The kind of `error`.")
    stored_bytes: StoredBytes
    created_by: str | None = Field(description="The name of the API key.")
    created_at: datetime


class Graph(Reading, GraphEntry):
    @classmethod
    def of(cls, record: GraphRecord, progress: JobProgress | None = None) -> Self:
        defaults = {"timed": False} if record.report else {}  # reports of format 1 lack the field
        return cls.model_validate(vars(record) | defaults | record.report | {"progress": progress})


async def _with_progress(record: GraphRecord, service: TenantService) -> Graph:
    progress = await run_in_threadpool(service.store.imports.progress, [record]) if record.status == "loading" else {}
    return Graph.of(record, progress.get(record.id))


@router.post("/graphs", status_code=201, responses={202: {"model": Graph}}, openapi_extra=upload_schema())
async def upload_graph(
    request: Request, response: Response, service: CurrentService, prefer: Prefer = None, key: IdempotencyKey = None
) -> Graph:
    """Choose a `file` and leave the rest blank: the format, the separator, the header and the columns are inferred."""
    graph_id, graphs = new_id("graph"), service.store.graphs
    announced_bytes = int(request.headers.get("content-length", 0))
    await run_in_threadpool(graphs.check_room, announced_bytes, requester_of(request, key, content=""))
    loading = None
    try:
        upload, fingerprint = await receive_upload(request, service, graph_id)
        requester = requester_of(request, key, fingerprint)
        record = await run_in_threadpool(graphs.begin, graph_id, upload.name, requester, upload.parent_id)
        is_new = record.id == graph_id  # otherwise this is a retry, and the record is the first request's
        if is_new and isinstance(upload, Import):
            await run_in_threadpool(queue_import, record, upload, service)
        elif is_new and isinstance(upload, Upload):
            loading = service.loader.load(upload)
    finally:
        if loading is None:
            await run_in_threadpool(service.store.files.remove_upload, graph_id)

    response.headers["Location"] = public_path(request, f"/graphs/{record.id}")
    if "respond-async" in preferences(request.headers.getlist("prefer")):  # `prefer` is only the first of them
        response.status_code, response.headers["Preference-Applied"] = 202, "respond-async"
        return await _with_progress(record, service)
    if loading:
        try:
            await asyncio.wrap_future(loading)
        except Exception:
            await run_in_threadpool(graphs.delete, graph_id)  # the reply has the error, so no failed graph is kept
            raise
    record = await request.app.state.graph_watcher.wait(request, record.id, None)
    if record.status == "loading":
        raise cut_short()
    if record.error:
        if is_new:
            await run_in_threadpool(graphs.delete, graph_id)
        raise error_with_code(record.error_code, record.error)
    return Graph.of(record)


@router.post("/graphs/preview", response_model=Preview, openapi_extra=upload_schema())
async def preview_graph(request: Request, service: CurrentService) -> dict[str, Any]:
    """A dry run of an upload, which stores nothing."""
    graph_id = new_id("preview")
    try:
        upload, _ = await receive_upload(request, service, graph_id)
        if isinstance(upload, Import):
            raise OptionError("A `uri` has no preview, since only a worker reads one. Send one of its parts as `file`.")
        if upload.parent_id is not None:
            await run_in_threadpool(service.store.graphs.ready, upload.parent_id)
        return await asyncio.wrap_future(service.loader.preview(upload))
    finally:
        await run_in_threadpool(service.store.files.remove_upload, graph_id)


@router.get("/graphs")
def list_graphs(service: CurrentService, paging: Paging, lineage: Lineage = None) -> Page[Graph]:
    """Newest first."""
    if lineage is not None and not service.store.graphs.page(1, None, lineage):
        raise NotFoundError(f"No graph has the lineage {lineage!r}. GET /graphs lists each one's `lineage`.")
    records = service.store.graphs.page(paging.limit + 1, paging.number, lineage)
    progress = service.store.imports.progress(records)
    return paging.page_of(records, lambda graph: Graph.of(graph, progress.get(graph.id)), lambda graph: graph.number)


@router.get("/graphs/{graph}")
async def get_graph(graph: GraphInPath, request: Request, service: CurrentService, wait: Wait = 0) -> Graph:
    return await _with_progress(await request.app.state.graph_watcher.wait(request, graph, wait), service)


@router.delete("/graphs/{graph}", status_code=204)
def delete_graph(graph: str, service: CurrentService) -> None:
    """Its import, its jobs and their files go with it. A graph with an aliased result is kept, with a 409."""
    service.store.graphs.delete(graph)
    service.results.notice_changes()
