"""Sorted strings in two flat arrays, so that they can be memory-mapped and searched in place."""

from bisect import bisect_left
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from operator import getitem
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.numbering import Numbering
from honestone.kernels.strings import sorted_order
from honestone.numerics.arrays import Array, Ints


@dataclass(frozen=True)
class Names:
    """Distinct strings in UTF-8 order. Name i is `text[offsets[i]:offsets[i + 1]]`."""

    text: Array  # the UTF-8 bytes of all the names, end to end
    offsets: Ints  # where each name starts, with one more item for the end of the last

    @classmethod
    def encode(cls, *columns: pa.ChunkedArray) -> tuple[Self, list[Ints]]:
        """The distinct strings of all the columns, and each column as positions among them."""
        # Number the strings of each column separately. Two threads suit an edge list, which has two columns.
        numberings = [Numbering() for _ in range(max(len(columns), 1))]
        with ThreadPoolExecutor(2) as pool:
            column_codes = list(pool.map(Numbering.codes, numberings, columns))

        # Merge the other numberings into the first. Each gives a table from its codes to the merged codes.
        merged, *others = numberings
        to_merged = [merged.codes(pa.chunked_array([cls(*other.strings).to_arrow()])) for other in others]

        # Sort the strings, and turn each column's codes into sorted positions.
        order = sorted_order(*merged.strings)
        position = np.empty(len(order), np.int32)
        position[order] = np.arange(len(order), dtype=np.int32)
        with ThreadPoolExecutor() as pool:
            sorted_strings = pool.submit(cls(*merged.strings).to_arrow().take, order)
            to_position = [position, *(position[table] for table in to_merged)]
            column_codes = list(pool.map(getitem, to_position, column_codes))

        _, offset_buffer, text_buffer = sorted_strings.result().buffers()
        offsets = np.frombuffer(offset_buffer, np.int64, len(order) + 1)
        return cls(np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]), offsets), column_codes

    @classmethod
    def blank(cls, count: int) -> Self:
        """Empty ids, for a graph that is made only to be embedded."""
        return cls(np.empty(0, np.uint8), np.zeros(count + 1, np.int64))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, position: int) -> str:
        return self.text[self.offsets[position] : self.offsets[position + 1]].tobytes().decode()

    def find(self, name: str) -> int | None:
        """The position of a name, or None if it is absent."""
        position = self.insertion_point(name)
        return position if position < len(self) and self[position] == name else None

    def find_all(self, names: Sequence[str] | pa.Array) -> Ints:
        """The position of each name, or -1 if it is absent. The binary searches all advance together, in Arrow."""
        stored, wanted = self.to_arrow(), pa.array(names, pa.large_string())
        low, span = np.zeros(len(names), np.int32), len(self)
        while span > 1:
            half = span // 2
            in_upper_half = pc.less_equal(stored.take(low + half), wanted).to_numpy(zero_copy_only=False)
            low += half * in_upper_half.astype(np.int32)
            span -= half
        return np.where(pc.equal(stored.take(low), wanted).to_numpy(zero_copy_only=False), low, -1)

    def insertion_point(self, name: str) -> int:
        """How many names sort before this one."""
        text, offsets = self.text.data, self.offsets.data  # memoryviews are several times quicker to index
        return bisect_left(range(len(self)), name.encode(), key=lambda at: bytes(text[offsets[at] : offsets[at + 1]]))

    def to_arrow(self) -> pa.LargeStringArray:
        """An Arrow array that shares this memory."""
        return pa.LargeStringArray.from_buffers(len(self), pa.py_buffer(self.offsets), pa.py_buffer(self.text))
