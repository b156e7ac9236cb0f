"""Candidates for new links: the unlinked nodes that the most short paths from a node lead to.

Assumes sorted rows. The first two steps are sampled as in `paths.py`, and the third starts only from the best of
their ends, so each source costs a fixed budget however large the hubs.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.paths import (
    MAX_TOUCHED,
    TWO_STEP,
    TWO_STEP_SQRT,
    clear_scratch,
    prefetch_walks,
    record_two_steps,
    sample_entries,
)
from honestone.numerics.arrays import Floats, Ints

ONWARD_STEPS = 48  # a third step is taken from this many of the best two-step nodes, to this many neighbours each
THREE_STEP = TWO_STEP_SQRT  # a column of the scratch that is not needed here, reused for paths of three steps


@serial
def _select_best(nodes: Ints, scratch: Floats, column: int, excluded: Ints, out: Ints) -> int:
    """Fill `out` with those of `nodes` that score highest in a column of `scratch`, best first. Returns how many.

    Nodes that score 0, or are in the sorted array `excluded`, are left out.
    """
    if len(out) == 0:
        return 0
    scores = np.zeros(len(out), scratch.dtype)  # of `out`; the last is the score to beat
    count = 0
    for node in nodes:
        score = scratch[np.uint32(node), column]
        if score <= scores[-1]:
            continue
        at = np.searchsorted(excluded, node)
        if at < len(excluded) and excluded[at] == node:
            continue
        count = min(count + 1, len(out))
        place = np.uint32(count - 1)
        while place and scores[np.uint32(place - 1)] < score:
            above = np.uint32(place - 1)
            out[place], scores[place] = out[above], scores[above]
            place = above
        out[place], scores[place] = node, score
    return count


@serial
def reach(
    indptr: Ints, indices: Ints, sources: Ints, two_step_count: int, three_step_count: int, scratch: Floats
) -> Ints:
    """A row of unlinked nodes for each source: the best by paths of two steps, then the best by paths of three.

    Each part is padded with -1. `scratch` is a row of zeros for each node, as in `paths.count_paths`.
    """
    out = np.full((len(sources), two_step_count + three_step_count), -1, np.int32)
    touched, three_step_ends = np.empty(MAX_TOUCHED, np.int32), np.empty(ONWARD_STEPS**2 + 1, np.int32)
    middles = np.empty(ONWARD_STEPS, np.int32)
    for row, source in enumerate(sources):
        prefetch_walks(indptr, indices, sources, row)
        neighbours = indices[indptr[source] : indptr[source + 1]]
        reached = touched[: record_two_steps(indptr, indices, source, scratch, touched)]
        _select_best(reached, scratch, TWO_STEP, neighbours, out[row, :two_step_count])
        for node in reached:
            scratch[np.uint32(node), THREE_STEP] = 0
            prefetch(indptr, node)

        # A path of three steps may pass through a neighbour of the source, so nothing is excluded here.
        chosen = middles[: _select_best(reached, scratch, TWO_STEP, neighbours[:0], middles)]
        count = 0
        for middle in chosen:
            prefetch(indices, indptr[middle])
            prefetch(indices, indptr[middle + 1] - 1)
        for middle in chosen:
            for entry in sample_entries(indptr, middle, ONWARD_STEPS)[0]:
                prefetch(scratch, indices[np.uint64(entry)] * scratch.shape[1])
        for middle in chosen:
            entries, _ = sample_entries(indptr, middle, ONWARD_STEPS)
            share = scratch[middle, TWO_STEP] / max(len(entries), 1)
            for entry in entries:
                end = np.uint32(indices[np.uint64(entry)])
                if end != source:
                    three_step_ends[count] = end
                    count += scratch[end, THREE_STEP] == 0
                    scratch[end, THREE_STEP] += share
        _select_best(three_step_ends[:count], scratch, THREE_STEP, neighbours, out[row, two_step_count:])
        clear_scratch(scratch, reached)
        clear_scratch(scratch, three_step_ends[:count])
    return out
