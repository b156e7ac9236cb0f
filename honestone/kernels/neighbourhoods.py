"""The mean, least and greatest of each column over each node's neighbours.

NaN stands for a value that is not known, and is skipped. A node with no known neighbour gets NaN.
"""

import numpy as np
from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.rows import L1_PREFETCH_DISTANCE, entries, look_ahead
from honestone.numerics.arrays import Floats, Ints


@parallel
def summarise(indptr: Ints, indices: Ints, values: Floats, out: Floats, row_bounds: Ints) -> None:
    """`out[0]` gets the means. If `out` has three layers, `out[1]` gets the minima and `out[2]` the maxima.

    Thread `t` takes the rows from `row_bounds[t]` to `row_bounds[t + 1]`.
    """
    width = values.shape[1]
    for thread in prange(len(row_bounds) - 1):
        totals, counts = np.empty(width), np.empty(width, np.float32)
        least, greatest = np.empty(width, np.float32), np.empty(width, np.float32)
        for row in range(row_bounds[thread], row_bounds[thread + 1]):
            for column in range(width):
                totals[column], counts[column], least[column], greatest[column] = 0, 0, np.inf, -np.inf
            for entry in entries(indptr, row):
                prefetch(values, look_ahead(indices, entry, L1_PREFETCH_DISTANCE) * width)
                neighbour = np.uint64(indices[entry])
                for column in range(width):
                    value = values[neighbour, column]
                    is_known = value == value
                    totals[column] += value if is_known else np.float32(0)
                    counts[column] += np.float32(is_known)
                    least[column] = value if value < least[column] else least[column]
                    greatest[column] = value if value > greatest[column] else greatest[column]
            for column in range(width):
                out[0, row, column] = totals[column] / counts[column]
                if len(out) > 1:
                    out[1, row, column] = least[column] if counts[column] else np.nan
                    out[2, row, column] = greatest[column] if counts[column] else np.nan
