"""Arrays of any length, which are built in temporary files so that they take none of the process's own memory."""

from contextlib import suppress

import numpy as np
from numpy.typing import DTypeLike

from honestone.numerics.arrays import Array, chunks
from honestone.runtime.spill import temporary_file

MAX_HELD_BYTES = 1 << 26  # `roomy_zeros` puts a larger array in a file


class Spool:
    """An array that grows at its end. Its file has no name, so it disappears even if the process is killed."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._length = np.dtype(dtype), 0
        self._file = temporary_file()

    def __len__(self) -> int:
        return self._length

    def __del__(self) -> None:
        with suppress(AttributeError, OSError):  # on a full disk, the file was not made or cannot be flushed
            self._file.close()

    def append(self, values: Array) -> None:
        self._file.write(np.ascontiguousarray(values, self._dtype).data)
        self._length += len(values)

    def array(self) -> Array:
        """All that has been appended, as a writable memory map."""
        self._file.flush()
        return np.asarray(np.memmap(self._file, self._dtype, "r+")) if self._length else np.empty(0, self._dtype)


def roomy_zeros(length: int, dtype: DTypeLike) -> Array:
    """As `np.zeros`, but a large array is backed by a file."""
    block = MAX_HELD_BYTES // np.dtype(dtype).itemsize
    if length <= block:
        return np.zeros(length, dtype)
    spool = Spool(dtype)
    for rows in chunks(length, block):  # in a sparse file, a full disk would crash the process
        spool.append(np.zeros(rows.stop - rows.start, dtype))
    return spool.array()
