"""Candidates for new links: the unlinked nodes that the most short paths from a node lead to.

Assumes sorted rows. The first two steps are sampled as in `two_steps.py`, and the third starts only from the best of
their ends, so each source costs a fixed budget however large the hubs.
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
    ONWARD_STEPS,
    THREE_STEP,
    TWO_STEP,
    TWO_STEP_SQRT,
    Reached,
    clear,
    degree_of,
    empty_list,
    list_node,
    prefetch_row,
    prefetch_walks,
    record_two_steps,
    sample_row,
)
from honestone.numerics.arrays import Floats, Ints

# What the search learns about a candidate at no further cost.
CLUES = ("two_step_paths", "two_step_likeness", "three_step_paths", "source_degree", "target_degree")
TAKEN = -1  # in the column ONE_STEP, which is otherwise 0 for a candidate


class _Best(NamedTuple):
    nodes: Ints
    scores: Floats


@serial
def reach(
    indptr: Ints, indices: Ints, sources: Ints, two_step_count: int, three_step_count: int, hubs: Ints, places: Ints
) -> tuple[Ints, Floats]:
    """A row of candidates for each source, and a matrix of that shape for each of `CLUES`.

    A row holds the best nodes by paths of two steps, the best by paths of three, and the source's row of `hubs`.
    It has -1 for none, and in place of a repeat, the source or one of its neighbours.

    `places` has a zero for each node, and is left so.
    """
    nearby_count, reached = two_step_count + three_step_count, empty_list(places)
    candidates = np.full((len(sources), nearby_count + hubs.shape[1]), -1, np.int32)
    clues = np.zeros((len(CLUES), len(sources), candidates.shape[1]), np.float32)
    most = max(two_step_count, three_step_count, ONWARD_STEPS)
    best = _Best(np.empty(most, np.int32), np.empty(most, np.float32))
    in_order, third_ends = np.arange(MAX_REACHED), np.empty(ONWARD_STEPS**2 + 1, np.int64)

    for row, source in enumerate(sources):
        prefetch_walks(indptr, indices, sources, row)
        chosen, neighbours = candidates[row], indices[indptr[source] : indptr[source + 1]]
        count = record_two_steps(indptr, indices, source, reached)
        for rank in range(_select_best(reached, in_order[:count], TWO_STEP, neighbours, two_step_count, best)):
            chosen[rank] = best.nodes[rank]

        # A path of three steps may pass through a neighbour of the source, so none is left out here.
        middles = _select_best(reached, in_order[:count], TWO_STEP, neighbours[:0], ONWARD_STEPS, best)
        count, ends = _record_third_steps(indptr, indices, source, best, middles, reached, count, third_ends)
        for rank in range(_select_best(reached, third_ends[:ends], THREE_STEP, neighbours, three_step_count, best)):
            chosen[two_step_count + rank] = best.nodes[rank]
            prefetch(indptr, best.nodes[rank])

        for rank, hub in enumerate(hubs[row]):
            if hub != source and not _is_among(neighbours, hub):
                chosen[nearby_count + rank] = hub
        _note_clues(indptr, source, reached, chosen, clues, row)
        clear(reached, count)
    return candidates, clues


@serial_borrowing
def _select_best(reached: Reached, places: Ints, column: int, excluded: Ints, wanted: int, best: _Best) -> int:
    """Fill `best` with the nodes at those places that have the most weight in a column, best first. Returns how many.

    Nodes with no weight are left out, and so is `excluded`: the source's row, or none. A tie goes to the earlier place.
    """
    nodes, scores = best
    found, to_beat = 0, np.float32(0 if wanted else np.inf)
    for place in places:
        score = reached.weights[np.uint64(place), column]
        if score <= to_beat or (len(excluded) and reached.weights[np.uint64(place), ONE_STEP]):
            continue
        node = reached.nodes[np.uint64(place)]
        if len(excluded) > FIRST_STEPS and _is_among(excluded, node):  # only a sample of them has ONE_STEP
            continue
        found = min(found + 1, wanted)
        rank = np.uint32(found - 1)
        while rank and scores[np.uint32(rank - 1)] < score:
            above = np.uint32(rank - 1)
            nodes[rank], scores[rank] = nodes[above], scores[above]
            rank = above
        nodes[rank], scores[rank] = node, score
        if found == wanted:
            to_beat = scores[np.uint32(found - 1)]
    return found


@serial_borrowing
def _record_third_steps(
    indptr: Ints,
    indices: Ints,
    source: int,
    middles: _Best,
    middle_count: int,
    reached: Reached,
    count: int,
    ends: Ints,
) -> tuple[int, int]:
    """Share each middle's score among its neighbours, and put their places in `ends`. Returns both lists' lengths."""
    places, nodes, weights = reached
    for rank in range(middle_count):
        prefetch_row(indptr, indices, middles.nodes[rank])
    for rank in range(middle_count):
        entry, stop, stride, _, _ = sample_row(indptr, middles.nodes[rank], ONWARD_STEPS)
        while entry < stop:
            prefetch(places, indices[np.uint64(entry)])
            entry += stride

    end_count = 0
    for rank in range(middle_count):
        entry, stop, stride, length, _ = sample_row(indptr, middles.nodes[rank], ONWARD_STEPS)
        share = middles.scores[rank] / length
        while entry < stop:
            end = indices[np.uint64(entry)]
            if end != source:
                place = list_node(places, nodes, count, end)
                count += place == count
                ends[np.uint64(end_count)] = place
                end_count += weights[np.uint32(place), THREE_STEP] == 0  # keeps it or not, without a branch
                weights[np.uint32(place), THREE_STEP] += share
            entry += stride
    return count, end_count


@serial_borrowing
def _note_clues(indptr: Ints, source: int, reached: Reached, chosen: Ints, clues: Floats, row: int) -> None:
    """Fill a row of `clues`, and strike out the repeats in `chosen`."""
    weights = reached.weights
    for column, node in enumerate(chosen):
        if node < 0:
            continue
        place = reached.places[np.uint32(node)]
        if weights[place, ONE_STEP] == TAKEN:
            chosen[column] = -1
            continue
        weights[place, ONE_STEP] = TAKEN if place else 0
        clues[0, row, column], clues[1, row, column] = weights[place, TWO_STEP], weights[place, TWO_STEP_SQRT]
        clues[2, row, column] = weights[place, THREE_STEP]
        clues[3, row, column], clues[4, row, column] = degree_of(indptr, source), degree_of(indptr, node)


@serial_borrowing
def _is_among(rising: Ints, node: int) -> bool:
    return len(rising) > 0 and rising[np.uint64(last_at_most(rising, 0, len(rising), node))] == node
