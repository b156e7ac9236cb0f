"""Follow a sample of a graph's links into a later graph, by the digests of their ids."""

from typing import NamedTuple

import numpy as np

from honestone.data.digests import digests_of, positions_in
from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.data.profile import LinkSample
from honestone.numerics.arrays import Ints
from honestone.tasks.drift.samples import entries_between, sample


class Fate(NamedTuple):
    kept: float  # the share of the links that are still there
    reversed: float | None  # the share of the one-way links that now go only the other way


def sample_links(graph: Graph) -> LinkSample:
    entries = sample(len(graph.indices))
    ends = np.column_stack([graph.indptr.searchsorted(entries, side="right") - 1, graph.indices[entries]])
    return LinkSample(digests_of(graph.ids)[ends], None if graph.directions is None else graph.directions[entries])


def fate_of(links: LinkSample, graph: Graph) -> Fate:
    ends = _nodes_with(links.ends, graph)
    is_known = (ends >= 0).all(axis=1)
    entries = np.full(len(ends), -1)
    entries[is_known] = entries_between(graph, *ends[is_known].T)
    is_kept = entries >= 0
    if links.directions is None or graph.directions is None:
        return Fate(float(is_kept.mean()), None)
    both_ways = INWARD | OUTWARD
    is_one_way = links.directions != both_ways
    is_reversed = is_kept & (graph.directions[entries] == links.directions ^ both_ways)
    return Fate(float(is_kept.mean()), float(is_reversed[is_one_way].mean()) if is_one_way.any() else None)


def _nodes_with(digests: Ints, graph: Graph) -> Ints:
    """Or -1. The graph's digests are looked up among these few, which spares a hash table of every node."""
    distinct, position_of = np.unique(digests, return_inverse=True)
    positions = positions_in(distinct, digests_of(graph.ids))
    nodes, found = np.full(len(distinct), -1), np.flatnonzero(positions >= 0)
    nodes[positions[found]] = found
    return nodes[position_of]
