"""Stand-ins for strings, which can be compared and shown without being the strings."""

import numpy as np
import pyarrow as pa

from honestone.data.names import Names
from honestone.kernels.hashing import combine, digest
from honestone.numerics.arrays import Ints

__all__ = ["combine", "digests_of", "hexadecimal"]


def digests_of(names: Names) -> Ints:
    # Arrow's buffers are read-only, for which numba would compile a second time.
    return digest(names.text.copy(), names.offsets.copy())


def hexadecimal(digests: Ints) -> pa.ChunkedArray:
    digits = np.frombuffer(digests.astype(">i8").tobytes().hex().encode(), "S16")
    return pa.chunked_array([pa.array(digits, pa.binary(16))]).cast(pa.string())
