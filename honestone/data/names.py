"""Sorted strings in two flat arrays, so that they can be memory-mapped and searched in place."""

from bisect import bisect_left
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from operator import getitem
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.numbering import BATCH_ROWS, Numbering
from honestone.kernels.strings import sorted_order
from honestone.numerics.arrays import Array, Flags, Ints, chunks, inverse_permutation
from honestone.runtime.spool import Spool

FEW_STRINGS = 1 << 18  # up to here, Arrow numbers them in less time than the kernels take to load


@dataclass(frozen=True)
class Names:
    """Distinct strings in UTF-8 order. Name i is `text[offsets[i]:offsets[i + 1]]`."""

    text: Array  # the UTF-8 bytes of all the names, end to end
    offsets: Ints  # where each name starts, with one more item for the end of the last

    @classmethod
    def encode(cls, *columns: pa.ChunkedArray) -> tuple[Self, list[Ints]]:
        """The distinct strings of all the columns, and each column as positions among them."""
        is_small = sum(map(len, columns)) <= FEW_STRINGS
        return cls.encode_with_arrow(columns) if is_small else cls.encode_with_kernels(columns)

    @classmethod
    def encode_with_arrow(cls, columns: Sequence[pa.ChunkedArray]) -> tuple[Self, list[Ints]]:
        pieces = [piece for column in columns for piece in column.cast(pa.large_string()).chunks]
        encoded = pa.chunked_array(pieces, pa.large_string()).combine_chunks().dictionary_encode()
        order = pc.sort_indices(encoded.dictionary)
        codes = inverse_permutation(order.to_numpy())[encoded.indices.to_numpy()]
        stops = accumulate(map(len, columns))
        column_codes = [codes[stop - len(column) : stop] for column, stop in zip(columns, stops, strict=True)]
        return cls._from_arrow(encoded.dictionary.take(order)), column_codes

    @classmethod
    def encode_with_kernels(cls, columns: Sequence[pa.ChunkedArray]) -> tuple[Self, list[Ints]]:
        # Number the strings of each column separately. Two threads suit an edge list, which has two columns.
        numberings = [Numbering() for _ in columns]
        with ThreadPoolExecutor(2) as pool:
            column_codes = list(pool.map(Numbering.codes, numberings, columns))

        # Merge the other numberings into the first. Each gives a table from its codes to the merged codes.
        merged, *others = numberings
        to_merged = [merged.codes(pa.chunked_array([cls(*other.strings).to_arrow()])) for other in others]

        # Sort the strings, and turn each column's codes into sorted positions.
        order = sorted_order(*merged.strings)
        position = inverse_permutation(order)
        with ThreadPoolExecutor() as pool:
            sorted_strings = pool.submit(cls(*merged.strings).to_arrow().take, order)
            to_position = [position, *(position[table] for table in to_merged)]
            column_codes = list(pool.map(getitem, to_position, column_codes))

        return cls._from_arrow(sorted_strings.result()), column_codes

    @classmethod
    def sorted_on_disk(cls, numbering: Numbering) -> tuple[Self, Ints]:
        """A numbering's strings as memory maps, and the position among them of each of its codes."""
        order, strings = sorted_order(*numbering.strings), cls(*numbering.strings).to_arrow()
        text, offsets = Spool(np.uint8), Spool(np.int64)
        offsets.append(np.zeros(1))
        for rows in chunks(len(order), BATCH_ROWS):
            batch = cls._from_arrow(strings.take(order[rows]))
            offsets.append(len(text) + batch.offsets[1:])
            text.append(batch.text)
        return cls(text.array(), offsets.array()), inverse_permutation(order)

    @classmethod
    def _from_arrow(cls, strings: pa.LargeStringArray) -> Self:
        """`strings` is no slice of another array."""
        _, offset_buffer, text_buffer = strings.buffers()
        offsets = np.frombuffer(offset_buffer, np.int64, len(strings) + 1)
        return cls(np.frombuffer(text_buffer or b"", np.uint8, offsets[-1]), offsets)

    @classmethod
    def blank(cls, count: int) -> Self:
        """Empty ids, for a graph that is made only to be embedded."""
        return cls(np.empty(0, np.uint8), np.zeros(count + 1, np.int64))

    @classmethod
    def of_one(cls, name: str) -> Self:
        text = np.frombuffer(name.encode(), np.uint8)
        return cls(text, np.array([0, len(text)]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, position: int) -> str:
        return self.text[self.offsets[position] : self.offsets[position + 1]].tobytes().decode()

    def find(self, name: str) -> int | None:
        """The position of a name, or None if it is absent."""
        position = self.insertion_point(name)
        return position if position < len(self) and self[position] == name else None

    def find_all(self, names: Sequence[str] | pa.Array) -> Ints:
        """The position of each name, or -1 if it is absent."""
        wanted = pa.array(names, pa.large_string())
        nearest = self._last_not_after(wanted)
        return np.where(pc.equal(self.to_arrow().take(nearest), wanted).to_numpy(zero_copy_only=False), nearest, -1)

    def union(self, other: Self) -> tuple[Self, Ints, Ints]:
        """The names of both, then the positions among those of these names and of the other's, which should be few."""
        ours, theirs = self.to_arrow(), other.to_arrow()
        nearest = self._last_not_after(theirs)
        nearest_names = ours.take(nearest)
        is_new = pc.not_equal(nearest_names, theirs).to_numpy(zero_copy_only=False)
        places = (nearest + pc.less(nearest_names, theirs).to_numpy(zero_copy_only=False))[is_new]
        of_ours = np.delete(np.arange(len(self) + len(places), dtype=np.int32), places + np.arange(len(places)))
        of_theirs = of_ours[nearest]
        if len(places) == 0:
            return self, of_ours, of_theirs
        of_theirs[is_new] = places + np.arange(len(places))
        order = np.insert(np.arange(len(self)), places, len(self) + np.flatnonzero(is_new))
        return self._from_arrow(pa.concat_arrays([ours, theirs]).take(order)), of_ours, of_theirs

    def filter(self, is_kept: Flags) -> Self:
        return self if is_kept.all() else self.take(np.flatnonzero(is_kept))

    def take(self, rising: Ints) -> Self:
        return self._from_arrow(self.to_arrow().take(rising))

    def _last_not_after(self, wanted: pa.Array) -> Ints:
        """Or 0, if every name sorts after the wanted one. The binary searches all advance together, in Arrow."""
        stored = self.to_arrow()
        low, span = np.zeros(len(wanted), np.int32), len(self)
        while span > 1:
            half = span // 2
            in_upper_half = pc.less_equal(stored.take(low + half), wanted).to_numpy(zero_copy_only=False)
            low += half * in_upper_half.astype(np.int32)
            span -= half
        return low

    def insertion_point(self, name: str) -> int:
        """How many names sort before this one."""
        text, offsets = self.text.data, self.offsets.data  # memoryviews are several times quicker to index
        return bisect_left(range(len(self)), name.encode(), key=lambda at: bytes(text[offsets[at] : offsets[at + 1]]))

    def to_arrow(self) -> pa.LargeStringArray:
        """An Arrow array that shares this memory."""
        return pa.LargeStringArray.from_buffers(len(self), pa.py_buffer(self.offsets), pa.py_buffer(self.text))


def run_string_kernels() -> None:
    """On two strings, which loads or compiles the kernels for a large file."""
    Names.encode_with_kernels([pa.chunked_array([["a", "b"]])])
