"""What sets a role apart, in figures and in words."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from honestone.data import int128
from honestone.data.graph import Graph
from honestone.embeddings.hone.traits import direction_traits, strength_traits
from honestone.motifs.census import Census
from honestone.motifs.node_orbits import count_node_orbits
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.roles.summary import Mark, RoleDescription

Figures: TypeAlias = Mapping[str, float]  # one for each trait

MAX_MARKS = 4
MIN_DISTINCTION = 0.25  # in standard deviations of the log count; a smaller difference is not worth a mention
MIN_SPREAD = 0.25  # so that a motif which few nodes have does not always come first

# How to say that a node has some number of each thing.
PHRASES = {
    "degree": "has {} links",
    "wedge_end": "is at the end of {} two-step paths",
    "wedge_center": "stands between {} unlinked pairs",
    "triangle": "is in {} triangles",
    "path_end": "is at the end of {} three-step paths",
    "path_middle": "is inside {} three-step paths",
    "star_leaf": "is a leaf of {} stars",
    "star_center": "is the centre of {} stars",
    "cycle": "is in {} squares",
    "paw_tail": "hangs off {} triangles",
    "paw_base": "is at the far side of {} tailed triangles",
    "paw_center": "holds the tail of {} tailed triangles",
    "diamond_rim": "is at the tip of {} diamonds",
    "diamond_chord": "is on the spine of {} diamonds",
    "clique": "is in {} four-cliques",
    "in_degree": "has {} incoming links",
    "out_degree": "has {} outgoing links",
    "strength": "carries {} units of weight",
    "in_strength": "receives {} units of weight",
    "out_strength": "sends {} units of weight",
}


def describe_roles(graph: Graph, census: Census, roles: Ints) -> list[RoleDescription]:
    traits = {orbit: int128.as_floats(column) for orbit, column in count_node_orbits(census).items()}
    traits |= _ratios(traits) | direction_traits(graph) | strength_traits(graph, graph.directions is not None)

    def medians(members: Ints | slice) -> dict[str, float]:
        return {name: float(np.median(column[members])) for name, column in traits.items()}

    overall = medians(slice(None))
    spreads = {name: float(np.log1p(column).std()) for name, column in traits.items()}
    return [_describe(medians(np.flatnonzero(roles == role)), overall, spreads) for role in range(roles.max() + 1)]


def _describe(medians: Figures, overall: Figures, spreads: Figures) -> RoleDescription:
    """From the medians of a role's members and of all nodes, and the spread of each trait's logarithm."""

    def distinction(trait: str) -> float:
        return abs(float(np.log1p(medians[trait]) - np.log1p(overall[trait]))) / max(spreads[trait], MIN_SPREAD)

    striking = sorted((trait for trait in PHRASES if trait in medians), key=lambda trait: -distinction(trait))
    marks = [
        Mark(
            motif=trait,
            median=medians[trait],
            overall_median=overall[trait],
            text=_compare(trait, medians[trait], overall[trait]),
        )
        for trait in striking
        if trait != "degree" and distinction(trait) > MIN_DISTINCTION
    ][:MAX_MARKS]

    name = _name(medians, overall)
    facts = [_compare("degree", medians["degree"], overall["degree"])]
    if medians["degree"] > 1:
        facts[0] += f", and {medians['cohesion']:.0%} of the pairs of its neighbours are linked"
    if medians["degree"]:
        facts.append(f"Its neighbours have a mean degree of {_figure(medians['neighbour_degree'])}")
    facts += [f"It {mark.text}" for mark in marks]
    description = f"{name.capitalize()}. A typical member {'. '.join(facts)}."
    return RoleDescription(name=name, description=description, marks=marks)


def _ratios(counts: Mapping[str, Floats]) -> dict[str, Floats]:
    """Each node's clustering coefficient, and the mean degree of its neighbours."""
    return {
        "cohesion": counts["triangle"] / np.maximum(counts["triangle"] + counts["wedge_center"], 1),
        "neighbour_degree": 1 + (counts["wedge_end"] + 2 * counts["triangle"]) / np.maximum(counts["degree"], 1),
    }


def _compare(trait: str, median: float, overall: float) -> str:
    phrase = PHRASES[trait]
    if overall > 0 and median >= 1.5 * overall:
        times = phrase.format(f"{_figure(median / overall)} times as many")
        return f"{times} as the median node ({_figure(median)} against {_figure(overall)})"
    text = phrase.format(_figure(median) if median else "no")
    text = text.removesuffix("s") if median == 1 else text
    return f"{text}, like the median node" if median == overall else f"{text} (the median node: {_figure(overall)})"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def _name(medians: Figures, overall: Figures) -> str:
    name = _shape(medians, overall["degree"])
    if medians["neighbour_degree"] >= max(2 * overall["degree"], 2 * medians["degree"], 5):
        name += " next to hubs"
    if medians.get("in_degree", 0) > 3 * medians.get("out_degree", 0):
        name += ", mostly receiving"
    if medians.get("out_degree", 0) > 3 * medians.get("in_degree", 0):
        name += ", mostly sending"
    return name


def _shape(medians: Figures, usual_degree: float) -> str:
    degree, cohesion = medians["degree"], medians["cohesion"]
    if degree < 2:
        return "peripheral leaves" if degree else "isolated nodes"
    if cohesion >= 0.7 and medians["clique"]:
        return "clique members"
    if degree >= max(2 * usual_degree, 5) and cohesion < 0.5:
        return "hubs between groups" if cohesion > 0.01 else "star centres"
    if degree < usual_degree:
        return "peripheral nodes"
    if cohesion >= 0.25:
        return "gatekeepers of groups" if degree >= 1.5 * usual_degree else "members of loose groups"
    return "connectors"
