"""What a user knows about each node: columns of numbers, flags, dates and categories, any of which may have gaps."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Floats, Ints

FeatureKind: TypeAlias = Literal["number", "flag", "date", "category"]

MAX_CATEGORIES = 2**24  # in one column, since float32 holds no greater code exactly


@dataclass(frozen=True)
class Features:
    """The `features` table, with its rows in the order of the nodes. Models read it through a `FeatureEncoding`.

    Attributes
    ----------
    names
        The names of the columns.
    values
        float32, with a row per node. NaN is an empty cell, or a node that had no row. A flag is 0 or 1, a date is
        in days since 1970, and a category is a position in the column's `categories`.
    kinds
        The kind of each column that is not of numbers, by its name.
    categories
        The distinct values of each column of categories, by its name.
    left_out
        The columns of text that is unique to each node, or nearly. They are not in `names`.
    left_out_cells
        Their cells. No model is fitted to these, but one that was fitted where such a column had repeats reads them.
    table_columns
        `names` and `left_out` together, in the table's order.
    """

    names: list[str]
    values: Floats
    kinds: dict[str, FeatureKind] = field(default_factory=dict)
    categories: dict[str, Names] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    left_out_cells: dict[str, Coded] = field(default_factory=dict)
    table_columns: list[str] = field(default_factory=list)

    @cached_property
    def position_of(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def has_gaps(self) -> Flags:
        """For each column."""
        return np.isnan(self.values.sum(axis=0, dtype=np.float64))  # type: ignore[no-any-return]

    def has(self, name: str) -> bool:
        """Whether a fitted model can read this column, even if it was left out."""
        return name in self.position_of or name in self.left_out_cells

    def kind_of(self, name: str) -> FeatureKind:
        return "category" if name in self.left_out_cells else self.kinds.get(name, "number")

    def column(self, name: str) -> Floats:
        return self.values[:, self.position_of[name]]

    def coded(self, name: str) -> Coded:
        """A column of categories, or one that is all empty, as whole codes."""
        if name in self.left_out_cells:
            return self.left_out_cells[name]
        codes = np.nan_to_num(self.column(name), nan=-1).astype(np.int32)
        return Coded(codes, self.categories.get(name, Names.blank(0)))

    def of_nodes(self, nodes: Ints | Flags) -> Self:
        cells = {name: replace(coded, codes=coded.codes[nodes]) for name, coded in self.left_out_cells.items()}
        return replace(self, values=self.values[nodes], left_out_cells=cells)


def folded(categories: pa.Array) -> pa.Array:
    """Without the differences that do not make another category: letter case, spacing and Unicode form."""
    return pc.replace_substring_regex(pc.utf8_lower(pc.utf8_normalize(categories, "NFKD")), r"\s+", " ")
