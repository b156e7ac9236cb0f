"""Weighted counts of the paths of two, three and four steps between given pairs of nodes.

Assumes sorted rows. The search meets in the middle: two steps from the source are recorded in a scratch row per node,
and two steps from each of its targets read those rows. A hub's neighbours are sampled at even spacing and weighted up,
so no pair costs more than a fixed budget. The sample depends on the node alone, so a pair has the same counts in both
orders.

Indexing with unsigned integers spares numba's check for a negative index.

The kernels are serial, since API processes call them too. Workers run them on a pool of threads.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.rows import look_ahead
from honestone.numerics.arrays import Flags, Floats, Ints

FIRST_STEPS = 256  # the most neighbours of a source or a target that are followed
TWO_STEP_BUDGET = 4096  # the most second steps, over all of those neighbours
SHARED_BUDGET = 1024  # the most neighbours that are checked for being common to both ends
MAX_TOUCHED = TWO_STEP_BUDGET + FIRST_STEPS + 1  # the most scratch rows that one source writes to
SEARCH_RATIO = 8  # a row this many times longer than the other is searched by bisection, and not scanned

# A table of this size, indexed by a node's low bits, marks the nodes that the source touched. It stays in cache, and
# spares most reads of the scratch, which does not.
MARKS = 2**15

# The columns of the output.
COMMON = 0  # common neighbours
ADAMIC_ADAR = 1  # the same, each weighted by 1 / log(degree)
PATHS_2, PATHS_3, PATHS_4 = 2, 3, 4  # paths of that many steps, weighted by 1 / degree of each inner node
TARGET_LIKE_NEIGHBOURS = 5  # the summed cosines between the target's row and the row of each neighbour of the source
SOURCE_LIKE_NEIGHBOURS = 6  # the same with the ends swapped
COLUMNS = 7

# The columns of the scratch, which has a row per node.
ONE_STEP = 0  # for a sampled neighbour of the source, how many neighbours it stands for
TWO_STEP = 1  # two-step paths from the source, weighted by 1 / degree of the middle node
TWO_STEP_SQRT = 2  # the same, weighted by 1 / sqrt(degree), as in a cosine


@serial
def sample_entries(indptr: Ints, node: int, limit: int) -> tuple[range, float]:
    """At most `limit` evenly spaced entries of a node's row, and how many entries each one stands for."""
    start, stop = indptr[np.uint32(node)], indptr[np.uint32(node) + 1]
    degree = stop - start
    if degree <= limit:  # most rows are short, and the divisions below would cost more than reading them
        return range(start, stop, 1), 1.0
    # Rounded up. The `max` shows LLVM that `range` cannot raise, and only then are callers spared reference counting.
    stride = max(1, -(-degree // limit))
    entries = range(start, stop, stride)
    return entries, degree / len(entries)


@serial
def prefetch_walks(indptr: Ints, indices: Ints, nodes: Ints, position: int) -> None:
    """Prefetch what two-step walks from the next four of `nodes` will read.

    A walk makes four reads, and each needs the one before: the node's offset, its row, its neighbours' offsets, and
    their rows. So the first is prefetched four nodes early, the second three nodes early, and so on.
    """
    prefetch(indptr, look_ahead(nodes, position, 4))
    prefetch(indices, indptr[look_ahead(nodes, position, 3)])
    for entry in sample_entries(indptr, look_ahead(nodes, position, 2), FIRST_STEPS)[0]:
        prefetch(indptr, indices[entry])
    for entry in sample_entries(indptr, look_ahead(nodes, position, 1), FIRST_STEPS)[0]:
        neighbour = np.uint32(indices[np.uint64(entry)])
        prefetch(indices, indptr[neighbour])
        prefetch(indices, indptr[neighbour + 1] - 1)  # even a short row often straddles two cache lines


@serial
def record_two_steps(indptr: Ints, indices: Ints, source: int, scratch: Floats, touched: Ints) -> int:
    """Add the paths of one and two steps from `source` to `scratch`.

    Lists the rows that it wrote to in `touched`, some of them twice, and returns the length of that list.
    """
    first_steps, first_weight = sample_entries(indptr, source, FIRST_STEPS)
    count = 0
    for entry in first_steps:
        for onward in sample_entries(indptr, indices[entry], TWO_STEP_BUDGET // len(first_steps))[0]:
            prefetch(scratch, indices[onward] * scratch.shape[1])
    for entry in first_steps:
        middle = indices[entry]
        scratch[middle, ONE_STEP], touched[count] = first_weight, middle
        count += 1
        second_steps, second_weight = sample_entries(indptr, middle, TWO_STEP_BUDGET // len(first_steps))
        degree = indptr[middle + 1] - indptr[middle]
        by_degree = first_weight * second_weight / degree
        by_sqrt_degree = first_weight * second_weight / np.sqrt(degree)
        for onward in second_steps:
            end = np.uint32(indices[np.uint64(onward)])
            if end != source:
                # Always written, but kept only if the node is new. That avoids a branch.
                touched[count] = end
                count += scratch[end, TWO_STEP] == 0
                scratch[end, TWO_STEP] += by_degree
                scratch[end, TWO_STEP_SQRT] += by_sqrt_degree
    return count


@serial
def _count_common_neighbours(indptr: Ints, indices: Ints, smaller: int, larger: int, out: Floats) -> None:
    """Add to COMMON, ADAMIC_ADAR and PATHS_2 in `out`, by merging two sorted rows. The nodes may come in any order."""
    if (indptr[smaller + 1] - indptr[smaller], smaller) > (indptr[larger + 1] - indptr[larger], larger):
        smaller, larger = larger, smaller
    entries, weight = sample_entries(indptr, smaller, SHARED_BUDGET)
    larger_row, at = indices[indptr[larger] : indptr[larger + 1]], 0
    for entry in entries:
        shared = indices[entry]
        if len(larger_row) > SEARCH_RATIO * len(entries):
            at += np.searchsorted(larger_row[at:], shared)
        while at < len(larger_row) and larger_row[at] < shared:
            at += 1
        if at < len(larger_row) and larger_row[at] == shared:
            degree = indptr[shared + 1] - indptr[shared]
            out[COMMON] += weight
            out[ADAMIC_ADAR] += weight / np.log(max(degree, 2))
            out[PATHS_2] += weight / degree


@serial
def _meet_from_target(
    indptr: Ints, indices: Ints, inverse_degrees: Floats, target: int, scratch: Floats, marks: Flags, out: Floats
) -> None:
    """Fill the other columns of `out`: walk two steps from the target, and read the source's paths in `scratch`."""
    first_steps, first_weight = sample_entries(indptr, target, FIRST_STEPS)
    second_step_limit = TWO_STEP_BUDGET // max(len(first_steps), 1)
    paths_3 = paths_4 = target_likeness = source_likeness = 0.0
    for entry in first_steps:
        middle = np.uint32(indices[np.uint64(entry)])
        second_steps, second_weight = sample_entries(indptr, int(middle), second_step_limit)
        is_met = marks[middle % MARKS]  # whether the source's paths may reach this node or one of its neighbours
        one_step = one_step_weighted = two_step_weighted = 0.0
        for onward in second_steps:
            end = np.uint32(indices[np.uint64(onward)])
            if marks[end % MARKS] & (end != target):
                is_met = True
                one_step += scratch[end, ONE_STEP]
                one_step_weighted += scratch[end, ONE_STEP] * inverse_degrees[end]
                two_step_weighted += scratch[end, TWO_STEP] * inverse_degrees[end]
        if not is_met:  # spares two reads that would miss the cache
            continue
        # A path of three steps is met twice, once at each of its inner nodes.
        paths_3 += (scratch[middle, TWO_STEP] + second_weight * one_step_weighted) * inverse_degrees[middle] / 2
        paths_4 += second_weight * two_step_weighted * inverse_degrees[middle]
        target_likeness += scratch[middle, TWO_STEP_SQRT]
        source_likeness += second_weight * one_step * np.sqrt(inverse_degrees[middle])
    out[PATHS_3], out[PATHS_4] = first_weight * paths_3, first_weight * paths_4
    out[TARGET_LIKE_NEIGHBOURS] = first_weight * target_likeness
    out[SOURCE_LIKE_NEIGHBOURS] = first_weight * source_likeness


@serial
def count_paths(indptr: Ints, indices: Ints, inverse_degrees: Floats, pairs: Ints, scratch: Floats) -> Floats:
    """A row of counts for each (source, target) pair. It is quickest when the pairs of one source come together.

    `scratch` is a row of zeros for each node.
    """
    out, touched = np.zeros((len(pairs), COLUMNS), np.float32), np.empty(MAX_TOUCHED, np.int32)
    count, marks, targets = 0, np.zeros(MARKS, np.bool_), pairs[:, 1]
    for row in range(len(pairs)):
        source, target = pairs[row, 0], targets[row]
        prefetch_walks(indptr, indices, targets, row)
        if row == 0 or source != pairs[row - 1, 0]:
            clear_scratch(scratch, touched[:count])
            marks[:] = False
            count = record_two_steps(indptr, indices, source, scratch, touched)
            for node in touched[:count]:
                marks[node % MARKS] = True
        _count_common_neighbours(indptr, indices, source, target, out[row])
        _meet_from_target(indptr, indices, inverse_degrees, target, scratch, marks, out[row])
        out[row, TARGET_LIKE_NEIGHBOURS] *= np.sqrt(inverse_degrees[target])
        out[row, SOURCE_LIKE_NEIGHBOURS] *= np.sqrt(inverse_degrees[source])
    clear_scratch(scratch, touched[:count])
    return out


@serial
def clear_scratch(scratch: Floats, rows: Ints) -> None:
    for node in rows:
        row = np.uint32(node)
        scratch[row, ONE_STEP] = scratch[row, TWO_STEP] = scratch[row, TWO_STEP_SQRT] = 0
