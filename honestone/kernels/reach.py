"""The unlinked nodes that most short paths from a node lead to. Sampled and bounded as `paths.py` is."""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.paths import MOST_TOUCHED, ROOTED, TWO_STEP, ask_ahead, clear, spaced, spread
from honestone.numerics.arrays import Floats, Ints

ONWARD_STEPS = 48  # a third step is taken from this many of the best two-step nodes, to this many neighbours each


@serial
def _best(nodes: Ints, scratch: Floats, column: int, excluded: Ints, out: Ints) -> int:
    """Put the highest-scoring of `nodes` that are not in the sorted `excluded` into `out`, and count them."""
    count = 0
    for node in nodes:
        score = scratch[node, column]
        if score == 0 or len(out) == 0 or (count == len(out) and score <= scratch[out[-1], column]):
            continue
        at = np.searchsorted(excluded, node)
        if at < len(excluded) and excluded[at] == node:
            continue
        count = min(count + 1, len(out))
        place = count - 1
        while place and scratch[out[place - 1], column] < score:
            out[place] = out[place - 1]
            place -= 1
        out[place] = node
    return count


@serial
def reach(indptr: Ints, indices: Ints, sources: Ints, two_step: int, three_step: int, scratch: Floats) -> Ints:
    """For each source, the unlinked nodes with the most paths of two steps, then of three; -1 where there is none."""
    out = np.full((len(sources), two_step + three_step), -1, np.int32)
    touched, beyond = np.empty(MOST_TOUCHED, np.int32), np.empty(ONWARD_STEPS**2 + 1, np.int32)
    middles = np.empty(ONWARD_STEPS, np.int32)
    for row, source in enumerate(sources):
        ask_ahead(indptr, indices, sources, row, scratch)
        own = indices[indptr[source] : indptr[source + 1]]
        reached = touched[: spread(indptr, indices, source, scratch, touched)]
        _best(reached, scratch, TWO_STEP, own, out[row, :two_step])
        for node in reached:
            scratch[node, ROOTED] = 0  # reused below for paths of three steps

        count, chosen = 0, middles[: _best(reached, scratch, TWO_STEP, own[:0], middles)]
        for middle in chosen:
            prefetch(indices, indptr[middle])
        for middle in chosen:
            for entry in spaced(indptr, middle, ONWARD_STEPS)[0]:
                prefetch(scratch, indices[entry] * scratch.shape[1])
        for middle in chosen:
            entries, _ = spaced(indptr, middle, ONWARD_STEPS)
            for entry in entries:
                end = indices[entry]
                if end != source:
                    beyond[count] = end
                    count += scratch[end, ROOTED] == 0
                    scratch[end, ROOTED] += scratch[middle, TWO_STEP] / len(entries)
        _best(beyond[:count], scratch, ROOTED, own, out[row, two_step:])
        clear(scratch, reached)
        clear(scratch, beyond[:count])
    return out
