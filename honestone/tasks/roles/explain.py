"""What sets a role apart, in figures and in words."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

from honestone.data import int128
from honestone.data.events import DAY
from honestone.data.graph import Graph
from honestone.embeddings.hone.traits import RECENT_LENGTH, Clock, graph_traits, requirements_for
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

# Timed and signed graphs have these traits too. They are marked apart, or the many motifs would crowd them out.
MAX_CONDUCT_MARKS = 3
CONDUCT_PHRASES = {
    "recent_events": "has {} events",
    "unreturned_in": "leaves {} incoming links unreturned",
    "unreturned_out": "sends {} unreturned links",
    "positive_strength": "carries {} units of positive weight",
    "negative_strength": "carries {} units of negative weight",
    "positive_in_strength": "receives {} units of positive weight",
    "negative_in_strength": "receives {} units of negative weight",
    "positive_out_strength": "sends {} units of positive weight",
    "negative_out_strength": "sends {} units of negative weight",
}
DURATION_PHRASES = {"age": "first appeared {} before the last event", "idle_time": "has been idle for {}"}

YEAR = 365.25 * DAY
# Each unit's seconds, and the least length that is told in it.
DURATION_UNITS = (
    ("year", YEAR, 5 * YEAR),
    ("day", DAY, 2 * DAY),
    ("hour", 3600, 2 * 3600),
    ("minute", 60, 2 * 60),
    ("second", 1, 0),
)

# For names, in hundredths of the graph's history.
MAX_NEW_AGE = 20
MIN_DORMANT_TIME = 25
MIN_DORMANT_RATIO = 1.1  # to the median idle time. In an old graph, nearly every role would be dormant


def describe_roles(graph: Graph, census: Census, roles: Ints) -> list[RoleDescription]:
    traits = {orbit: int128.as_floats(column) for orbit, column in count_node_orbits(census).items()}
    traits |= _ratios(traits) | graph_traits(graph, requirements_for(graph, []))
    tick = Clock.of(graph.events).tick if graph.events and graph.has_history else None
    has_events = graph.degrees > 0

    def medians(members: Ints | slice) -> dict[str, float]:
        figures = {name: float(np.median(column[members])) for name, column in traits.items()}
        if tick and has_events[members].any():  # a node with no events has no real age or idle time
            figures |= {name: float(np.median(traits[name][members][has_events[members]])) for name in DURATION_PHRASES}
        return figures

    overall = medians(slice(None))
    spreads = {name: float(np.log1p(column).std()) for name, column in traits.items()}
    return [
        _describe(medians(np.flatnonzero(roles == role)), overall, spreads, tick) for role in range(roles.max() + 1)
    ]


def _describe(medians: Figures, overall: Figures, spreads: Figures, tick: float | None) -> RoleDescription:
    """From the medians of a role's members and of all nodes, and the spread of each trait's logarithm.

    `tick` is the seconds in each unit of age and idle time, if the graph is timed.
    """

    def distinction(trait: str) -> float:
        return abs(float(np.log1p(medians[trait]) - np.log1p(overall[trait]))) / max(spreads[trait], MIN_SPREAD)

    def most_striking(traits: Iterable[str]) -> list[str]:
        ranked = sorted((trait for trait in traits if trait in medians), key=lambda trait: -distinction(trait))
        return [trait for trait in ranked if trait != "degree" and distinction(trait) > MIN_DISTINCTION]

    phrases = PHRASES | CONDUCT_PHRASES
    if tick:
        phrases["recent_events"] += f" in the last {_duration(RECENT_LENGTH * tick)}"

    def count_mark(trait: str) -> Mark:
        text = _compare(phrases[trait], medians[trait], overall[trait])
        return Mark(motif=trait, median=medians[trait], overall_median=overall[trait], text=text)

    motif_marks = list(map(count_mark, most_striking(PHRASES)[:MAX_MARKS]))
    conduct_marks = list(map(count_mark, most_striking(CONDUCT_PHRASES)[:MAX_CONDUCT_MARKS]))
    # A timed role's age and idle time are always told, but are marks only if they are striking.
    durations = []
    if tick and medians["degree"]:
        durations = [_duration_mark(trait, medians[trait] * tick, overall[trait] * tick) for trait in DURATION_PHRASES]
    duration_marks = [mark for mark in durations if distinction(mark.motif) > MIN_DISTINCTION]
    marks = sorted(motif_marks + conduct_marks + duration_marks, key=lambda mark: -distinction(mark.motif))

    name = _name(medians, overall)
    facts = [_compare(PHRASES["degree"], medians["degree"], overall["degree"])]
    if medians["degree"] > 1:
        facts[0] += f", and {medians['cohesion']:.0%} of the pairs of its neighbours are linked"
    if medians["degree"]:
        facts.append(f"Its neighbours have a mean degree of {_figure(medians['neighbour_degree'])}")
    facts += [f"It {mark.text}" for mark in durations + conduct_marks + motif_marks]
    description = f"{name.capitalize()}. A typical member {'. '.join(facts)}."
    return RoleDescription(name=name, description=description, marks=marks)


def _ratios(counts: Mapping[str, Floats]) -> dict[str, Floats]:
    """Each node's clustering coefficient, and the mean degree of its neighbours."""
    return {
        "cohesion": counts["triangle"] / np.maximum(counts["triangle"] + counts["wedge_center"], 1),
        "neighbour_degree": 1 + (counts["wedge_end"] + 2 * counts["triangle"]) / np.maximum(counts["degree"], 1),
    }


