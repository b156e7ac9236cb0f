"""Vectors, and their nearest neighbours."""

from typing import Annotated, Any

from fastapi import Body, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.search.query import Query as NeighbourQuery
from honestone.search.query import search, search_if_quick
from honestone.tasks.embed.likeness import Embedded, Likeness, likeness
from honestone_app.api.fields import FromSpace, GraphInQuery, JobInQuery, NodeInPath, Scored, example
from honestone_app.api.lookups import check_limit, locate, scored, vector_origin
from honestone_app.api.routing import CurrentService, QuickRoute, as_json, new_router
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
    unknown: list[str] = Field(description="The ids asked for that the graph does not have.")


class Neighbour(Scored):
    explanation: Likeness | None = Field(None, description="With `explain`.")


class Neighbours(FromSpace):
    node: str
    neighbours: list[Neighbour]
    exact: bool = Field(description="False if an index was used. The job's summary gives its recall.")


@router.post("/embeddings/lookup", response_model=Embeddings)
def look_up_embeddings(
    lookup: Annotated[Lookup, Body(openapi_examples=example({"job": DEMO, "nodes": DEMO_NODES}))],
    service: CurrentService,
) -> Response:
    check_limit("nodes", len(lookup.nodes), service.settings.max_batch)
    finished = service.results.find(EMBED, lookup.job, lookup.graph)
    rows = list(zip(lookup.nodes, finished.graph.ids.find_all(lookup.nodes).tolist(), strict=True))
    embeddings = [{"node": node, "vector": finished.result.vectors[row]} for node, row in rows if row >= 0]
    return as_json(
        vector_origin(finished) | {"embeddings": embeddings, "unknown": [node for node, row in rows if row < 0]}
    )


async def _find(results: ResultCache, job: str | None, graph: str | None = None) -> Finished:
    return results.recent(EMBED, job, graph) or await run_in_threadpool(results.ask, EMBED, job, graph)


async def get_embedding(
    node: NodeInPath, request: Request, job: JobInQuery = None, graph: GraphInQuery = None
) -> Response:
    finished = await _find(request.app.state.service.results, job, graph)
    return as_json(
        vector_origin(finished) | {"node": node.strip(), "vector": finished.result.vectors[locate(finished, node)]}
    )


async def get_neighbours(
    node: NodeInPath,
    request: Request,
    k: Annotated[int, Query(ge=1)] = 10,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
    among: Annotated[
        str | None, Query(alias="in", description="Search this job's result, in the same `space`.")
    ] = None,
    node_type: Annotated[str | None, Query(alias="type", description="Only nodes of this type.")] = None,
    exact: Annotated[bool, Query(description="Scan every vector, even if the result has an index.")] = False,
    explain: Annotated[bool, Query(description="Add the traits that each shares, and its largest difference.")] = False,
) -> Response:
    """The `k` nodes whose vectors are closest by cosine, best first. Ties go to the lower id."""
    service = request.app.state.service
    check_limit("k", k, service.settings.max_neighbours)
    finished = await _find(service.results, job, graph)
    searched = finished if among is None else await _find(service.results, among)
    if searched.result.summary.space != finished.result.summary.space:
        raise InputError(
            f"Jobs {finished.job.id} and {searched.job.id} are separate fits, so their vectors cannot be compared. "
            "Fit `hone-role` or `graphstone` on one graph, embed the other with `model` set to that job, "
            "and search between those two."
        )
    row = locate(finished, node)
    query = NeighbourQuery(
        vector=finished.result.vectors[row],
        k=k,
        among=searched.graph.nodes_of(node_type),
        exclude=row if searched.job.graph == finished.job.graph else None,
        exact=exact,
    )
    hits = search_if_quick(searched.result, query) or await run_in_threadpool(search, searched.result, query)
    neighbours: list[Any] = scored(searched, hits.nodes, hits.scores)
    if explain:
        explanations = await run_in_threadpool(_explanations, finished, row, searched, hits.nodes)
        neighbours = [hit | {"explanation": why} for hit, why in zip(neighbours, explanations, strict=True)]
    reply = {"node": finished.graph.ids[row], "neighbours": neighbours, "exact": hits.exact}
    return as_json(vector_origin(finished) | reply)


def _explanations(finished: Finished, node: int, searched: Finished, neighbours: Ints) -> list[dict[str, Any]]:
    here, there = Embedded(finished.graph, finished.result), Embedded(searched.graph, searched.result)
    same_graph = searched.job.graph == finished.job.graph
    return [likeness(here, node, there, neighbour, same_graph).model_dump() for neighbour in neighbours]


# The busiest routes, which stay on the event loop where they can.
router.add_api_route(
    "/embeddings/{node:path}", get_embedding, response_model=Embedding, route_class_override=QuickRoute
)
router.add_api_route(
    "/neighbours/{node:path}", get_neighbours, response_model=Neighbours, route_class_override=QuickRoute
)
