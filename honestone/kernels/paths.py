"""Weighted counts of the paths of two, three and four steps between given pairs of nodes.

Assumes sorted rows. The search meets in the middle: two steps from the source are listed as in `two_steps.py`, and two
steps from each of its targets look that list up. Both ends sample hubs alike, so no pair costs more than a fixed
budget, and a pair has the same counts in both orders.

The kernels are serial, since API processes call them too. Workers run them on a pool of threads.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import last_at_most
from honestone.kernels.two_steps import (
    FIRST_STEPS,
    MAX_REACHED,
    ONE_STEP,
    TWO_STEP,
    TWO_STEP_BUDGET,
    TWO_STEP_SQRT,
    Reached,
    clear,
    degree_of,
    empty_list,
    prefetch_walks,
    record_two_steps,
    sample_row,
)
from honestone.numerics.arrays import Floats, Ints

SHARED_BUDGET = 1024  # the most neighbours that are checked for being common to both ends

# The columns of the output.
COMMON = 0  # common neighbours
ADAMIC_ADAR = 1  # the same, each weighted by 1 / log(degree)
PATHS_2, PATHS_3, PATHS_4 = 2, 3, 4  # paths of that many steps, weighted by 1 / degree of each inner node
TARGET_LIKE_NEIGHBOURS = 5  # the summed cosines between the target's row and the row of each neighbour of the source
SOURCE_LIKE_NEIGHBOURS = 6  # the same with the ends swapped
COLUMNS = 7

# A table of this size, indexed by a node's low bits, marks the nodes that the source reached. It stays in cache, and
# spares most reads of `places`, which does not.
MARKS = 2**15


class _Search(NamedTuple):
    # Of the source's list.
    marks: Ints
    inverse_degrees: Floats
    # The target's second steps that end on a mark, each as `end * FIRST_STEPS + first step`.
    meetings: Ints
    # For each of the target's first steps, the weight of one of its second steps.
    by_degree: Floats
    by_sqrt_degree: Floats


@serial
def count_paths(indptr: Ints, indices: Ints, pairs: Ints, places: Ints) -> Floats:
    """A row of counts for each (source, target) pair. It is quickest when the pairs of one source come together.

    `places` has a zero for each node, and is left so.
    """
    out, reached = np.zeros((len(pairs), COLUMNS), np.float32), empty_list(places)
    search = _Search(
        np.zeros(MARKS, np.uint8),
        np.zeros(MAX_REACHED, np.float32),
        np.empty(TWO_STEP_BUDGET + 1, np.uint64),
        np.empty(FIRST_STEPS, np.float64),
        np.empty(FIRST_STEPS, np.float64),
    )
    walkers, row, source, count = _in_walking_order(pairs), 0, -1, 0
    for position, walker in enumerate(walkers):
        prefetch_walks(indptr, indices, walkers, position)
        if source != pairs[row, 0]:
            source = walker
            count = _change_source(indptr, indices, source, reached, count, search)
        else:
            _meet_from_target(indptr, indices, source, walker, reached, search, out, row)
            row += 1
    clear(reached, count)
    return out


@serial
def _in_walking_order(pairs: Ints) -> Ints:
    """The targets, and before each run of them its source."""
    walkers, count = np.empty(2 * len(pairs), np.int32), 0
    for row in range(len(pairs)):
        walkers[count] = pairs[row, 0]
        count += row == 0 or pairs[row, 0] != pairs[row - 1, 0]
        walkers[count] = pairs[row, 1]
        count += 1
    return walkers[:count]


@serial_borrowing
def _change_source(indptr: Ints, indices: Ints, source: int, reached: Reached, old_count: int, search: _Search) -> int:
    """Returns the length of the new source's list."""
    for place in range(1, old_count):
        search.marks[np.uint32(reached.nodes[place]) % MARKS] = 0
    clear(reached, old_count)
    count = record_two_steps(indptr, indices, source, reached)
    for place in range(1, count):
        search.marks[np.uint32(reached.nodes[place]) % MARKS] = 1
        search.inverse_degrees[place] = np.float32(1) / np.float32(degree_of(indptr, reached.nodes[place]))
    return count


