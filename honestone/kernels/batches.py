"""Draw a training batch: pairs of nearby nodes, and a bounded sample of each node's neighbours."""

import numpy as np

from honestone.kernels.draws import below, draw
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Floats, Ints


@serial
def walk_from(indptr: Ints, indices: Ints, starts: Ints, most_steps: int, seed: int) -> Ints:
    """Where a walk of 1 to `most_steps` steps from each start ends. Every start has an edge."""
    ends = starts.copy()
    for position in range(len(starts)):
        stream = draw(seed, position)
        for step in range(1 + below(most_steps, stream, most_steps)):
            node = ends[position]
            ends[position] = indices[indptr[node] + below(indptr[node + 1] - indptr[node], stream, step)]
    return ends


@serial
def sample_rows(
    indptr: Ints, indices: Ints, weights: Floats, nodes: Ints, most: int, seed: int, slot_of: Ints
) -> tuple[Ints, Ints, Ints, Floats]:
    """The nodes that a batch touches, and a CSR matrix over them with two rows for each node of the batch.

    The first row picks the node itself. The second is its row of the aggregator, cut at random to `most` entries and
    scaled to sum to one. `slot_of` is scratch space with a -1 for every node of the graph, and is left so.
    """
    room = len(nodes) * (most + 1)
    touched, starts = np.empty(room, np.int32), np.zeros(2 * len(nodes) + 1, np.int32)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    filled = 0
    for position, node in enumerate(nodes):
        columns[filled], values[filled] = node, 1
        filled += 1
        starts[2 * position + 1] = filled
        degree, stream = indptr[node + 1] - indptr[node], draw(seed, position)
        for pick in range(min(degree, most)):
            entry = indptr[node] + (pick if degree <= most else below(degree, stream, pick))
            columns[filled], values[filled] = indices[entry], weights[entry]
            filled += 1
        values[starts[2 * position + 1] : filled] /= values[starts[2 * position + 1] : filled].sum()
        starts[2 * position + 2] = filled

    count = 0
    for entry in range(filled):
        if slot_of[columns[entry]] < 0:
            slot_of[columns[entry]], touched[count] = count, columns[entry]
            count += 1
        columns[entry] = slot_of[columns[entry]]
    slot_of[touched[:count]] = -1
    return touched[:count], starts, columns[:filled], values[:filled]
