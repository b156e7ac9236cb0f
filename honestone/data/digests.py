"""64-bit digests of strings, for comparing and showing values without revealing their text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.kernels.hashing import combine, digest
from honestone.numerics.arrays import Ints

__all__ = ["combine", "digests_of", "hexadecimal", "positions_in"]


def digests_of(names: Names) -> Ints:
    # Copies, because Arrow's buffers are read-only and numba would compile the kernel again for those.
    return digest(names.text.copy(), names.offsets.copy())


def positions_in(known: Ints, digests: Ints) -> Ints:
    """Where each digest is in `known`, or -1."""
    return np.array(pc.index_in(pa.array(digests), pa.array(known)).fill_null(-1))


def hexadecimal(digests: Ints) -> pa.ChunkedArray:
    """Each digest as a string of 16 hexadecimal digits."""
    big_endian = digests.astype(">i8").tobytes()
    digits = np.frombuffer(big_endian.hex().encode(), "S16")
    return pa.chunked_array([pa.array(digits, pa.binary(16))]).cast(pa.string())
