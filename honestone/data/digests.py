"""64-bit digests of strings, for comparing and showing values without revealing their text."""

import numpy as np
import pyarrow as pa

from honestone.data.names import Names
from honestone.kernels.hashing import combine, digest
from honestone.numerics.arrays import Ints

__all__ = ["combine", "digests_of", "hexadecimal"]


def digests_of(names: Names) -> Ints:
    # Copies, because Arrow's buffers are read-only and numba would compile the kernel again for those.
    return digest(names.text.copy(), names.offsets.copy())


def hexadecimal(digests: Ints) -> pa.ChunkedArray:
    """Each digest as a string of 16 hexadecimal digits."""
    big_endian = digests.astype(">i8").tobytes()
    digits = np.frombuffer(big_endian.hex().encode(), "S16")
    return pa.chunked_array([pa.array(digits, pa.binary(16))]).cast(pa.string())
