"""A log's column as codes into its distinct values. Placeholders such as `-` and `null` count as empty."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import digests_of
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.tables.table import MAX_ID_BYTES

EMPTY = -1  # the code of a cell with no value
PLACEHOLDERS = (
    *("", "-", "--", "?", "\\n", "n/a", "#n/a", "na", "<na>", "nan", "nat", "nil", "none", "null", "(null)", "(none)"),
    *("(not set)", "(direct)", "undefined", "unknown", "anonymous", "guest", "deleted", "0.0.0.0"),
    "00000000-0000-0000-0000-000000000000",
)

MAX_VALUE_BYTES = MAX_ID_BYTES - 64  # a value becomes the id `type:value`, so leave room for the type
MAX_BYTES_PER_CHARACTER = 4  # in UTF-8


def is_placeholder(cells: pa.Array | pa.ChunkedArray, extra_placeholders: list[str]) -> Flags:
    placeholders = pa.array([*PLACEHOLDERS, *map(str.lower, extra_placeholders)], cells.type)
    return np.asarray(pc.is_in(pc.ascii_lower(cells), placeholders))


@dataclass(frozen=True)
class Cells(Coded):
    placeholders: list[str]  # those that the column holds

    @classmethod
    def read(cls, column: pa.ChunkedArray, extra_placeholders: list[str]) -> Self:
        if len(column) and not pc.max(pc.binary_length(column)).as_py():  # most of an export's columns are empty
            return cls(np.full(len(column), EMPTY, np.int32), Names.blank(0), [""])
        names, (codes,) = Names.encode(_fit_for_ids(column))
        values = names.to_arrow()
        means_nothing = is_placeholder(values, extra_placeholders)
        return cls(codes, names, values.filter(means_nothing).to_pylist()).without(means_nothing)

    def without(self, dropped: Flags) -> Self:
        """Empty the cells that hold certain values. `dropped` has a flag for each distinct value."""
        is_empty = np.append(dropped, True)[self.codes]  # the code EMPTY indexes the appended flag
        return replace(self, codes=np.where(is_empty, EMPTY, self.codes))

    @property
    def digests(self) -> Ints:
        """Of each cell's value; 0 for an empty cell."""
        return np.append(digests_of(self.names), 0)[self.codes]  # the code EMPTY indexes the appended 0

    def of_rows(self, rows: Ints | Flags) -> Self:
        return replace(self, codes=self.codes[rows])


def _fit_for_ids(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Shorten long values and join broken ones, since one bad referrer is no reason to refuse a log."""
    too_long = pc.greater(pc.binary_length(cells), MAX_VALUE_BYTES)
    if pc.any(too_long).as_py():
        shortened = pc.utf8_slice_codeunits(cells, 0, MAX_VALUE_BYTES // MAX_BYTES_PER_CHARACTER)
        cells = pc.if_else(too_long, shortened, cells)
    return pc.replace_substring(cells, "\n", " ")
