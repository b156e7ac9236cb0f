"""Build a graph from more edges than fit in memory. Its arrays equal those of `Graph.from_edges`, bit for bit."""

from dataclasses import replace

import numpy as np

from honestone.data.entries import DIRECTION_BITS, NODE_BITS, entry_keys, merge_repeats, sort_keys
from honestone.data.events import Events
from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.sorted_runs import SortedRuns
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.runtime.progress import Progress
from honestone.runtime.spool import Spool, roomy_zeros

RUN_ROWS = 1 << 21  # sorted at a time


def large_graph(
    ids: Names,
    sources: Ints,
    targets: Ints,
    directed: bool,
    weights: Floats | None,
    times: Floats | None,
    progress: Progress,
) -> Graph:
    """The arguments may be memory maps, and the graph's arrays are."""
    if times is None:
        return _merged(ids, _entry_runs(sources, targets, weights, directed, progress), directed, weights, progress)
    events = _events(sources, targets, times, weights, directed, progress)
    graph = large_graph(ids, events.sources, events.targets, directed, events.weights, None, progress)
    return replace(graph, events=events)


def _entry_runs(sources: Ints, targets: Ints, weights: Floats | None, directed: bool, progress: Progress) -> SortedRuns:
    runs = SortedRuns(key_columns=1)
    for rows in chunks(len(sources), RUN_ROWS):
        progress("sorting", rows.start / len(sources))
        keys, key_weights = entry_keys(sources[rows], targets[rows], _rows_of(weights, rows), directed)
        runs.add(keys, sort_keys(keys, key_weights))
    return runs


def _merged(ids: Names, runs: SortedRuns, directed: bool, edge_weights: Floats | None, progress: Progress) -> Graph:
    indptr = roomy_zeros(len(ids) + 1, np.int64)
    indices, directions, weights = Spool(np.int32), Spool(np.uint8), Spool(np.float64)
    # An entry's two directions must fall in one range.
    splitters = [(np.int64(key) >> DIRECTION_BITS << DIRECTION_BITS,) for (key,) in runs.splitters(2 * RUN_ROWS)]
    for number, (keys, *key_weights) in enumerate(runs.ranges(splitters)):
        progress("merging", number / (len(splitters) + 1))
        entries = merge_repeats(keys, sort_keys(keys, key_weights[0] if key_weights else None), directed)
        indices.append(entries.columns)
        if entries.directions is not None:
            directions.append(entries.directions)
        if entries.weights is not None:
            weights.append(entries.weights)
        rows = entries.places >> NODE_BITS
        indptr[rows[0] + 1 : rows[-1] + 2] += np.bincount(rows - rows[0])
    return Graph(
        ids,
        indptr=np.cumsum(indptr, out=indptr),
        indices=indices.array(),
        directions=directions.array() if directed else None,
        weights=None if edge_weights is None else weights.array(),
    )


def _events(
    sources: Ints, targets: Ints, times: Floats, weights: Floats | None, directed: bool, progress: Progress
) -> Events:
    runs = SortedRuns(key_columns=3)
    for rows in chunks(len(times), RUN_ROWS):
        progress("ordering by time", rows.start / len(times) / 2)
        run = Events.of(sources[rows], targets[rows], times[rows], _rows_of(weights, rows), directed)
        runs.add(run.times, run.sources, run.targets, run.weights)

    spools = [Spool(dtype) for dtype in (np.int32, np.int32, np.float64, np.float64)[: 3 if weights is None else 4]]
    splitters = runs.splitters(RUN_ROWS)
    for number, (times, sources, targets, *weighed) in enumerate(runs.ranges(splitters)):
        progress("ordering by time", (1 + number / (len(splitters) + 1)) / 2)
        events = Events.of(sources, targets, times, weighed[0] if weighed else None, directed)
        for spool, column in zip(spools, vars(events).values(), strict=False):
            spool.append(column)
    return Events(*(spool.array() for spool in spools))


def _rows_of(column: Floats | None, rows: slice) -> Floats | None:
    return None if column is None else column[rows]
