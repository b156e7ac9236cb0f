"""Make a graph from another by changing a few pairs or nodes.

The large arrays are sorted already. So each change is placed by a binary search, and the arrays are copied and never
sorted again. The outcome is what `Graph.from_edges` and `Events.of` would give.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.events import Events, pair_keys
from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.numerics.arrays import Array, Flags, Ints


def renumbered(graph: Graph, ids: Names, new_number: Ints) -> Graph:
    """The same edges, and nothing else, among the nodes `ids`.

    `new_number` has an item for each old node, and keeps their order. It is -1 for a node that goes, which has no edge.
    """
    if len(ids) == graph.node_count:
        return Graph(graph.ids, graph.indptr, graph.indices, graph.directions, graph.weights, events=graph.events)
    stays = new_number >= 0
    indptr = np.zeros(len(ids) + 1, np.int64)
    indptr[new_number[stays] + 1] = graph.degrees[stays]
    events = graph.events
    if events is not None:
        events = replace(events, sources=new_number[events.sources], targets=new_number[events.targets])
    return Graph(ids, indptr.cumsum(), new_number[graph.indices], graph.directions, graph.weights, events=events)


def find_entries(graph: Graph, rows: Ints, columns: Ints) -> tuple[Ints, Flags]:
    """Where each entry is in `indices`, or would be inserted; and whether it is there."""
    ends = graph.indptr[rows + 1]
    entries = _bisect_each(graph.indptr[rows], ends, lambda at, searches: graph.indices[at] < columns[searches])
    exists = entries < ends
    exists[exists] = graph.indices[entries[exists]] == columns[exists]
    return entries, exists


def with_pairs_replaced(graph: Graph, pairs: Graph, patch: Graph) -> Graph:
    """Take out the edges that `pairs` has too, and put in those of `patch`, which are all among `pairs`."""
    pair_rows, patch_rows = pairs.rows, patch.rows
    entries, exists = find_entries(graph, pair_rows, pairs.indices)
    stale = entries[exists]
    places = entries[np.searchsorted(pair_keys(pair_rows, pairs.indices), pair_keys(patch_rows, patch.indices))]
    places -= np.searchsorted(stale, places)

    def spliced(old: Array, new: Array) -> Array:
        return np.insert(np.delete(old, stale) if len(stale) else old, places, new)

    directions, weights = graph.directions, graph.weights
    return replace(
        graph,
        indptr=graph.indptr + patch.indptr - np.append(0, exists.cumsum())[pairs.indptr],
        indices=spliced(graph.indices, patch.indices),
        directions=None if directions is None or patch.directions is None else spliced(directions, patch.directions),
        weights=None if weights is None or patch.weights is None else spliced(weights, patch.weights),
    )


def find_events(events: Events, sources: Ints, targets: Ints, node_count: int) -> Ints:
    """The positions of all the events from one of `sources` to its item of `targets`."""
    is_source, is_target = np.zeros((2, node_count), bool)
    is_source[sources] = is_target[targets] = True
    rows = np.flatnonzero(is_source[events.sources])  # two cheap sieves leave few rows to look up
    rows = rows[is_target[events.targets[rows]]]
    keys = pair_keys(events.sources[rows], events.targets[rows])
    is_wanted = pc.is_in(pa.array(keys), pa.array(pair_keys(sources, targets)))
    return rows.compress(is_wanted.to_numpy(zero_copy_only=False))


def merged_events(old: Events, new: Events) -> Events:
    new_pairs = pair_keys(new.sources, new.targets)

    def comes_first(at: Ints, searches: Ints) -> Flags:
        """Among events at the same time."""
        old_pair, new_pair = pair_keys(old.sources[at], old.targets[at]), new_pairs[searches]
        if old.weights is None or new.weights is None:
            return old_pair < new_pair
        return np.where(old_pair == new_pair, old.weights[at] < new.weights[searches], old_pair < new_pair)

    first_tied, past_tied = np.searchsorted(old.times, new.times), np.searchsorted(old.times, new.times, "right")
    places = _bisect_each(first_tied, past_tied, comes_first)
    return Events(
        np.insert(old.sources, places, new.sources),
        np.insert(old.targets, places, new.targets),
        np.insert(old.times, places, new.times),
        None if old.weights is None or new.weights is None else np.insert(old.weights, places, new.weights),
    )


def _bisect_each(low: Ints, high: Ints, is_less: Callable[[Ints, Ints], Flags]) -> Ints:
    """Many binary searches at once. `is_less(at, searches)` says if the items `at` sort before what those seek."""
    low, high = low.copy(), high.copy()
    searches = np.flatnonzero(low < high)
    while len(searches):
        middle = (low[searches] + high[searches]) // 2
        goes_up = is_less(middle, searches)
        low[searches[goes_up]] = middle[goes_up] + 1
        high[searches[~goes_up]] = middle[~goes_up]
        searches = searches[low[searches] < high[searches]]
    return low
