"""Result tables: plain arrays that can be memory-mapped, and become Arrow a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa

from honestone.data import int128
from honestone.data.names import Names
from honestone.numerics.arrays import Array, Ints, chunks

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


Column: TypeAlias = Array | Coded  # a matrix is a column of vectors
Table: TypeAlias = dict[str, Column]


def batches(table: Table, values: int = BATCH_VALUES) -> Iterator[pa.RecordBatch]:
    """The table as Arrow record batches. There is always at least one, so an empty table keeps its columns."""
    columns = list(table.values())
    width = sum(1 if isinstance(column, Coded) or column.ndim == 1 else column.shape[1] for column in columns)
    batch_rows = max(1, values // width)
    for rows in chunks(len(columns[0]), batch_rows) if len(columns[0]) else [slice(0)]:
        yield pa.record_batch({name: _to_arrow(column, rows) for name, column in table.items()})


def flat_batches(table: Table, values: int = BATCH_VALUES) -> Iterator[pa.RecordBatch]:
    """As `batches`, but a column of vectors is split into the columns `name_0`, `name_1` and so on."""
    flat: Table = {}
    for name, column in table.items():
        if isinstance(column, Coded) or column.ndim == 1:
            flat[name] = column
        else:
            flat |= {f"{name}_{axis}": cells for axis, cells in enumerate(column.T)}
    return batches(flat, values)


def _to_arrow(column: Column, rows: slice) -> pa.Array:
    if isinstance(column, Coded):
        return Coded(column.codes[rows], column.names).to_arrow()
    if column.ndim == 2:
        return pa.FixedSizeListArray.from_arrays(column[rows].reshape(-1), column.shape[1])
    if column.dtype == int128.INT128:
        return pa.Array.from_buffers(pa.decimal128(38), len(column[rows]), [None, pa.py_buffer(column[rows].tobytes())])
    return pa.array(column[rows], from_pandas=True)  # NaN and NaT become nulls
