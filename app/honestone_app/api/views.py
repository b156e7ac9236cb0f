"""What the explorer draws and searches. Each is a bounded sample, however large the graph."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from fastapi import Query
from pydantic import BaseModel, Field

from honestone.data.graph import Graph
from honestone.data.summary import if_present
from honestone.errors import InputError
from honestone.numerics.arrays import Ints, highest
from honestone_app.api import samples
from honestone_app.api.fields import FromJob, GraphInPath, JobInPath
from honestone_app.api.lookups import locate_in, origin
from honestone_app.api.measures import MEASURED_KINDS, measures_of
from honestone_app.api.name_search import matching
from honestone_app.api.rankings import By
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.service import TenantService
from honestone_app.store.jobs import Finished

router = new_router("views")

RolesInQuery = Annotated[str | None, Query(description="A roles job on the same graph, to give each node its `role`.")]
MeasuresInQuery = Annotated[
    str | None,
    Query(description="A job on the same graph, to give each node its `score` in the measure `by`, or its highest."),
]
HIGHEST_SHARE = 0.1  # of a sampled map is kept for the highest scores, which are rare and are what a reader looks for


class Node(BaseModel):
    node: str
    degree: int
    role: int | None = None
    measure: str | None = if_present("With `measures`: the one that `score` is of.")
    score: float | None = if_present()


class Nodes(BaseModel):
    graph: str
    nodes: list[Node]


class Matches(Nodes):
    logins: list[str] | None = if_present("Of a web log: the logins that match.")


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
) -> Matches:
    """The ids that hold `search`, in any case and with any accents. Whole matches come first, then beginnings."""
    opened = service.store.graphs.open(graph)
    nodes = _described(opened, matching(opened.ids, search.strip(), limit), None)
    if opened.log is None:
        return Matches(graph=graph, nodes=nodes)
    people = opened.log.people.names
    return Matches(graph=graph, nodes=nodes, logins=[people[at] for at in matching(people, search.strip(), limit)])


@router.get("/graphs/{graph}/subgraph")
def get_subgraph(
    graph: GraphInPath,
    service: CurrentService,
    around: Annotated[str | None, Query(description="A node. By default, the one with most links.")] = None,
    roles: RolesInQuery = None,
    measures: MeasuresInQuery = None,
    by: By = None,
    limit: Annotated[int, Query(ge=1, le=1000, description="The most nodes.")] = 200,
) -> Subgraph:
    """A small graph whole, or a sample of what is within three steps of one node."""
    opened = service.store.graphs.open(graph)
    nodes = samples.surroundings(opened, None if around is None else locate_in(graph, opened, around), limit)
    by_role, measured = _colouring(service, graph, roles, measures)
    return Subgraph(
        graph=graph,
        nodes=_described(opened, nodes, by_role, measured, by),
        edges=samples.edges_among(opened, nodes).tolist(),
        whole=len(nodes) == opened.node_count,
    )


@router.get("/jobs/{job}/map")
def get_map(
    job: JobInPath,
    service: CurrentService,
    roles: RolesInQuery = None,
    measures: MeasuresInQuery = None,
    by: By = None,
    limit: Annotated[int, Query(ge=1, le=10_000, description="The most points.")] = 3000,
) -> Map:
    """An embedding's nodes, or a sample of them, on its two main axes."""
    finished = service.results.find(("embed",), job)
    by_role, measured = _colouring(service, finished.job.graph, roles, measures)
    notable = _highest_scoring(measured, by, int(limit * HIGHEST_SHARE))
    rest = limit if finished.graph.node_count <= limit else limit - len(notable)
    nodes = np.union1d(samples.sample(finished.graph.node_count, rest, by_role.result if by_role else None), notable)
    places = samples.plane(finished.result.vectors[nodes]).round(5).tolist()
    described = zip(_described(finished.graph, nodes, by_role, measured, by), places, strict=True)
    points = [Point(**dict(node), x=x, y=y) for node, (x, y) in described]
    return Map(**origin(finished), points=points, whole=len(nodes) == finished.graph.node_count)


def _colouring(
    service: TenantService, graph: str, roles: str | None, measures: str | None
) -> tuple[Finished | None, Finished | None]:
    def find(parameter: str, job: str | None, kinds: tuple[str, ...]) -> Finished | None:
        finished = None if job is None else service.results.find(kinds, job)
        if finished and finished.job.graph != graph:
            raise InputError(f"`{parameter}` is a job on graph {finished.job.graph}. Name one on {graph}.")
        return finished

    return find("roles", roles, ("roles",)), find("measures", measures, MEASURED_KINDS)


def _highest_scoring(measured: Finished | None, by: str | None, count: int) -> Ints:
    if measured and count:
        measures = measures_of(measured)
        if by is not None or len(measures.names) == 1:
            return highest(measures.read(measures.position_of(by), slice(None)), count)
    return np.empty(0, int)


def _described(
    graph: Graph, nodes: Ints, roles: Finished | None, measured: Finished | None = None, by: str | None = None
) -> list[Node]:
    degrees = graph.degrees_of(nodes).tolist()
    numbers = roles.result.column("roles", "role")[nodes].tolist() if roles else [None] * len(nodes)
    scores = _scores(measured, by, nodes) if measured else [(None, None)] * len(nodes)
    return [
        Node(node=graph.ids[node], degree=degree, role=role, measure=measure, score=score)
        for node, degree, role, (measure, score) in zip(nodes, degrees, numbers, scores, strict=True)
    ]


def _scores(measured: Finished, by: str | None, nodes: Ints) -> Sequence[tuple[str | None, float | None]]:
    measures = measures_of(measured)
    if by is not None:
        return [(by, score) for score in measures.read(measures.position_of(by), nodes).tolist()]
    table = measures.table(nodes)
    return [(measures.names[at], score) for at, score in zip(table.argmax(1), table.max(1).tolist(), strict=True)]
