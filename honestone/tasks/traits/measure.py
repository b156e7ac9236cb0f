"""Measure each node's traits."""

from collections.abc import Iterator

import numpy as np

from honestone.data import int128
from honestone.data.arrival import Arrival
from honestone.data.events import DAY
from honestone.data.graph import Graph
from honestone.data.traits import NodeTraits, Scale, Scales, sample
from honestone.embeddings.hone.arrival import clock_of
from honestone.embeddings.hone.traits import Clock, graph_traits, recent_bytes, requirements_for, trait_names
from honestone.embeddings.requirements import Requirements
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS, EdgeOrbit
from honestone.motifs.census import Census
from honestone.numerics.arrays import Array, Floats
from honestone.runtime.parts import Output, fill_parts
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT64, output_bytes
from honestone.tasks.node_inputs.neighbours import Neighbourhoods
from honestone.tasks.traits.catalogue import TRAITS, Unit

SHARE_UNIT = 0.25  # so that shares from 0 to 1 differ about as much as counts from 0 to 4
COUNTED_TRAITS = ("degree", "neighbour_degree", "cohesion", "triangle", "cycle", "clique", "path_end")
PLAIN_COLUMNS = len(COUNTED_TRAITS)
CHUNK_NODES = 2**15


def plain_traits(graph: Graph, census: Census | None) -> NodeTraits:
    """Those that are easy to picture, and quick to measure. Without a census, none of them counts a motif."""
    counted, others = (_counted_columns(census), _conduct_columns(graph)) if census else ({}, _plain_columns(graph))
    return _with_scales(graph, counted | {name: column.astype(np.float32) for name, column in others})


def all_traits(graph: Graph, node_orbits: dict[str, Array]) -> NodeTraits:
    """The plain traits, and every node orbit."""

    def fill(nodes: slice, cohesion: Floats, *columns: Floats) -> None:
        counts = {orbit: int128.as_floats(column[nodes]) for orbit, column in node_orbits.items()}
        cohesion[nodes] = _cohesion(counts["triangle"], counts["degree"])
        for column, values in zip(columns, counts.values(), strict=True):
            column[nodes] = values

    outputs = [Output((graph.node_count,), np.float64)] * (1 + len(node_orbits))
    cohesion, *columns = fill_parts(fill, graph.node_count, CHUNK_NODES, *outputs)
    orbits = dict(zip(node_orbits, columns, strict=True))
    return _with_scales(graph, dict(_plain_columns(graph)) | {"cohesion": cohesion} | orbits)


def arrival_traits(arrival: Arrival, orbits: Floats, requirements: Requirements, scales: Scales) -> dict[str, float]:
    """Those of `scales` that the node has, given its node orbits."""
    traits, degree = dict(zip(NODE_ORBITS, orbits.tolist(), strict=True)), arrival.degree
    if degree > 1:
        traits["cohesion"] = traits["triangle"] / (degree * (degree - 1) / 2)
    if degree > 0:
        traits["neighbour_degree"] = float(arrival.neighbour_degrees.mean())
    if degree > 0 and trait_names(requirements):
        for name, of_star in graph_traits(arrival.after, requirements, clock=clock_of(arrival)).items():
            traits[name] = float(of_star[0]) * (_tick_in_days(arrival.graph) if TRAITS[name].unit is Unit.DAYS else 1)
    return {name: traits[name] for name in scales if name in traits}


def plain_traits_bytes(graph: Graph) -> float:
    return output_bytes(FLOAT32 * PLAIN_COLUMNS * graph.node_count) + FLOAT32 * _extra_columns(graph) * graph.node_count


def all_traits_bytes(graph: Graph) -> float:
    orbits = len(NODE_ORBITS) * (INT64 + FLOAT64) * graph.node_count  # as counted, and as floats
    return output_bytes(orbits) + FLOAT64 * (PLAIN_COLUMNS + _extra_columns(graph)) * graph.node_count


