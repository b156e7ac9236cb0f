"""The paths of one and two steps from a source, as a short list of the nodes that they reach.

Assumes sorted rows. A hub's neighbours are sampled at even spacing and weighted up, so no source costs more than a
fixed budget. The sample depends on the node alone.

The list stays in cache. Only `places`, with two bytes for each node of the graph, is read at random.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import look_ahead
from honestone.numerics.arrays import Floats, Ints

FIRST_STEPS = 256  # the most neighbours of a node that are followed
TWO_STEP_BUDGET = 4096  # the most second steps, over all of those neighbours
ONWARD_STEPS = 48  # `reach.py` takes a third step from this many nodes, to this many neighbours each
MAX_REACHED = 1 + FIRST_STEPS + TWO_STEP_BUDGET + ONWARD_STEPS**2  # the longest list, with its blank

# The columns of `Reached.weights`.
ONE_STEP = 0  # for a sampled neighbour of the source, how many neighbours it stands for
TWO_STEP = 1  # two-step paths from the source, weighted by 1 / degree of the middle node
TWO_STEP_SQRT = 2  # the same, weighted by 1 / sqrt(degree), as in a cosine
THREE_STEP = 3  # filled by `reach.py`
WEIGHTS = 4


class Reached(NamedTuple):
    """Place 0 is a blank with no weight. So a node that is not listed can be looked up like any other."""

    places: Ints  # for each node of the graph, its place in the list
    nodes: Ints
    weights: Floats


class Sample(NamedTuple):
    """The entries `range(start, stop, stride)`. Loops step through them by hand, as a `range` would cost a division."""

    start: int
    stop: int
    stride: int
    length: int
    weight: float  # how many entries each one stands for


@serial
def empty_list(places: Ints) -> Reached:
    """`places` has a zero for each node."""
    return Reached(places, np.empty(MAX_REACHED + 1, np.int32), np.zeros((MAX_REACHED, WEIGHTS), np.float32))


@serial_borrowing
def degree_of(indptr: Ints, node: int) -> int:
    return int(indptr[np.uint32(node) + np.uint32(1)] - indptr[np.uint32(node)])


@serial_borrowing
def sample_row(indptr: Ints, node: int, limit: int) -> Sample:
    """At most `limit` evenly spaced entries of a node's row."""
    start, degree = int(indptr[np.uint32(node)]), degree_of(indptr, node)
    if degree <= limit:  # most rows are short, and the divisions below would cost more than reading them
        return Sample(start, start + degree, 1, degree, 1.0)
    stride = (degree - 1) // limit + 1
    length = (degree - 1) // stride + 1
    return Sample(start, start + degree, stride, length, degree / length)


@serial_borrowing
def prefetch_row(indptr: Ints, indices: Ints, node: int) -> None:
    prefetch(indices, indptr[np.uint32(node)])
    prefetch(indices, indptr[np.uint32(node) + np.uint32(1)] - 1)  # even a short row often straddles two cache lines


@serial_borrowing
def prefetch_walks(indptr: Ints, indices: Ints, nodes: Ints, position: int) -> None:
    """Prefetch what two-step walks from the next few of `nodes` will read.

    A walk makes four reads, and each needs the one before: the node's offset, its row, its neighbours' offsets, and
    their rows. So each is prefetched earlier than the next.
    """
    prefetch(indptr, look_ahead(nodes, position, 8))
    prefetch_row(indptr, indices, look_ahead(nodes, position, 6))
    entry, stop, stride, _, _ = sample_row(indptr, look_ahead(nodes, position, 4), FIRST_STEPS)
    while entry < stop:
        prefetch(indptr, indices[np.uint64(entry)])
        entry += stride
    entry, stop, stride, _, _ = sample_row(indptr, look_ahead(nodes, position, 2), FIRST_STEPS)
    while entry < stop:
        prefetch_row(indptr, indices, indices[np.uint64(entry)])
        entry += stride


@serial_borrowing
def list_node(places: Ints, nodes: Ints, count: int, node: int) -> int:
    """The node's place in a list of `count`. For a new node that is `count`, and the caller then lengthens the list."""
    is_new = places[np.uint32(node)] == 0  # which cannot be predicted, so nothing branches on it
    place = places[np.uint32(node)] + count * is_new
    places[np.uint32(node)] = place
    nodes[np.uint32(count)] = node
    return int(place)


@serial_borrowing
def record_two_steps(indptr: Ints, indices: Ints, source: int, reached: Reached) -> int:
    """Fill an empty list, and return its length."""
    places, nodes, weights = reached
    first, count = sample_row(indptr, source, FIRST_STEPS), 1
    second_step_limit = TWO_STEP_BUDGET // max(first.length, 1)
    for step in range(first.length):
        entry, stop, stride, _, _ = sample_row(indptr, indices[first.start + step * first.stride], second_step_limit)
        while entry < stop:
            prefetch(places, indices[np.uint64(entry)])
            prefetch(indptr, indices[np.uint64(entry)])
            entry += stride
    for step in range(first.length):
        middle = indices[np.uint64(first.start + step * first.stride)]
        place = list_node(places, nodes, count, middle)
        count += place == count
        weights[np.uint32(place), ONE_STEP] = first.weight

        entry, stop, stride, _, second_weight = sample_row(indptr, middle, second_step_limit)
        degree = stop - entry
        by_degree = first.weight * second_weight / degree
        by_sqrt_degree = first.weight * second_weight / np.sqrt(degree)
        while entry < stop:
            end = indices[np.uint64(entry)]
            if end != source:
                place = list_node(places, nodes, count, end)
                count += place == count
                weights[np.uint32(place), TWO_STEP] += by_degree
                weights[np.uint32(place), TWO_STEP_SQRT] += by_sqrt_degree
            entry += stride
    return count


@serial_borrowing
def clear(reached: Reached, count: int) -> None:
    for place in range(1, count):
        reached.places[np.uint32(reached.nodes[place])] = 0
        for column in range(WEIGHTS):
            reached.weights[place, column] = 0