def _compare(phrase: str, median: float, overall: float) -> str:
    if overall > 0 and median >= 1.5 * overall:
        times = phrase.format(f"{_figure(median / overall)} times as many")
        return f"{times} as the median node ({_figure(median)} against {_figure(overall)})"
    text = phrase.format(_figure(median) if median else "no")
    if median == 1:
        text = text.removesuffix("s") if phrase in PHRASES.values() else re.sub(r"\b(unit|link|event)s\b", r"\1", text)
    return f"{text}, like the median node" if median == overall else f"{text} (the median node: {_figure(overall)})"


def _duration_mark(trait: str, median: float, overall: float) -> Mark:
    """From seconds. The mark's figures are in days."""
    text = DURATION_PHRASES[trait].format(_duration(median))
    text += ", like the median node" if median == overall else f" (the median node: {_duration(overall)})"
    return Mark(motif=trait, median=median / DAY, overall_median=overall / DAY, text=text)


def _duration(seconds: float) -> str:
    unit, length = next((unit, length) for unit, length, least in DURATION_UNITS if seconds >= least)
    figure = _figure(seconds / length)
    return f"{figure} {unit}" if figure == "1" else f"{figure} {unit}s"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def _name(medians: Figures, overall: Figures) -> str:
    name = _stage_of_life(medians, overall) + _shape(medians, overall["degree"])
    if medians["neighbour_degree"] >= max(2 * overall["degree"], 2 * medians["degree"], 5):
        name += " next to hubs"
    if medians.get("in_degree", 0) > 3 * medians.get("out_degree", 0):
        name += ", mostly receiving"
    if medians.get("out_degree", 0) > 3 * medians.get("in_degree", 0):
        name += ", mostly sending"
    return name + _sign(medians)


def _stage_of_life(medians: Figures, overall: Figures) -> str:
    if "age" not in medians or not medians["degree"]:
        return ""
    if medians["age"] <= min(MAX_NEW_AGE, overall["age"] / 2):
        return "new "
    if medians["idle_time"] >= max(MIN_DORMANT_TIME, MIN_DORMANT_RATIO * overall["idle_time"]):
        return "dormant "
    return "active " if medians["recent_events"] >= max(2 * overall["recent_events"], 1) else ""


def _sign(medians: Figures) -> str:
    def is_mostly_negative(strength: str) -> bool:
        return medians.get(f"negative_{strength}", 0) > medians.get(f"positive_{strength}", 0)

    received, sent = is_mostly_negative("in_strength"), is_mostly_negative("out_strength")
    if is_mostly_negative("strength") or (received and sent):
        return ", with mostly negative links"
    if received or sent:
        return ", rated negatively" if received else ", rating others negatively"
    return ""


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
