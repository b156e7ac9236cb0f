"""A log's column as distinct values, with the placeholders that stand for no value set aside."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Ints

PLACEHOLDERS = (
    *("", "-", "--", "?", "\\n", "n/a", "#n/a", "na", "<na>", "nan", "nat", "nil", "none", "null", "(null)", "(none)"),
    *("(not set)", "(direct)", "undefined", "unknown", "anonymous", "guest", "deleted", "0.0.0.0"),
    "00000000-0000-0000-0000-000000000000",
)


def is_placeholder(cells: pa.Array | pa.ChunkedArray, extra: list[str]) -> Flags:
    known = pa.array([*PLACEHOLDERS, *map(str.lower, extra)], cells.type)
    return np.asarray(pc.is_in(pc.ascii_lower(cells), known))


@dataclass(frozen=True)
class Cells(Coded):
    placeholders: list[str]  # those that were found

    @classmethod
    def read(cls, column: pa.ChunkedArray, extra_placeholders: list[str]) -> Self:
        names, (codes,) = Names.encode(column)
        empty = is_placeholder(names.to_arrow(), extra_placeholders)
        return cls(codes, names, names.to_arrow().filter(empty).to_pylist()).without(empty)

    def without(self, dropped: Flags) -> Self:
        """`dropped` has a flag for each distinct value."""
        return replace(self, codes=np.where(np.append(dropped, True)[self.codes], -1, self.codes))

    def of_rows(self, rows: Ints | Flags) -> Self:
        return replace(self, codes=self.codes[rows])
