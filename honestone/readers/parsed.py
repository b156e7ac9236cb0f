"""The two stages of reading: `Parsed` holds edges as pairs of ids, and `Loaded` holds the finished graph."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.attributes import kinds_of
from honestone.data.graph import Graph
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.options import GraphOptions
from honestone.readers.report import ChangeReport, ReadAs, ReadReport
from honestone.readers.tables.edge_times import EdgeTimes

PREVIEW_EDGES = 10
COLUMN_OPTIONS = ("source_column", "target_column", "weight_column", "time_column")


def no_ids() -> pa.ChunkedArray:
    return pa.chunked_array([], pa.string())


def numbered(numbers: Ints) -> pa.ChunkedArray:
    """Numbers as ids, which are always text."""
    return pa.chunked_array([numbers]).cast(pa.string())


def typed(ids: pa.ChunkedArray, node_type: str | None) -> pa.ChunkedArray:
    """Ids with their type as a prefix: `42` becomes `user:42`."""
    return pc.utf8_replace_slice(ids, 0, 0, f"{node_type}:") if node_type else ids


def iso_time(seconds: float) -> str:
    return (datetime(1970, 1, 1) + timedelta(seconds=float(seconds))).isoformat() + "Z"


def recorded_options(options: GraphOptions, read_as: ReadAs) -> dict[str, Any]:
    """For a graph's `Origin`: the options that were given, with the columns as they turned out to be called."""
    columns = {name: label for name in COLUMN_OPTIONS if (label := getattr(read_as, name))}
    return options.model_dump(exclude_defaults=True) | columns


@dataclass(frozen=True)
class Parsed:
    """Edges as the file lists them, with any repeats and self-loops."""

    sources: pa.ChunkedArray
    targets: pa.ChunkedArray
    read_as: ReadAs
    warnings: list[str] = field(default_factory=list)
    nodes: pa.ChunkedArray = field(default_factory=no_ids)  # listed by the file, with or without edges
    target_nodes: pa.ChunkedArray = field(default_factory=no_ids)  # a matrix's columns; `nodes` are then its rows
    weights: Floats | None = None
    times: Floats | None = None  # seconds since the epoch
    sides: list[str] = field(default_factory=list)  # the types of the sources and targets, unless the user gives them
    marked_directed: bool = False  # whether the file says that it is directed

    def with_times(self, times: EdgeTimes) -> Self:
        warnings = [*self.warnings, *times.warnings]
        return replace(self, times=times.seconds, read_as=self.read_as | times.read_as, warnings=warnings)


@dataclass(frozen=True)
class Loaded:
    graph: Graph
    report: ReadReport
    first_edges: list[tuple[str, str]]  # for a preview, in the file's order

    @classmethod
    def of(
        cls,
        graph: Graph,
        first_edges: Ints,
        read_as: ReadAs,
        warnings: list[str],
        self_loops_dropped: int = 0,
        duplicates_merged: int = 0,
        changes: ChangeReport | None = None,
    ) -> Self:
        """`first_edges` has a row of two node numbers for each edge."""
        events = graph.events
        report = ReadReport(
            nodes=graph.node_count,
            edges=graph.edge_count,
            directed=graph.directions is not None,
            weighted=graph.weights is not None,
            timed=events is not None,
            events=len(events) if events else None,
            first_time=iso_time(events.times[0]) if events else None,
            last_time=iso_time(events.times[-1]) if events else None,
            node_types=[SESSION, *graph.log.attributes] if graph.log else graph.sides,
            sessions=len(graph.log.ids) if graph.log else None,
            features=len(graph.features.names) if graph.features else 0,
            labelled_nodes=len(graph.labels.nodes) if graph.labels else 0,
            attributes=kinds_of(graph.attributes),
            read_as=read_as,
            warnings=warnings,
            self_loops_dropped=self_loops_dropped,
            duplicates_merged=duplicates_merged,
            changes=changes,
        )
        return cls(graph, report, [(graph.ids[source], graph.ids[target]) for source, target in first_edges])