@serial_borrowing
def _meet_from_target(
    indptr: Ints, indices: Ints, source: int, target: int, reached: Reached, search: _Search, out: Floats, row: int
) -> None:
    """Fill a row of `out`: walk two steps from the target, and look up the source's paths to each node met."""
    places, _, weights = reached
    marks, inverse_degrees, meetings, by_degree, by_sqrt_degree = search
    sees_all_common = max(degree_of(indptr, source), degree_of(indptr, target)) <= FIRST_STEPS
    if not sees_all_common:
        _search_common_neighbours(indptr, indices, source, target, out, row)

    prefetch(places, target)
    first, count = sample_row(indptr, target, FIRST_STEPS), 0
    second_step_limit = TWO_STEP_BUDGET // max(first.length, 1)
    paths_3 = paths_4 = target_likeness = source_likeness = 0.0
    for step in range(first.length):
        middle = np.uint32(indices[np.uint64(first.start + step * first.stride)])
        entry, stop, stride, _, second_weight = sample_row(indptr, int(middle), second_step_limit)
        inverse_degree = np.float32(1) / np.float32(stop - entry)
        by_degree[step], by_sqrt_degree[step] = second_weight * inverse_degree, second_weight * np.sqrt(inverse_degree)
        if marks[middle % MARKS]:
            paths_3 += weights[places[middle], TWO_STEP] * inverse_degree
            target_likeness += weights[places[middle], TWO_STEP_SQRT]
            if sees_all_common and weights[places[middle], ONE_STEP]:
                _add_common_neighbour(stop - entry, 1.0, out, row)
        while entry < stop:
            end = np.uint32(indices[np.uint64(entry)])
            meetings[np.uint64(count)] = end * FIRST_STEPS + step
            count += marks[end % MARKS]  # keeps it or not, without a branch
            entry += stride

    target_place, places[target] = places[target], 0  # a walk may not return to the target
    for position in range(count):
        place = places[meetings[position] // np.uint64(FIRST_STEPS)]
        middle_step = meetings[position] % np.uint64(FIRST_STEPS)
        onward = by_degree[middle_step] * inverse_degrees[place]
        paths_3 += weights[place, ONE_STEP] * onward
        paths_4 += weights[place, TWO_STEP] * onward
        source_likeness += weights[place, ONE_STEP] * by_sqrt_degree[middle_step]
    places[target] = target_place

    out[row, PATHS_3] = first.weight * paths_3 / 2  # each was met twice, once at each of its inner nodes
    out[row, PATHS_4] = first.weight * paths_4
    out[row, TARGET_LIKE_NEIGHBOURS] = first.weight * target_likeness / np.sqrt(max(degree_of(indptr, target), 1))
    out[row, SOURCE_LIKE_NEIGHBOURS] = first.weight * source_likeness / np.sqrt(max(degree_of(indptr, source), 1))


@serial_borrowing
def _search_common_neighbours(indptr: Ints, indices: Ints, smaller: int, larger: int, out: Floats, row: int) -> None:
    """Look for the shorter row's nodes in the longer one. The two nodes may come in either order."""
    if (degree_of(indptr, smaller), smaller) > (degree_of(indptr, larger), larger):
        smaller, larger = larger, smaller
    entry, stop, stride, _, weight = sample_row(indptr, smaller, SHARED_BUDGET)
    while entry < stop:
        shared = indices[np.uint64(entry)]
        if indices[np.uint64(last_at_most(indices, indptr[larger], indptr[larger + 1], shared))] == shared:
            _add_common_neighbour(degree_of(indptr, shared), weight, out, row)
        entry += stride


@serial_borrowing
def _add_common_neighbour(degree: int, weight: float, out: Floats, row: int) -> None:
    out[row, COMMON] += weight
    out[row, ADAMIC_ADAR] += weight / np.log(max(degree, 2))
    out[row, PATHS_2] += weight / degree
