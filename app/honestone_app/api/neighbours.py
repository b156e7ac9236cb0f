"""The nodes whose vectors are nearest to a node's, or to any vector."""

from typing import Annotated, Any

from fastapi import Body, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.search.query import Hits, query_vector, search, search_by_vector, search_if_quick
from honestone.search.query import Query as NeighbourQuery
from honestone.tasks.embed.likeness import Embedded, Likeness, likeness
from honestone_app.api.embeddings import EMBED, find_embedding
from honestone_app.api.fields import FromSpace, GraphInQuery, JobInQuery, NodeInPath, Scored, Unknown, example
from honestone_app.api.filtering import BatchSearch, Exclude, Filtered, Search, Where, filter_for
from honestone_app.api.lookups import check_limit, locate, locate_known, scored, vector_origin
from honestone_app.api.routing import CurrentService, QuickRoute, as_json, new_router, service_of
from honestone_app.demo import DEMO, DEMO_NODES
from honestone_app.store.jobs import Finished

router = new_router("embeddings")

TYPE = "Only nodes of this type."
EXACT = "Scan every vector, even if the result has an index."
EXAMPLE_VECTOR = [1] + [0] * 127


class SearchOptions(BaseModel):
    type: str | None = Field(None, description=TYPE)
    exact: bool = Field(False, description=EXACT)


class VectorSearch(SearchOptions, Search):
    vector: list[float] = Field(description="In the job's `space`. Its length does not matter, only its direction.")


class NodesSearch(SearchOptions, BatchSearch):
    pass


class Neighbour(Scored):
    explanation: Likeness | None = Field(None, description="With `explain`.")


class Nearest(BaseModel):
    neighbours: list[Neighbour]
    exact: bool = Field(description="False if an index was used. The job's summary gives its recall.")


class NearestToNode(Nearest):
    node: str


class Neighbours(Filtered, NearestToNode, FromSpace):
    pass


class NeighboursOfVector(Filtered, Nearest, FromSpace):
    pass


class NeighboursOfNodes(Filtered, FromSpace):
    results: list[NearestToNode] = Field(description="In the order of the nodes, less the unknown.")
    unknown: Unknown


@router.post("/neighbours", response_model=NeighboursOfVector)
def find_neighbours_of_vector(
    request: Annotated[VectorSearch, Body(openapi_examples=example({"job": DEMO, "vector": EXAMPLE_VECTOR}))],
    service: CurrentService,
) -> Response:
    """As `GET /neighbours/{node}`, for any vector, such as the mean of several nodes'."""
    request.check_limits(service.settings)
    finished = service.results.find(EMBED, request.job, request.graph)
    passing = filter_for(finished, request.where, request.exclude, service.settings)
    vector, among = query_vector(finished.result, request.vector), finished.graph.nodes_of(request.type)
    query = NeighbourQuery(vector, request.k, among, None, request.exact, passing.allowed)
    hits = search_by_vector(finished.result, query)
    return as_json(vector_origin(finished) | _nearest(finished, hits) | {"warnings": passing.warnings})


@router.post("/neighbours/lookup", response_model=NeighboursOfNodes)
def look_up_neighbours(
    request: Annotated[NodesSearch, Body(openapi_examples=example({"job": DEMO, "nodes": DEMO_NODES}))],
    service: CurrentService,
) -> Response:
    """As `GET /neighbours/{node}`, for several nodes. Unknown ids are skipped and listed."""
    request.check_limits(service.settings)
    finished = service.results.find(EMBED, request.job, request.graph)
    passing = filter_for(finished, request.where, request.exclude, service.settings)
    among = finished.graph.nodes_of(request.type)

    def nearest_to(row: int) -> dict[str, Any]:
        query = NeighbourQuery(finished.result.vectors[row], request.k, among, row, request.exact, passing.allowed)
        return {"node": finished.graph.ids[row]} | _nearest(finished, search(finished.result, query))

    rows, unknown = locate_known(finished, request.nodes)
    reply = {"results": list(map(nearest_to, rows)), "unknown": unknown, "warnings": passing.warnings}
    return as_json(vector_origin(finished) | reply)


async def get_neighbours(
    node: NodeInPath,
    request: Request,
    where: Where,
    exclude: Exclude,
    k: Annotated[int, Query(ge=1)] = 10,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
    among: Annotated[
        str | None, Query(alias="in", description="Search this job's result, in the same `space`.")
    ] = None,
    node_type: Annotated[str | None, Query(alias="type", description=TYPE)] = None,
    exact: Annotated[bool, Query(description=EXACT)] = False,
    explain: Annotated[bool, Query(description="Add the traits that each shares, and its largest difference.")] = False,
) -> Response:
    """The `k` nodes whose vectors are closest by cosine, best first. Ties go to the lower id."""
    service = service_of(request)
    check_limit("k", k, service.settings.max_neighbours)
    finished = await find_embedding(service.results, job, graph)
    searched = finished if among is None else await find_embedding(service.results, among)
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

    def search_in_full() -> tuple[Hits, list[str]]:
        passing = filter_for(searched, where, exclude, service.settings)
        return search(searched.result, query._replace(allowed=passing.allowed)), passing.warnings

    quick_hits = None if where or exclude else search_if_quick(searched.result, query)
    hits, warnings = (quick_hits, []) if quick_hits else await run_in_threadpool(search_in_full)
    reply = {"node": finished.graph.ids[row], **_nearest(searched, hits), "warnings": warnings}
    if explain:
        explanations = await run_in_threadpool(_explanations, finished, row, searched, hits.nodes)
        for neighbour, explanation in zip(reply["neighbours"], explanations, strict=True):
            neighbour["explanation"] = explanation
    return as_json(vector_origin(finished) | reply)


def _nearest(searched: Finished, hits: Hits) -> dict[str, Any]:
    return {"neighbours": scored(searched, hits.nodes, hits.scores), "exact": hits.exact}


def _explanations(finished: Finished, node: int, searched: Finished, neighbours: Ints) -> list[dict[str, Any]]:
    here, there = Embedded(finished.graph, finished.result), Embedded(searched.graph, searched.result)
    same_graph = searched.job.graph == finished.job.graph
    return [likeness(here, node, there, neighbour, same_graph).model_dump() for neighbour in neighbours]


# A busy route, which stays on the event loop where it can.
router.add_api_route(
    "/neighbours/{node:path}", get_neighbours, response_model=Neighbours, route_class_override=QuickRoute
)
