"""Result tables: plain arrays that can be memory-mapped, and become Arrow a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa

from honestone.data import int128
from honestone.data.names import Names
from honestone.numerics.arrays import Array, Floats, Ints, chunks

BATCH_VALUES = 1 << 21  # about how many values a batch holds, whatever the width of the table


@dataclass(frozen=True)
class Coded:
    """A column of strings. Row `i` is `names[codes[i]]`, and a negative code means that it has no value."""

    codes: Ints
    names: Names

    @classmethod
    def each_of(cls, names: Names) -> Self:
        """A column with a row for each name, in order."""
        return cls(np.arange(len(names), dtype=np.int32), names)

    def __len__(self) -> int:
        return len(self.codes)

    def text(self, row: int) -> str | None:
        return self.names[self.codes[row]] if self.codes[row] >= 0 else None

    def to_arrow(self) -> pa.Array:
        """With null for a row that has no value."""
        return self.names.to_arrow().take(pa.array(self.codes, mask=self.codes < 0)).cast(pa.string())

    def without_unused_names(self) -> Self:
        is_used = np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:] > 0
        new_code = np.append(is_used.cumsum() - 1, -1).astype(np.int32)
        return type(self)(new_code[self.codes], self.names.filter(is_used))


@dataclass(frozen=True)
class Packed:
    """A column of vectors that all have a run of zeros before their last number. Only one zero of it is kept."""

    values: Floats
    dimensions: int  # with all the zeros

    def __len__(self) -> int:
        return len(self.values)

    def unpack(self, vectors: Floats) -> Floats:
        """One or more vectors like the rows of `values`, at their full length."""
        whole = np.zeros((*vectors.shape[:-1], self.dimensions), vectors.dtype)
        whole[..., : vectors.shape[-1] - 1], whole[..., -1] = vectors[..., :-1], vectors[..., -1]
        return whole

    def pack(self, vector: Floats) -> Floats:
        """For any vector of the full length, a short one that has the same cosine with every row."""
        zeros_start = self.values.shape[1] - 2
        return np.hstack([vector[:zeros_start], np.linalg.norm(vector[zeros_start:-1]), vector[-1]])


Column: TypeAlias = Array | Coded | Packed  # a matrix is a column of vectors
Table: TypeAlias = dict[str, Column]


def batches(table: Table, values: int = BATCH_VALUES) -> Iterator[pa.RecordBatch]:
    """The table as Arrow record batches. There is always at least one, so an empty table keeps its columns."""
    return (
        pa.record_batch({name: _to_arrow(column) for name, column in part.items()}) for part in _parts(table, values)
    )


def flat_batches(table: Table, values: int = BATCH_VALUES) -> Iterator[pa.RecordBatch]:
    """As `batches`, but a column of vectors is split into the columns `name_0`, `name_1` and so on."""
    for part in _parts(table, values):
        flat: dict[str, Array | Coded] = {}
        for name, column in part.items():
            if isinstance(column, Coded) or column.ndim == 1:
                flat[name] = column
            else:
                flat |= {f"{name}_{axis}": cells for axis, cells in enumerate(column.T)}
        yield pa.record_batch({name: _to_arrow(column) for name, column in flat.items()})


def _parts(table: Table, values: int) -> Iterator[dict[str, Array | Coded]]:
    """Consecutive ranges of rows that hold about so many values each, with vectors at their full length."""
    length, width = len(next(iter(table.values()))), sum(map(_width, table.values()))
    for rows in chunks(length, max(1, values // width)) if length else [slice(0)]:
        yield {name: _rows_of(column, rows) for name, column in table.items()}


def _width(column: Column) -> int:
    if isinstance(column, Packed):
        return column.dimensions
    return 1 if isinstance(column, Coded) or column.ndim == 1 else column.shape[1]


def _rows_of(column: Column, rows: slice) -> Array | Coded:
    if isinstance(column, Coded):
        return Coded(column.codes[rows], column.names)
    return column.unpack(column.values[rows]) if isinstance(column, Packed) else column[rows]


def _to_arrow(column: Array | Coded) -> pa.Array:
    if isinstance(column, Coded):
        return column.to_arrow()
    if column.ndim == 2:
        return pa.FixedSizeListArray.from_arrays(column.reshape(-1), column.shape[1])
    if column.dtype == int128.INT128:
        return pa.Array.from_buffers(pa.decimal128(38), len(column), [None, pa.py_buffer(column.tobytes())])
    return pa.array(column, from_pandas=True)  # NaN and NaT become nulls
