"""A table of distinct strings that grows as columns pass through it."""

import numpy as np
import pyarrow as pa

from honestone.kernels.strings import number_strings, rehash
from honestone.numerics.arrays import Array, Ints, chunks

BATCH = 1 << 16


class Numbering:
    def __init__(self) -> None:
        self._slots, self._count = np.zeros(1, np.int64), 0
        self._text, self._offsets = np.empty(0, np.uint8), np.zeros(1, np.int64)

    @property
    def strings(self) -> tuple[Array, Ints]:
        """The text and the offsets of the strings so far, in the order of their codes."""
        return self._text[: self._offsets[self._count]], self._offsets[: self._count + 1]

    def codes(self, column: pa.ChunkedArray) -> Ints:
        codes = np.empty(len(column), np.int32)
        for rows in chunks(len(column), BATCH):
            _, offset_buffer, text_buffer = pa.concat_arrays(column[rows].cast(pa.large_string()).chunks).buffers()
            offsets = np.frombuffer(offset_buffer, np.int64, rows.stop - rows.start + 1).copy()
            text = np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]).copy()
            self._make_room(self._count + len(offsets), self._offsets[self._count] + len(text))
            self._count = number_strings(text, offsets, self._slots, self._text, self._offsets, self._count, codes[rows])
        return codes

    def _make_room(self, strings: int, text_bytes: int) -> None:
        if 1.5 * strings > len(self._slots):
            wider = np.zeros(1 << int(1.5 * strings).bit_length(), np.int64)
            rehash(self._slots, wider)
            self._slots = wider
        self._text, self._offsets = _at_least(self._text, text_bytes), _at_least(self._offsets, strings)


def _at_least(array: Array, length: int) -> Array:
    if len(array) >= length:
        return array
    longer = np.empty(2 * length, array.dtype)
    longer[: len(array)] = array
    return longer
