"""When each link was first made, and the stretch of time in which each node's new links came most unusually fast.

Assumes sorted rows, and events in order of time whose pairs are all edges. Windows are tried at sizes that grow by half
each time, so a node with d links takes d log d steps.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel, serial
from honestone.kernels.rows import L1_PREFETCH_DISTANCE, look_ahead
from honestone.numerics.arrays import Floats, Ints

MIN_BURST = 3  # links


@serial
def first_times(indptr: Ints, indices: Ints, sources: Ints, targets: Ints, times: Floats) -> Floats:
    """For each entry, the time of the first event between its two nodes, in either direction."""
    first = np.full(len(indices), np.inf)
    for nodes, others in ((sources, targets), (targets, sources)):
        for event in range(len(times)):
            prefetch(indptr, look_ahead(nodes, event, 2 * L1_PREFETCH_DISTANCE))
            row_ahead = indptr[look_ahead(nodes, event, L1_PREFETCH_DISTANCE)]
            prefetch(indices, row_ahead)
            prefetch(first, row_ahead)
            start, stop = indptr[nodes[event]], indptr[nodes[event] + 1]
            entry = start + np.searchsorted(indices[start:stop], others[event])
            first[entry] = min(first[entry], times[event])
    return first


@parallel
def sharpest_bursts(
    indptr: Ints, times: Floats, history: float, resolution: float, credit: Floats
) -> tuple[Floats, Floats, Floats]:
    """Each node's evidence of a burst, and the times of that burst's first and last link. `times` has one per entry.

    The evidence is the logarithm of how many times faster the links came than if they had been spread over `history`,
    times `credit[links]`, times the root of their share of the node's links. No window is shorter than `resolution`.
    """
    node_count = len(indptr) - 1
    evidence, firsts, lasts = np.zeros(node_count), np.full(node_count, np.nan), np.full(node_count, np.nan)
    for node in prange(node_count):
        if indptr[node + 1] - indptr[node] >= MIN_BURST:
            ordered = np.sort(times[indptr[node] : indptr[node + 1]])
            evidence[node], firsts[node], lasts[node] = sharpest_burst(ordered, history, resolution, credit)
    return evidence, firsts, lasts


@serial
def sharpest_burst(times: Floats, history: float, resolution: float, credit: Floats) -> tuple[float, float, float]:
    """For one node, whose `times` are sorted and at least `MIN_BURST`."""
    sharpest, size = (0.0, np.nan, np.nan), MIN_BURST
    while True:
        best = 0
        for start in range(len(times) - size + 1):
            if times[start + size - 1] - times[start] < times[best + size - 1] - times[best]:
                best = start
        first, last, share = times[best], times[best + size - 1], size / len(times)
        evidence = credit[size] * np.sqrt(share) * np.log(share * history / (last - first + resolution))
        if evidence > sharpest[0]:
            sharpest = (evidence, first, last)
        if size == len(times):
            return sharpest
        size = min(size + size // 2, len(times))
