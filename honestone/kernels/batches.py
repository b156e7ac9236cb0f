"""Draw a GraphSTONE training batch: pairs of nearby nodes, and a sample of each node's neighbours.

Assumes that every node of a batch has an edge. Walks and samples have a fixed limit and the scratch is reused, so
the work for a batch depends neither on the hubs nor on the size of the graph.
"""

import numpy as np

from honestone.kernels.draws import draw, draw_below
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Floats, Ints


@serial
def walk_ends(indptr: Ints, indices: Ints, starts: Ints, max_steps: int, seed: int) -> Ints:
    """The node at which a random walk from each start ends, after 1 to `max_steps` steps."""
    ends = starts.copy()
    for position in range(len(starts)):
        stream = draw(seed, position)
        # The stream's first `max_steps` numbers choose the steps, and the next one chooses how many are taken.
        for step in range(1 + draw_below(max_steps, stream, max_steps)):
            node = ends[position]
            ends[position] = indices[indptr[node] + draw_below(indptr[node + 1] - indptr[node], stream, step)]
    return ends


@serial
def sample_rows(
    indptr: Ints, indices: Ints, weights: Floats, nodes: Ints, max_neighbours: int, seed: int, column_of: Ints
) -> tuple[Ints, Ints, Ints, Floats]:
    """The nodes that a batch touches, then the indptr, indices and values of a CSR matrix with a column for each.

    The matrix has two rows for each of `nodes`. The first picks the node itself. The second takes the weighted mean
    of its neighbours, or of `max_neighbours` of them, evenly spaced from a random offset so that none repeats.

    `column_of` is scratch, with a -1 for every node of the graph.
    """
    capacity = len(nodes) * (max_neighbours + 1)
    touched, starts = np.empty(capacity, np.int32), np.zeros(2 * len(nodes) + 1, np.int32)
    columns, values = np.empty(capacity, np.int32), np.empty(capacity, np.float32)
    filled = 0
    for position, node in enumerate(nodes):
        columns[filled], values[filled] = node, 1
        filled += 1
        starts[2 * position + 1] = filled
        degree = indptr[node + 1] - indptr[node]
        picks, offset = min(degree, max_neighbours), draw_below(degree, seed, position)
        for pick in range(picks):
            entry = indptr[node] + (pick * degree + offset) // picks
            columns[filled], values[filled] = indices[entry], weights[entry]
            filled += 1
        values[starts[2 * position + 1] : filled] /= values[starts[2 * position + 1] : filled].sum()
        starts[2 * position + 2] = filled

    # So far `columns` holds nodes of the graph. Replace each by its position in `touched`.
    count = 0
    for entry in range(filled):
        if column_of[columns[entry]] < 0:
            column_of[columns[entry]], touched[count] = count, columns[entry]
            count += 1
        columns[entry] = column_of[columns[entry]]
    column_of[touched[:count]] = -1
    return touched[:count], starts, columns[:filled], values[:filled]
