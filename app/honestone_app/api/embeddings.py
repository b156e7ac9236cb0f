"""The vectors of nodes."""

from typing import Annotated

from fastapi import Body, Request, Response
from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool

from honestone_app.api.fields import FromSpace, GraphInQuery, JobInQuery, NodeInPath, Unknown, example
from honestone_app.api.lookups import check_limit, locate, locate_known, vector_origin
from honestone_app.api.routing import CurrentService, QuickRoute, as_json, new_router, service_of
from honestone_app.demo import DEMO, DEMO_NODES
from honestone_app.jobs.result_cache import ResultCache
from honestone_app.store.jobs import Finished
from honestone_app.text import NodeId

router = new_router("embeddings")

EMBED = ("embed",)


class Lookup(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str | None = None
    graph: str | None = None
    nodes: list[NodeId]


class Vector(BaseModel):
    node: str
    vector: list[float]


class Embedding(Vector, FromSpace):
    pass


class Embeddings(FromSpace):
    embeddings: list[Vector]
    unknown: Unknown


@router.post("/embeddings/lookup", response_model=Embeddings)
def look_up_embeddings(
    lookup: Annotated[Lookup, Body(openapi_examples=example({"job": DEMO, "nodes": DEMO_NODES}))],
    service: CurrentService,
) -> Response:
    check_limit("nodes", len(lookup.nodes), service.settings.max_batch)
    finished = service.results.find(EMBED, lookup.job, lookup.graph)
    rows, unknown = locate_known(finished, lookup.nodes)
    vectors = finished.result.unpack(finished.result.vectors[rows])
    embeddings = [
        {"node": finished.graph.ids[row], "vector": vector} for row, vector in zip(rows, vectors, strict=True)
    ]
    return as_json(vector_origin(finished) | {"embeddings": embeddings, "unknown": unknown})


async def find_embedding(results: ResultCache, job: str | None, graph: str | None = None) -> Finished:
    return results.recent(EMBED, job, graph) or await run_in_threadpool(results.ask, EMBED, job, graph)


async def get_embedding(
    node: NodeInPath, request: Request, job: JobInQuery = None, graph: GraphInQuery = None
) -> Response:
    finished = await find_embedding(service_of(request).results, job, graph)
    vector = finished.result.unpack(finished.result.vectors[locate(finished, node)])
    return as_json(vector_origin(finished) | {"node": node.strip(), "vector": vector})


# A busy route, which stays on the event loop where it can.
router.add_api_route(
    "/embeddings/{node:path}", get_embedding, response_model=Embedding, route_class_override=QuickRoute
)
