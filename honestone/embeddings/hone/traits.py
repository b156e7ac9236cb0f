"""Columns that describe each node by the directions, weights and times of its edges, for graphs that have those."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.events import Events
from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.embeddings.requirements import Requirements
from honestone.numerics.arrays import Array, Floats, Ints, chunks
from honestone.runtime.peak_memory import INT32, INT64
from honestone.runtime.row_parts import CHUNK_ROWS, Rows, by_rows

TIME_TRAITS = ("age", "idle_time", "recent_events")

# Lengths of time are measured in hundredths of the graph's history, so that no unit or origin of time matters.
HISTORY_LENGTH = 100
RECENT_LENGTH = 10  # an event is recent if it is within this many of the last
_STRAY_SHARE = 0.01  # the history begins after this share of the events, so that a few stray dates cannot stretch it
_AGE_DECIMALS = 6  # ages are rounded, so that rounding errors cannot decide whether an event is recent


def direction_traits(graph: Graph) -> dict[str, Array]:
    """In-degree, out-degree, and the share of a node's links that go both ways."""
    if graph.directions is None:
        return {}
    inward, outward, both = _count_directions(graph.indptr, graph.directions)
    return {
        "in_degree": np.add(inward, both, dtype=np.float64),
        "out_degree": np.add(outward, both, dtype=np.float64),
        "reciprocity": both / np.maximum(graph.degrees, 1),
    }


def unreturned_traits(graph: Graph) -> dict[str, Array]:
    """A node's incoming links that it does not return, and its outgoing links that are not returned."""
    if graph.directions is None:
        return {}
    inward, outward, _ = _count_directions(graph.indptr, graph.directions)
    return {"unreturned_in": inward, "unreturned_out": outward}


def _count_directions(indptr: Ints, directions: Ints) -> list[Ints]:
    """Each node's links that go only in, only out, and both ways."""
    ways = INWARD, OUTWARD, INWARD | OUTWARD
    return by_rows(indptr, lambda rows: [rows.sums(directions[rows.entries] == way) for way in ways], [np.int64] * 3)


def strength_traits(graph: Graph, directed: bool) -> dict[str, Array]:
    """A node's strength is the summed weight of its edges. With `directed`, each direction gets a column too."""
    if graph.weights is None:
        return {}
    return _strengths(graph, graph.weights, directed, sign=None)


def signed_strength_traits(graph: Graph, directed: bool) -> dict[str, Array]:
    """The strength of the positive edges and of the negative ones, each from 0 up. With `directed`, by direction."""
    if graph.weights is None:
        return {}
    names = ("in_strength", "out_strength") if directed else ("strength",)
    traits: dict[str, Array] = {}
    for sign_name, sign in (("positive", 1), ("negative", -1)):
        strengths = _strengths(graph, graph.weights, directed, sign)
        traits |= {f"{sign_name}_{name}": strengths[name] for name in names}
    return traits


def _strengths(graph: Graph, weights: Floats, directed: bool, sign: int | None) -> dict[str, Array]:
    """With a `sign`, of only the edges that have it. Weights are added in one order, so this is not cut into parts."""
    leaving, arriving = np.zeros((2, graph.node_count))
    for nodes in chunks(graph.node_count, CHUNK_ROWS):
        rows = Rows.of(graph.indptr, nodes)
        amounts = weights[rows.entries].astype(np.float64, copy=False)
        amounts = np.maximum(sign * amounts, 0) if sign else amounts
        leaving[nodes] = np.bincount(rows.repeated(rows.numbers - nodes.start), amounts, nodes.stop - nodes.start)
        np.add.at(arriving, graph.indices[rows.entries], amounts)
    traits: dict[str, Array] = {"strength": leaving if graph.directions is None else leaving + arriving}
    if directed:
        traits |= {"in_strength": arriving, "out_strength": leaving}
    return traits


@dataclass(frozen=True)
class Clock:
    """Measures how long before a graph's last event something happened."""

    end: float  # the time of the last event
    tick: float  # the seconds in a hundredth of the history

    @classmethod
    def of(cls, events: Events) -> Self:
        end = float(events.times[-1])
        history = (end - float(events.times[int(_STRAY_SHARE * len(events))])) or events.span
        return cls(end, history / HISTORY_LENGTH)

    def ticks_since(self, times: Floats) -> Floats:
        return ((self.end - times) / self.tick).round(_AGE_DECIMALS)


def time_traits(graph: Graph, clock: Clock | None = None) -> dict[str, Array]:
    """The ticks of `Clock` since a node's first event and since its last, and its number of recent events.

    A node with no events has no age, and has been idle for the whole history. A part of a graph takes its `clock`.
    """
    if graph.events is None or not (clock or graph.has_history):
        return {}
    events, clock = graph.events, clock or Clock.of(graph.events)
    first, last = np.full(graph.node_count, clock.end), np.full(graph.node_count, -np.inf)
    for nodes in (events.sources, events.targets):
        np.minimum.at(first, nodes, events.times)
        np.maximum.at(last, nodes, events.times)
    recent = events[events.count_until(clock.end - (RECENT_LENGTH + 10**-_AGE_DECIMALS) * clock.tick) :]
    return {
        "age": clock.ticks_since(first),
        "idle_time": np.where(np.isfinite(last), clock.ticks_since(last), HISTORY_LENGTH),
        "recent_events": np.bincount(np.concatenate([recent.sources, recent.targets]), minlength=graph.node_count),
    }


def recent_bytes(graph: Graph) -> float:
    """For both ends of each recent event, if those are a fifth of all: joined, and as `bincount` copies them."""
    return 2 * (INT32 + INT64) * len(graph.events or ()) / 5


def graph_traits(
    graph: Graph, requirements: Requirements, weight_unit: float = 1.0, clock: Clock | None = None
) -> dict[str, Array]:
    """Every trait that a model with these requirements uses, in the order of its columns."""
    traits = direction_traits(graph) if requirements.directed else {}
    if requirements.weighted:
        strengths_of = signed_strength_traits if requirements.signed else strength_traits
        traits |= {name: column / weight_unit for name, column in strengths_of(graph, requirements.directed).items()}
    if _uses_unreturned(requirements):
        traits |= unreturned_traits(graph)
    if requirements.timed:
        traits |= time_traits(graph, clock)
    return traits


def trait_names(requirements: Requirements) -> list[str]:
    """The keys of `graph_traits`, without the work."""
    names = ["in_degree", "out_degree", "reciprocity"] if requirements.directed else []
    by_direction = ["in_strength", "out_strength"] if requirements.directed else []
    if requirements.signed:
        names += [f"{sign}_{name}" for sign in ("positive", "negative") for name in by_direction or ["strength"]]
    elif requirements.weighted:
        names += ["strength", *by_direction]
    if _uses_unreturned(requirements):
        names += ["unreturned_in", "unreturned_out"]
    return [*names, *TIME_TRAITS] if requirements.timed else names


def requirements_for(graph: Graph, features: list[str]) -> Requirements:
    """Those of a model that uses all that this graph has."""
    return Requirements(
        directed=graph.directions is not None,
        weighted=graph.weights is not None,
        features=features,
        timed=graph.has_history,
        signed=graph.is_signed,
    )


def _uses_unreturned(requirements: Requirements) -> bool:
    """Only with times or signs, since the vectors of other directed graphs must stay as they were released."""
    return requirements.directed and (requirements.timed or requirements.signed)