def measuring_bytes(graph: Graph) -> float:
    """What is alive beside the census and the traits, while they are measured."""
    return recent_bytes(graph) + FLOAT64 * (_extra_columns(graph) + 4) * graph.node_count


def _extra_columns(graph: Graph) -> int:
    return len(trait_names(requirements_for(graph, [])))


def _plain_columns(graph: Graph) -> Iterator[tuple[str, Floats]]:
    degrees = graph.degrees.astype(np.float64)
    yield "degree", degrees
    yield "neighbour_degree", Neighbourhoods.of(graph).mean(degrees[:, None]).ravel()
    yield from _conduct_columns(graph)


def _counted_columns(census: Census) -> dict[str, Floats]:
    """Those of `_plain_columns` that any graph has, and those that count motifs."""
    edge_sums, rank = census.sums, census.rank

    def fill(nodes: slice, *columns: Floats) -> None:
        def summed(orbit: EdgeOrbit) -> Floats:
            return edge_sums[EDGE_ORBITS.index(orbit)].take(rank[nodes])  # type: ignore[no-any-return]

        degrees, triangles = summed("edge"), summed("triangle") / 2  # a node has two edges in each of its triangles
        # Every other edge at either end of an edge makes a wedge with it, or is a side of one of its triangles.
        neighbours_degrees = summed("wedge") + 4 * triangles - degrees * (degrees - 2)
        with np.errstate(invalid="ignore"):
            neighbour_degree = neighbours_degrees / degrees
        path_ends = (summed("path_end") - summed("path_center")).clip(0)
        cohesion, cycles, cliques = _cohesion(triangles, degrees), summed("cycle") / 2, summed("clique") / 3
        traits = degrees, neighbour_degree, cohesion, triangles, cycles, cliques, path_ends
        for column, values in zip(columns, traits, strict=True):
            column[nodes] = values

    columns = fill_parts(fill, len(rank), CHUNK_NODES, *[Output(rank.shape, np.float32)] * len(COUNTED_TRAITS))
    return dict(zip(COUNTED_TRAITS, columns, strict=True))


def _conduct_columns(graph: Graph) -> Iterator[tuple[str, Floats]]:
    for name, column in graph_traits(graph, requirements_for(graph, [])).items():
        match TRAITS[name].unit:
            case Unit.DAYS:
                yield name, np.where(graph.degrees > 0, column * _tick_in_days(graph), np.nan)
            case Unit.SHARE:
                yield name, np.where(graph.degrees > 0, column, np.nan)
            case _:
                yield name, column.astype(np.float64)


def _cohesion(triangles: Floats, degrees: Floats) -> Floats:
    """The share of a node's pairs of neighbours that are linked. An estimate of the triangles may exceed the pairs."""
    pairs = degrees * (degrees - 1) / 2
    return np.divide(np.minimum(triangles, pairs), pairs, out=np.full(len(pairs), np.nan), where=pairs > 0)  # type: ignore[no-any-return]


def _tick_in_days(graph: Graph) -> float:
    return Clock.of(graph.events).tick / DAY if graph.events else 1


def _with_scales(graph: Graph, columns: dict[str, Floats]) -> NodeTraits:
    """Each unit is such that the units of the input's weights and times do not matter."""
    nodes = sample(np.arange(graph.node_count))
    units = {Unit.COUNT: 1, Unit.MEAN: 1, Unit.SHARE: SHARE_UNIT, Unit.DAYS: _tick_in_days(graph)}
    if graph.weights is not None:
        weights = abs(graph.weights[:: 1 + len(graph.weights) // len(nodes)])
        units[Unit.WEIGHT] = float(np.median(weights[weights > 0])) if weights.any() else 1
    scales = {name: Scale.of(column[nodes], units[TRAITS[name].unit]) for name, column in columns.items()}
    return NodeTraits(columns, scales)
