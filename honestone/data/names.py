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

    text: Array
    offsets: Ints

    @classmethod
    def encode(cls, *columns: pa.ChunkedArray) -> tuple[Self, list[Ints]]:
        """The distinct strings of all the columns, and each column as positions among them."""
        whole, *others = numberings = [Numbering() for _ in columns or [None]]
        with ThreadPoolExecutor(2) as pool:  # an edge list's two ends
            codes = list(pool.map(Numbering.codes, numberings, columns))
        merged = [whole.codes(pa.chunked_array([cls(*own.strings).to_arrow()])) for own in others]
        unsorted, order = cls(*whole.strings), sorted_order(*whole.strings)
        position = np.empty(len(order), np.int32)
        position[order] = np.arange(len(order), dtype=np.int32)

        with ThreadPoolExecutor() as pool:
            in_order = pool.submit(unsorted.to_arrow().take, order)
            codes = list(pool.map(getitem, [position, *(position[own] for own in merged)], codes))
        _, offset_buffer, text_buffer = in_order.result().buffers()
        offsets = np.frombuffer(offset_buffer, np.int64, len(order) + 1)
        return cls(np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]), offsets), codes

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, position: int) -> str:
        return self.text[self.offsets[position] : self.offsets[position + 1]].tobytes().decode()

    def find(self, name: str) -> int | None:
        """The position of a name, or None if it is absent."""
        position = self.insertion_point(name)
        return position if position < len(self) and self[position] == name else None

    def find_all(self, names: Sequence[str] | pa.Array) -> Ints:
        """Many binary searches in step. -1 for a name that is absent."""
        own, wanted = self.to_arrow(), pa.array(names, pa.large_string())
        low, span = np.zeros(len(names), np.int32), len(self)
        while span > 1:
            low += span // 2 * pc.less_equal(own.take(low + span // 2), wanted).to_numpy(False).astype(np.int32)
            span -= span // 2
        return np.where(pc.equal(own.take(low), wanted).to_numpy(False), low, -1)

    def insertion_point(self, name: str) -> int:
        text, offsets = self.text.data, self.offsets.data  # plain views are several times quicker to index
        return bisect_left(range(len(self)), name.encode(), key=lambda at: bytes(text[offsets[at] : offsets[at + 1]]))

    def to_arrow(self) -> pa.LargeStringArray:
        """A view, not a copy."""
        return pa.LargeStringArray.from_buffers(len(self), pa.py_buffer(self.offsets), pa.py_buffer(self.text))
