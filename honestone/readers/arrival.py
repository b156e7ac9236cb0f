"""Read one node's new edges, as a request or a call gives them, by the rules that its graph was read with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa

from honestone.data.arrival import Spokes
from honestone.data.events import DAY
from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.id_spelling import by_value
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import iso_time
from honestone.readers.tables.edge_times import read_edge_times
from honestone.readers.tables.numbers import are_numbers
from honestone.readers.tables.table import Table
from honestone.readers.tables.times import read_iso
from honestone.readers.versions.options import time_format_for

MAX_EDGES = 10_000
FEW_IDS = 64  # up to this many are quicker to find one at a time
YEAR = 365 * DAY


class Edge(NamedTuple):
    source: str
    target: str
    weight: float | None = None
    time: str | None = None


@dataclass(frozen=True)
class NewEdges:
    spokes: Spokes
    has_times: bool
    unknown: list[str]  # the ends that the graph lacks, whose edges are left out
    warnings: list[str]

    @classmethod
    def read(cls, graph: Graph, node: str, edges: Sequence[Edge]) -> Self:
        check_edge_count(len(edges))
        _check_id(graph, node)
        ends = _ends_of(graph, node, edges)
        names = [target if source == node else source for source, target in ends]
        others, warnings = _positions(graph, names), []
        is_loop = np.array([name == node for name in names], bool)
        if is_loop.any():
            warnings.append(f"Edges from the node to itself were dropped: {is_loop.sum():,}.")
        unknown = list(dict.fromkeys(names[at] for at in np.flatnonzero((others < 0) & ~is_loop)))
        if unknown:
            warnings.append(f"The graph lacks {len(unknown):,} of the other ends, such as {unknown[0]!r}.")

        is_outward = np.array([source == node for source, _ in ends], bool)
        spokes = Spokes(others, is_outward, _weights(graph, edges, warnings), _times(graph, edges, warnings))
        is_kept = (others >= 0) & ~is_loop
        has_times = all(edge.time is not None for edge in edges)
        return cls(Spokes(*(column[is_kept] for column in spokes)), has_times, unknown, warnings)


def check_edge_count(count: int) -> None:
    if count > MAX_EDGES:
        raise InputError(
            f"`edges` is limited to {MAX_EDGES:,}, and there are {count:,}. "
            "Send the latest, or add them to a version of the graph and apply the model to that."
        )


def options_of(graph: Graph) -> Mapping[str, Any]:
    """Those that it was read with, if it recorded them."""
    return graph.origin.options if graph.origin else {}


def as_spelled_in(graph: Graph, ids: list[str]) -> list[str]:
    if ids and options_of(graph).get("numeric_ids"):
        return by_value(pa.array(ids, pa.string()), graph.sides).to_pylist()  # type: ignore[no-any-return]
    return ids


def _check_id(graph: Graph, node: str) -> None:
    if not node:
        raise InputError("`node` is empty. Give the new node an id.")
    if graph.types and graph.type_of(node) is None:
        examples = " or ".join(f"'{name}:{node}'" for name in graph.types[:2])
        raise InputError(f"The ids of this graph begin with a type. Write `node` like {examples}.")


def _ends_of(graph: Graph, node: str, edges: Sequence[Edge]) -> list[tuple[str, str]]:
    """In a graph with two sides, an end with no type has that of its place, as in the graph's file."""
    ends = [end for edge in edges for end in edge[:2]]
    if graph.sides:
        ends = [end if graph.type_of(end) else f"{side}:{end}" for end, side in zip(ends, cycle(graph.sides))]
    ends = as_spelled_in(graph, ends)
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    for number, (source, target) in enumerate(pairs, 1):
        joins = f"Edge {number} joins {source!r} to {target!r}"
        if graph.sides and graph.type_of(source) == graph.type_of(target):
            raise InputError(f"{joins}, and every link of this graph joins the types {' and '.join(graph.sides)}.")
        if node not in (source, target):
            raise InputError(f"{joins}, and neither is {node!r}. Give only that node's edges.")
    return pairs


def _positions(graph: Graph, names: list[str]) -> Ints:
    if len(names) > FEW_IDS:
        return graph.ids.find_all(names).astype(np.int32)
    return np.array([-1 if (found := graph.ids.find(name)) is None else found for name in names], np.int32)


def _weights(graph: Graph, edges: Sequence[Edge], warnings: list[str]) -> Floats:
    given = sum(edge.weight is not None for edge in edges)
    if graph.weights is None and given:
        warnings.append("The graph has no weights, so those of the edges were ignored.")
    if graph.weights is not None and given < len(edges):
        warnings.append(f"The graph has weights. {len(edges) - given:,} of the edges had none, so each weighs 1.")
    weights = np.array([1 if edge.weight is None else edge.weight for edge in edges], np.float64)
    if (is_wild := ~(abs(weights) <= np.finfo(np.float32).max)).any():
        raise InputError(f"The weight of edge {is_wild.argmax() + 1} is not a finite number that float32 holds.")
    return weights


def _times(graph: Graph, edges: Sequence[Edge], warnings: list[str]) -> Floats:
    rows = np.flatnonzero([edge.time is not None for edge in edges])
    if graph.events is None:
        if len(rows):
            warnings.append("The graph has no times, so those of the edges were ignored.")
        return np.zeros(len(edges))
    if untimed := len(edges) - len(rows):
        warnings.append(f"The graph has times. {untimed:,} of the edges had none, so each counts as the latest.")

    times, options = np.full(len(edges), np.nan), ReadOptions(**options_of(graph))
    cells = pa.array([edge.time for edge in edges if edge.time is not None], pa.string())
    is_number = are_numbers(cells) if len(rows) else np.zeros(0, bool)
    for as_numbers in set(is_number.tolist()):
        is_alike = is_number == as_numbers
        table = Table(["time"], [pa.chunked_array([cells.filter(is_alike)])], rows[is_alike] + 1, line_noun="Edge")
        time_format = time_format_for(as_numbers, options, graph.origin) if graph.origin else None
        if not as_numbers and (seconds := read_iso(table.columns[0])) is not None:
            times[rows[is_alike]] = seconds
        else:
            times[rows[is_alike]] = read_edge_times(table, [0], time_format, options.decimal).seconds
    first, last = graph.events.times[[0, -1]]
    if (abs(times - np.clip(times, first, last)) > max(last - first, YEAR)).any():
        warnings.append(f"Some times are far from the graph's, which run from {iso_time(first)} to {iso_time(last)}.")
    return np.where(np.isnan(times), np.nanmax(times, initial=last), times)
