"""Upload, list and delete graphs."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from fastapi import Path, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from honestone_app.api.fields import example
from honestone_app.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, as_number, page_of
from honestone_app.api.routing import Running, new_router
from honestone_app.api.uploads import read_upload, upload_schema
from honestone_app.store.graphs import DEMO, GraphRecord

router = new_router("graphs")


class Graph(BaseModel):
    id: str
    name: str
    status: Literal["ready"]
    nodes: int
    edges: int = Field(description="Undirected, without repeats or self-loops.")
    directed: bool
    weighted: bool
    node_types: list[str] = Field(description="The two types of node, if every edge joins one to the other.")
    features: int = Field(description="Columns of features.")
    labelled_nodes: int
    self_loops_dropped: int
    duplicates_merged: int
    read_as: dict[str, Any] = Field(description="How the file was read, whether inferred or given.")
    warnings: list[str] = Field(description="Whatever was ignored or is in doubt.")
    created_at: datetime

    @classmethod
    def of(cls, record: GraphRecord) -> Self:
        return cls.model_validate(vars(record) | record.report)


@router.post("/graphs", status_code=201, openapi_extra=upload_schema())
async def upload_graph(request: Request, response: Response, service: Running) -> Graph:
    """Choose a `file` and leave the rest blank: the separator, the header and the columns are inferred."""
    record = await run_in_threadpool(service.store.graphs.add, *await read_upload(request))
    response.headers["Location"] = f"/graphs/{record.id}"
    return Graph.of(record)


@router.get("/graphs")
def list_graphs(service: Running, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None) -> Page[Graph]:
    """Newest first."""
    return page_of(service.store.graphs.page(limit + 1, as_number(cursor)), limit, Graph.of, lambda graph: graph.seq)


@router.get("/graphs/{graph}")
def get_graph(graph: Annotated[str, Path(openapi_examples=example(DEMO))], service: Running) -> Graph:
    return Graph.of(service.store.graphs.get(graph))


@router.delete("/graphs/{graph}", status_code=204)
def delete_graph(graph: str, service: Running) -> None:
    """Its jobs and their files go with it. A graph with an aliased result is kept, with a 409."""
    service.store.graphs.delete(graph)
    service.close_results()
