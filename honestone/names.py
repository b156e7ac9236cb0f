"""Sorted strings in two flat arrays, so that they can be memory-mapped and searched in place."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.arrays import Array, Ints


@dataclass(frozen=True)
class Names:
    """Distinct strings in UTF-8 order. Name i is `text[offsets[i]:offsets[i + 1]]`."""

    text: Array
    offsets: Ints

    @classmethod
    def encode(cls, *columns: pa.ChunkedArray) -> tuple[Self, list[Ints]]:
        """The distinct strings of all the columns, and each column as positions among them."""
        pieces = [piece.cast(pa.large_string()) for column in columns for piece in column.chunks if len(piece)]
        encoded = pc.dictionary_encode(pa.chunked_array(pieces, pa.large_string()))
        if not pieces:
            return cls(np.empty(0, np.uint8), np.zeros(1, np.int64)), [np.empty(0, np.int32) for _ in columns]
        distinct = encoded.chunks[-1].dictionary
        order = pc.sort_indices(distinct).to_numpy()
        position = np.empty(len(order), np.int32)
        position[order] = np.arange(len(order), dtype=np.int32)
        codes = np.concatenate([position[piece.indices.to_numpy()] for piece in encoded.chunks])

        _, offset_buffer, text_buffer = distinct.take(order).buffers()
        offsets = np.frombuffer(offset_buffer, np.int64, len(order) + 1)
        names = cls(np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]), offsets)
        return names, np.split(codes, np.cumsum([len(column) for column in columns[:-1]], dtype=int))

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
