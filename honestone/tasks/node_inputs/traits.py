"""Columns from the edges alone: the shape of a node's surroundings, and its edges' times, directions and signs."""

from collections.abc import Iterator, Mapping

import numpy as np

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.embeddings.hone.traits import Clock, graph_traits, trait_names, unreturned_traits
from honestone.embeddings.requirements import Requirements
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Census
from honestone.numerics.arrays import Array, Floats
from honestone.tasks.node_inputs.columns import Block, Column, Group, View
from honestone.tasks.node_inputs.neighbours import Neighbourhoods

STRUCTURE_COLUMNS = 11
SUMMARISED_STRUCTURE = 2  # the first of `own_structure`, which are summarised over the neighbours
MAX_DERIVED_TRAITS = 8  # that are added to those of `hone-role`


def structure_blocks(graph: Graph, census: Census) -> Iterator[Block]:
    sums = np.empty((len(EDGE_ORBITS), graph.node_count), np.float32)
    sums[:, census.order] = census.sums
    own = own_structure(sums)
    yield _block("structure", "own", own)
    spread = dict(list(own.items())[:SUMMARISED_STRUCTURE])
    summaries = Neighbourhoods.of(graph).mean_min_max(np.column_stack(list(spread.values())))
    views: tuple[View, ...] = ("mean", "min", "max")
    for view, values in zip(views, summaries, strict=True):
        yield Block([Column("structure", view, name) for name in spread], values)


def own_structure(sums: Floats) -> dict[str, Floats]:
    """`sums` is as `Census.sums` gives it."""
    of_orbit = dict(zip(EDGE_ORBITS, sums, strict=True))
    degree, triangles = of_orbit["edge"], of_orbit["triangle"] / 2  # a node has two of a triangle's edges
    return {
        "degree": degree,
        "clustering": _ratio(2 * triangles, degree * (degree - 1)),
        "triangles": triangles,
        "four_cycles": of_orbit["cycle"] / 2,
        "four_cliques": of_orbit["clique"] / 3,
    }


def conduct_blocks(graph: Graph, requirements: Requirements) -> Iterator[Block]:
    """A node's own traits, and their means over its neighbours: in a directed graph, over each direction apart."""
    traits = with_ratios(counted_conduct(requirements, graph), graph.degrees, requirements)
    if not traits:
        return
    own = _block("time_direction_sign", "own", traits)
    yield own
    directions: dict[View, int | None] = {"in_mean": INWARD, "out_mean": OUTWARD}
    if not requirements.directed:
        directions = {"mean": None}
    for view, direction in directions.items():
        means = Neighbourhoods.of(graph, direction).mean(own.values)
        yield Block([Column("time_direction_sign", view, name) for name in traits], means)


def conduct_column_count(requirements: Requirements) -> int:
    """At most."""
    traits = len(trait_names(requirements))
    return (traits + MAX_DERIVED_TRAITS) * (3 if requirements.directed else 2) if traits else 0


def counted_conduct(requirements: Requirements, graph: Graph, clock: Clock | None = None) -> dict[str, Array]:
    traits = graph_traits(graph, requirements, clock=clock)
    if requirements.directed:
        traits |= unreturned_traits(graph)
    if requirements.timed and graph.events is not None:
        ends = np.concatenate([graph.events.sources, graph.events.targets])
        traits["events"] = np.bincount(ends, minlength=graph.node_count)
    return traits


def with_ratios(counted: Mapping[str, Array], degrees: Array, requirements: Requirements) -> dict[str, Array]:
    """The counted traits and those that follow from them, in the order of a model's columns."""
    traits = {name: values for name, values in counted.items() if name != "events"}
    if requirements.directed:
        traits["unreturned_in_share"] = _ratio(traits["unreturned_in"], traits["in_degree"])
        traits["unreturned_out_share"] = _ratio(traits["unreturned_out"], traits["out_degree"])
    if requirements.weighted:
        for side, links in (("in_", "in_degree"), ("out_", "out_degree")) if requirements.directed else (("", ""),):
            total = _net_strength(traits, f"{side}strength")
            traits[f"mean_{side}weight"] = _ratio(total, traits.get(links, degrees))
    if "events" in counted:
        traits["events"] = counted["events"]
        traits["active_time"] = np.maximum(traits["age"] - traits["idle_time"], 0)
    return traits


def _net_strength(traits: Mapping[str, Array], name: str) -> Array:
    return traits[name] if name in traits else traits[f"positive_{name}"] - traits[f"negative_{name}"]


def _ratio(parts: Array, wholes: Array) -> Floats:
    return np.divide(parts, wholes, out=np.full(len(parts), np.nan), where=wholes > 0)  # type: ignore[no-any-return]


def _block(group: Group, view: View, traits: Mapping[str, Array]) -> Block:
    values = np.stack(list(traits.values()), axis=1, dtype=np.float32, casting="unsafe")
    return Block([Column(group, view, name) for name in traits], values)
