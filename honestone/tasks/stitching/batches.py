"""Work through many rows in batches."""

from collections.abc import Callable

import numpy as np

from honestone.numerics.arrays import Array
from honestone.runtime.parts import stream_parts


def map_batches(work: Callable[[slice], Array], row_count: int, batch_size: int = 16384) -> Array:
    return np.concatenate(list(stream_parts(work, row_count, batch_size)))
