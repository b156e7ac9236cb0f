"""Give each distinct string a number (its code), in order of first appearance."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from honestone.kernels.strings import number_strings, rehash
from honestone.numerics.arrays import Array, Ints, chunks

BATCH_ROWS = 1 << 16
SLOTS_PER_STRING = 1.5  # at least, so the hash table is never more than two thirds full


class Numbering:
    """A growing hash table of strings. `kernels/strings.py` describes its arrays."""

    def __init__(self, zeros: Callable[[int, DTypeLike], Array] = np.zeros) -> None:
        self._zeros = zeros  # makes its arrays
        self._slots, self._count = np.zeros(1, np.int64), 0
        self._text, self._offsets = np.empty(0, np.uint8), np.zeros(1, np.int64)

    @property
    def strings(self) -> tuple[Array, Ints]:
        """The text and the offsets of the strings so far, in the order of their codes."""
        return self._text[: self._offsets[self._count]], self._offsets[: self._count + 1]

    def codes(self, column: pa.ChunkedArray) -> Ints:
        """The code of each of the column's strings. A string that is new gets the next code."""
        codes = np.empty(len(column), np.int32)
        for rows in chunks(len(column), BATCH_ROWS):
            _, offset_buffer, text_buffer = pa.concat_arrays(column[rows].cast(pa.large_string()).chunks).buffers()
            # Copies, because Arrow's buffers are read-only and numba would compile the kernel again for those.
            offsets = np.frombuffer(offset_buffer, np.int64, rows.stop - rows.start + 1).copy()
            text = np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]).copy()
            self._make_room(self._count + len(offsets), self._offsets[self._count] + len(text))
            self._count = number_strings(
                text, offsets, self._slots, self._text, self._offsets, self._count, codes[rows]
            )
        return codes

    def _make_room(self, strings: int, text_bytes: int) -> None:
        if SLOTS_PER_STRING * strings > len(self._slots):
            new_slots = self._zeros(1 << int(SLOTS_PER_STRING * strings).bit_length(), np.int64)
            rehash(self._slots, new_slots)
            self._slots = new_slots
        self._text, self._offsets = self._grown(self._text, text_bytes), self._grown(self._offsets, strings)

    def _grown(self, array: Array, length: int) -> Array:
        """The array itself if it has `length` items, and otherwise a longer copy with room to spare."""
        if len(array) >= length:
            return array
        longer = self._zeros(2 * length, array.dtype)
        longer[: len(array)] = array
        return longer
