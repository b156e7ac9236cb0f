"""What the explorer draws and searches. Each is a bounded sample, however large the graph."""

from typing import Annotated

import numpy as np
from fastapi import Query
from pydantic import BaseModel, Field

from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone_app.api import samples
from honestone_app.api.fields import FromJob, GraphInPath, JobInPath
from honestone_app.api.lookups import locate_in, origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.service import TenantService
from honestone_app.store.jobs import Finished

router = new_router("views")

RolesInQuery = Annotated[str | None, Query(description="A roles job on the same graph, to give each node its `role`.")]


class Node(BaseModel):
    node: str
    degree: int
    role: int | None = None


class Nodes(BaseModel):
    graph: str
    nodes: list[Node]


class Subgraph(Nodes):
    edges: list[tuple[int, int]] = Field(description="All those among the nodes, by position in `nodes`.")
    whole: bool


class Point(Node):
    x: float
    y: float


class Map(FromJob):
    points: list[Point]
    whole: bool


@router.get("/graphs/{graph}/nodes")
def search_nodes(
    graph: GraphInPath,
    service: CurrentService,
    search: Annotated[str, Query(max_length=200)] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Nodes:
    """The ids that begin with `search`, then those that hold it in any letter case."""
    opened = service.store.graphs.open(graph)
    matches = np.array(samples.matching(opened.ids, search.strip(), limit), int)
    return Nodes(graph=graph, nodes=_described(opened, matches, None))


@router.get("/graphs/{graph}/subgraph")
def get_subgraph(
    graph: GraphInPath,
    service: CurrentService,
    around: Annotated[str | None, Query(description="A node. By default, the one with most links.")] = None,
    roles: RolesInQuery = None,
    limit: Annotated[int, Query(ge=1, le=1000, description="The most nodes.")] = 200,
) -> Subgraph:
    """A small graph whole, or a sample of what is within three steps of one node."""
    opened = service.store.graphs.open(graph)
    nodes = samples.surroundings(opened, None if around is None else locate_in(graph, opened, around), limit)
    return Subgraph(
        graph=graph,
        nodes=_described(opened, nodes, _roles(service, roles, graph)),
        edges=samples.edges_among(opened, nodes).tolist(),
        whole=len(nodes) == opened.node_count,
    )


@router.get("/jobs/{job}/map")
def get_map(
    job: JobInPath,
    service: CurrentService,
    roles: RolesInQuery = None,
    limit: Annotated[int, Query(ge=1, le=10_000, description="The most points.")] = 3000,
) -> Map:
    """An embedding's nodes, or a sample of them, on its two main axes."""
    finished = service.results.find(("embed",), job)
    by_role = _roles(service, roles, finished.job.graph)
    nodes = samples.sample(finished.graph.node_count, limit, by_role.result if by_role else None)
    places = samples.plane(finished.result.vectors[nodes]).round(5).tolist()
    described = zip(_described(finished.graph, nodes, by_role), places, strict=True)
    points = [Point(**dict(node), x=x, y=y) for node, (x, y) in described]
    return Map(**origin(finished), points=points, whole=len(nodes) == finished.graph.node_count)


def _roles(service: TenantService, job: str | None, graph: str) -> Finished | None:
    finished = None if job is None else service.results.find(("roles",), job)
    if finished and finished.job.graph != graph:
        raise InputError(f"`roles` is a job on graph {finished.job.graph}. Name one on {graph}.")
    return finished


def _described(graph: Graph, nodes: Ints, roles: Finished | None) -> list[Node]:
    degrees = (graph.indptr[nodes + 1] - graph.indptr[nodes]).tolist()
    numbers = roles.result.column("roles", "role")[nodes].tolist() if roles else [None] * len(nodes)
    return [
        Node(node=graph.ids[node], degree=degree, role=role)
        for node, degree, role in zip(nodes, degrees, numbers, strict=True)
    ]
