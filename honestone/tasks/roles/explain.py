"""What sets a role apart, in figures and in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from honestone.numerics.arrays import Floats

MOST_MARKS = 4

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


def explain(medians: Mapping[str, float], overall: Mapping[str, float], spreads: Mapping[str, float]) -> dict[str, Any]:
    """From the medians of a role's members and of all nodes, and the spread of each count's logarithm."""

    def distinction(name: str) -> float:
        return float(np.log1p(medians[name]) - np.log1p(overall[name])) / max(spreads[name], 0.25)

    striking = sorted((name for name in PHRASES if name in medians), key=lambda name: -abs(distinction(name)))
    marks = [
        {
            "motif": name,
            "median": medians[name],
            "overall_median": overall[name],
            "text": _compare(name, medians[name], overall[name]),
        }
        for name in striking
        if name != "degree" and abs(distinction(name)) > 0.25
    ][:MOST_MARKS]

    name = _name(medians, overall)
    facts = [_compare("degree", medians["degree"], overall["degree"])]
    if medians["degree"] > 1:
        facts[0] += f", and {medians['cohesion']:.0%} of the pairs of its neighbours are linked"
    if medians["degree"]:
        facts.append(f"Its neighbours have a mean degree of {_figure(medians['neighbour_degree'])}")
    facts += [f"It {mark['text']}" for mark in marks]
    return {"name": name, "description": f"{name.capitalize()}. A typical member {'. '.join(facts)}.", "marks": marks}


def ratios(counts: Mapping[str, Floats]) -> dict[str, Floats]:
    """Each node's clustering coefficient, and the mean degree of its neighbours."""
    return {
        "cohesion": counts["triangle"] / np.maximum(counts["triangle"] + counts["wedge_center"], 1),
        "neighbour_degree": 1 + (counts["wedge_end"] + 2 * counts["triangle"]) / np.maximum(counts["degree"], 1),
    }


def _compare(name: str, own: float, usual: float) -> str:
    phrase = PHRASES[name]
    if usual > 0 and own >= 1.5 * usual:
        times = phrase.format(f"{_figure(own / usual)} times as many")
        return f"{times} as the median node ({_figure(own)} against {_figure(usual)})"
    text = phrase.format(_figure(own) if own else "no")
    text = text.removesuffix("s") if own == 1 else text
    return f"{text}, like the median node" if own == usual else f"{text} (the median node: {_figure(usual)})"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def _name(medians: Mapping[str, float], overall: Mapping[str, float]) -> str:
    name = _shape(medians, overall["degree"])
    if medians["neighbour_degree"] >= max(2 * overall["degree"], 2 * medians["degree"], 5):
        name += " next to hubs"
    if medians.get("in_degree", 0) > 3 * medians.get("out_degree", 0):
        name += ", mostly receiving"
    if medians.get("out_degree", 0) > 3 * medians.get("in_degree", 0):
        name += ", mostly sending"
    return name


def _shape(medians: Mapping[str, float], usual_degree: float) -> str:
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
