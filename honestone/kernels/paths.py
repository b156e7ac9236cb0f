"""Short paths between given pairs of nodes.

Assumes sorted rows. The paths of two steps from a source are spread into a scratch row per node, which each target
then reads. A hub's neighbours are sampled at even spacing and weighted up, so no pair costs more than a fixed
budget. The sample depends on the node alone, so a pair has the same counts in both orders.

These are serial, since API processes call them too. Workers run them on a pool of threads.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.rows import coming
from honestone.numerics.arrays import Flags, Floats, Ints

FIRST_STEPS = 256
TWO_STEP_BUDGET = 4096
SHARED_BUDGET = 1024
MOST_TOUCHED = TWO_STEP_BUDGET + FIRST_STEPS + 1
MARKS = 2**15  # touched nodes are marked by their last bits, so that most others never have their scratch read

# Columns of the output. Paths are weighted by one over the degree of each inner node.
COMMON, ADAMIC_ADAR, PATHS_2, PATHS_3, PATHS_4, LIKE_SOURCES_OWN, LIKE_TARGETS_OWN = range(7)
COLUMNS = 7
# Columns of the scratch: the source's neighbours; its two-step paths; and those weighted as a cosine is.
NEAR, TWO_STEP, ROOTED = range(3)


@serial
def spaced(indptr: Ints, node: int, most: int) -> tuple[range, float]:
    """At most `most` of a node's entries, and how many each stands for."""
    degree = indptr[node + 1] - indptr[node]
    entries = range(indptr[node], indptr[node + 1], max(1, -(-degree // most)))
    return entries, degree / max(len(entries), 1)


@serial
def ask_ahead(indptr: Ints, indices: Ints, nodes: Ints, position: int, scratch: Floats) -> None:
    """Prefetch for two-step walks from the next nodes, each a stage nearer to being read than the one after it."""
    prefetch(indptr, coming(nodes, position, 4))
    prefetch(indices, indptr[coming(nodes, position, 3)])
    for entry in spaced(indptr, coming(nodes, position, 2), FIRST_STEPS)[0]:
        prefetch(indptr, indices[entry])
    for entry in spaced(indptr, coming(nodes, position, 1), FIRST_STEPS)[0]:
        prefetch(indices, indptr[indices[entry]])
        prefetch(scratch, indices[entry] * scratch.shape[1])


@serial
def spread(indptr: Ints, indices: Ints, source: int, scratch: Floats, touched: Ints) -> int:
    """Returns how many rows of `scratch` are now listed in `touched`. Some are listed twice."""
    firsts, first_weight = spaced(indptr, source, FIRST_STEPS)
    count = 0
    for entry in firsts:
        for onward in spaced(indptr, indices[entry], TWO_STEP_BUDGET // len(firsts))[0]:
            prefetch(scratch, indices[onward] * scratch.shape[1])
    for entry in firsts:
        middle = indices[entry]
        scratch[middle, NEAR], touched[count] = first_weight, middle
        count += 1
        seconds, second_weight = spaced(indptr, middle, TWO_STEP_BUDGET // len(firsts))
        degree = indptr[middle + 1] - indptr[middle]
        plain, rooted = first_weight * second_weight / degree, first_weight * second_weight / np.sqrt(degree)
        for onward in seconds:
            end = indices[onward]
            if end != source:
                touched[count] = end
                count += scratch[end, TWO_STEP] == 0
                scratch[end, TWO_STEP] += plain
                scratch[end, ROOTED] += rooted
    return count


@serial
def _count_shared(indptr: Ints, indices: Ints, one: int, other: int, out: Floats) -> None:
    if (indptr[one + 1] - indptr[one], one) > (indptr[other + 1] - indptr[other], other):
        one, other = other, one
    entries, weight = spaced(indptr, one, SHARED_BUDGET)
    longer, at = indices[indptr[other] : indptr[other + 1]], 0
    for entry in entries:
        shared = indices[entry]
        if len(longer) > 8 * len(entries):
            at += np.searchsorted(longer[at:], shared)
        while at < len(longer) and longer[at] < shared:
            at += 1
        if at < len(longer) and longer[at] == shared:
            degree = indptr[shared + 1] - indptr[shared]
            out[COMMON] += weight
            out[ADAMIC_ADAR] += weight / np.log(max(degree, 2))
            out[PATHS_2] += weight / degree


@serial
def _meet(
    indptr: Ints, indices: Ints, inverse: Floats, target: int, scratch: Floats, marks: Flags, out: Floats
) -> None:
    """Walk two steps from the target, and read what the source has spread."""
    firsts, first_weight = spaced(indptr, target, FIRST_STEPS)
    three = four = like_sources = like_targets = 0.0
    for entry in firsts:
        middle = indices[entry]
        seconds, second_weight = spaced(indptr, middle, TWO_STEP_BUDGET // len(firsts))
        near = near_weighted = far = 0.0
        for onward in seconds:
            end = np.uint32(indices[np.uint64(onward)])
            if marks[end % MARKS] and end != target:
                near += scratch[end, NEAR]
                near_weighted += scratch[end, NEAR] * inverse[end]
                far += scratch[end, TWO_STEP] * inverse[end]
        three += (scratch[middle, TWO_STEP] + second_weight * near_weighted) * inverse[middle] / 2
        four += second_weight * far * inverse[middle]
        like_sources += scratch[middle, ROOTED]
        like_targets += second_weight * near * np.sqrt(inverse[middle])
    out[PATHS_3], out[PATHS_4] = first_weight * three, first_weight * four
    out[LIKE_SOURCES_OWN], out[LIKE_TARGETS_OWN] = first_weight * like_sources, first_weight * like_targets


@serial
def count_paths(indptr: Ints, indices: Ints, inverse: Floats, pairs: Ints, scratch: Floats) -> Floats:
    """A row for each pair. `inverse` is one over each degree. Quickest when pairs of one source come together.

    LIKE_SOURCES_OWN sums the cosines between the target's neighbourhood and those of the source's neighbours.
    """
    out, touched = np.zeros((len(pairs), COLUMNS), np.float32), np.empty(MOST_TOUCHED, np.int32)
    count, marks, targets = 0, np.zeros(MARKS, np.bool_), pairs[:, 1]
    for row in range(len(pairs)):
        source, target = pairs[row, 0], targets[row]
        ask_ahead(indptr, indices, targets, row, scratch)
        if row == 0 or source != pairs[row - 1, 0]:
            clear(scratch, touched[:count])
            marks[:] = False
            count = spread(indptr, indices, source, scratch, touched)
            for node in touched[:count]:
                marks[node % MARKS] = True
        _count_shared(indptr, indices, source, target, out[row])
        _meet(indptr, indices, inverse, target, scratch, marks, out[row])
        out[row, LIKE_SOURCES_OWN] *= np.sqrt(inverse[target])
        out[row, LIKE_TARGETS_OWN] *= np.sqrt(inverse[source])
    clear(scratch, touched[:count])
    return out


@serial
def clear(scratch: Floats, rows: Ints) -> None:
    for row in rows:
        scratch[row, NEAR] = scratch[row, TWO_STEP] = scratch[row, ROOTED] = 0
