"""Copy scattered rows of a matrix and scale them, in one pass, where NumPy's indexing would take three."""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.kernels.lanes import LANES
from honestone.kernels.rows import look_ahead
from honestone.numerics.arrays import Floats, Ints

ROWS_AHEAD = 12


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
