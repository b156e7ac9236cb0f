"""A version's edges: the parent's, less the removed pairs, plus the new rows, less what is too old.

Only the pairs that a change touches are built again, each from all of the rows that it has in the end.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.data.events import Events
from honestone.data.graph import OUTWARD, Graph
from honestone.data.splicing import find_entries, find_events, merged_events, with_pairs_replaced
from honestone.numerics.arrays import Flags, Floats, Ints

MAX_SPLICED_SHARE = 0.125  # of the events. If more have changed, it is quicker to build all the edges anew


@dataclass(frozen=True)
class Rows:
    """Edges by their nodes' numbers, as a file lists them: with any repeats and self-loops."""

    sources: Ints
    targets: Ints
    weights: Floats | None = None
    times: Floats | None = None

    def __len__(self) -> int:
        return len(self.sources)

    def __getitem__(self, rows: Flags) -> Self:
        weights, times = (None if column is None else column[rows] for column in (self.weights, self.times))
        return type(self)(self.sources[rows], self.targets[rows], weights, times)


@dataclass(frozen=True)
class ChangedEdges:
    graph: Graph
    # These count events, or in a graph without times, distinct edges.
    removed: int
    expired: int


def has_edges(graph: Graph, pairs: Rows) -> Flags:
    """In a directed graph, the edge must lead from the source to the target."""
    entries, exists = find_entries(graph, pairs.sources, pairs.targets)
    if graph.directions is not None:
        exists[exists] = graph.directions[entries[exists]] & OUTWARD > 0
    return exists


def change_edges(graph: Graph, added: Rows, removed: Rows, since: float | None) -> ChangedEdges:
    """`removed` has only edges of the graph."""
    if graph.events is None:
        return _change_untimed(graph, added, removed)
    events, directed = graph.events, graph.directions is not None
    if len(removed):
        gone = _as_graph(graph, removed)
        events = events[_all_but(find_events(events, *_arcs(gone), graph.node_count), len(events))]
    removed_count = len(graph.events) - len(events)
    if len(added) and added.times is not None:
        events = merged_events(events, Events.of(added.sources, added.targets, added.times, added.weights, directed))
    cut = 0 if since is None else int(np.searchsorted(events.times, since))
    expired, events = events[:cut], events[cut:]

    if len(added) + len(removed) + len(expired) > MAX_SPLICED_SHARE * len(events):
        return ChangedEdges(graph.with_events(events), removed_count, len(expired))
    pairs = _touched_pairs(graph, added, removed, expired)
    of_pairs = events[find_events(events, pairs.rows, pairs.indices, graph.node_count)]
    changed = with_pairs_replaced(graph, pairs, _as_graph(graph, of_pairs))
    return ChangedEdges(replace(changed, events=events), removed_count, len(expired))


def _change_untimed(graph: Graph, added: Rows, removed: Rows) -> ChangedEdges:
    """An edge of the parent stands for all the rows that were merged into it."""
    pairs = _touched_pairs(graph, added, removed)
    old = Rows(pairs.rows, pairs.indices)
    if graph.directions is None:
        old = old[old.sources < old.targets]
    old = old[has_edges(graph, old)]
    kept = old[~has_edges(_as_graph(graph, removed), old)]

    rows = Rows(np.append(kept.sources, added.sources), np.append(kept.targets, added.targets))
    if graph.weights is not None and added.weights is not None:
        entries, _ = find_entries(graph, kept.sources, kept.targets)
        rows = replace(rows, weights=np.append(graph.weights[entries], added.weights))
    return ChangedEdges(with_pairs_replaced(graph, pairs, _as_graph(graph, rows)), len(old) - len(kept), 0)


def _as_graph(like: Graph, rows: Rows | Events) -> Graph:
    return Graph.from_edges(like.ids, rows.sources, rows.targets, like.directions is not None, rows.weights)


def _touched_pairs(graph: Graph, *changes: Rows | Events) -> Graph:
    """Without direction, since two opposite arcs share their entries."""
    sources = np.concatenate([rows.sources for rows in changes])
    return Graph.from_edges(graph.ids, sources, np.concatenate([rows.targets for rows in changes]))


def _arcs(graph: Graph) -> tuple[Ints, Ints]:
    """The sources and targets. An undirected edge leads both ways."""
    leads_out = slice(None) if graph.directions is None else graph.directions & OUTWARD > 0
    return graph.rows[leads_out], graph.indices[leads_out]


def _all_but(positions: Ints, length: int) -> Flags:
    flags = np.ones(length, bool)
    flags[positions] = False
    return flags
