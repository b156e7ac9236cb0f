"""Group a matrix's equal rows by their digests, and copy scattered rows at length 1.

A hash table and a counting sort take a tenth of the time that sorting the digests would.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import PREFETCH_DISTANCE, look_ahead
from honestone.numerics.arrays import Floats, Ints

ROWS_AHEAD = 12


@serial
def group_equal(digests: Ints, table: Ints) -> tuple[Ints, Ints]:
    """The positions, by group and then in order, and where each group starts among them. The first to appear is first.

    `table` holds zeros. Its length is a power of two, and more than that of `digests`.
    """
    mask, groups = len(table) - 1, 0
    group_of, starts = np.empty(len(digests), np.int32), np.zeros(len(digests) + 2, np.int64)
    for position in range(len(digests)):
        prefetch(table, look_ahead(digests, position, PREFETCH_DISTANCE // 4) & mask)
        slot = digests[position] & mask  # it holds 1 more than the first position with its digest
        while table[slot] and digests[table[slot] - 1] != digests[position]:
            slot = (slot + 1) & mask
        if table[slot]:
            group_of[position] = group_of[table[slot] - 1]
        else:
            table[slot], group_of[position] = position + 1, groups
            groups += 1
        starts[group_of[position] + 2] += 1
    for group in range(groups):
        starts[group + 2] += starts[group + 1]
    # Each start is one place late, and moves on to the next group's as its own group is filled.
    members = np.empty(len(digests), np.int32)
    for position in range(len(digests)):
        members[starts[group_of[position] + 1]] = position
        starts[group_of[position] + 1] += 1
    return members, starts[: groups + 1]


@serial
def unit_rows_of(vectors: Floats, norms: Floats, rows: Ints, columns: Ints, out: Floats) -> None:
    """Set the first columns of `out` to `vectors[rows][:, columns] / norms[rows, None]`. A zero vector stays zero."""
    width = vectors.shape[1]
    for position in range(len(rows)):
        coming, row = look_ahead(rows, position, ROWS_AHEAD), np.uint64(rows[position])
        prefetch(norms, coming)
        for column in range(0, width + LANES - 1, LANES):
            prefetch(vectors, coming * width + column)
        scale = np.float32(1) / norms[row] if norms[row] else np.float32(0)
        for column in range(len(columns)):
            out[position, column] = scale * vectors[row, np.uint64(columns[column])]
