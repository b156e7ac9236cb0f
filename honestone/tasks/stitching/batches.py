"""Work through many rows in batches, on a pool of threads."""

from collections.abc import Callable

import numpy as np

from honestone.numerics.arrays import Array, chunks
from honestone.runtime.threads import blas_pool


def map_batches(work: Callable[[slice], Array], row_count: int, batch_size: int = 16384) -> Array:
    batches = list(chunks(row_count, batch_size)) or [slice(0, 0)]  # an empty batch gives the result its shape
    with blas_pool() as pool:
        return np.concatenate(list(pool.map(work, batches)))
