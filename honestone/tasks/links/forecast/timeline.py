"""A graph's events, sorted once so that the state of every pair at any cut is quick to find."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.data.events import Events, pair_keys
from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Ints


@dataclass(frozen=True)
class Timeline:
    graph: Graph
    events: Events
    pair_of: Ints  # for each event, the number of its unordered pair
    is_first: Flags  # whether the pair had not met before
    next_event: Ints  # the pair's next event; past the end if there is none
    # Each node's events, most recent first. Event e is listed as 2e under its source, and as 2e + 1 under its target.
    by_node: Ints

    @classmethod
    def of(cls, graph: Graph, events: Events) -> Self:
        count = len(events)
        keys = pair_keys(np.minimum(events.sources, events.targets), np.maximum(events.sources, events.targets))
        by_pair = _sorter(keys)
        keys = keys[by_pair]
        starts_pair = np.append(True, keys[1:] != keys[:-1])
        pair_of, is_first, next_event = np.empty(count, np.int32), np.empty(count, bool), np.empty(count, np.int32)
        pair_of[by_pair] = np.cumsum(starts_pair, dtype=np.int32) - 1
        is_first[by_pair] = starts_pair
        next_event[by_pair] = np.append(np.where(starts_pair[1:], count, by_pair[1:]), count)

        # Turning a matrix's columns into rows is a counting sort, several times quicker than `argsort`.
        ends = np.column_stack([events.sources, events.targets]).ravel()[::-1]
        incidence = sp.csc_array((np.ones(len(ends), bool), ends, np.arange(len(ends) + 1, dtype=np.int32)))
        return cls(graph, events, pair_of, is_first, next_event, len(ends) - 1 - incidence.tocsr().indices)


def _sorter(keys: Ints) -> Ints:
    """A stable `argsort`, from two of NumPy's vectorised sorts, which together are quicker than its stable one."""
    order = np.argsort(keys)
    sorted_keys = keys[order]
    group = np.cumsum(np.append(False, sorted_keys[1:] != sorted_keys[:-1]))
    return np.sort(group << 32 | order).astype(np.int32)
