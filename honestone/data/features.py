"""What a user knows about each node: columns of numbers, flags, dates and categories, any of which may have gaps."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Floats, Ints, positions_in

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

    @property
    def category_names(self) -> list[str]:
        return [*self.categories, *self.left_out_cells]

    def categories_of(self, name: str) -> Names:
        return self.left_out_cells[name].names if name in self.left_out_cells else self.categories[name]

    def counts_of(self, name: str) -> Ints:
        """How many nodes have each of a column's categories."""
        if name not in self._counts:
            cells = self.coded(name)
            self._counts[name] = np.bincount(cells.codes[cells.codes >= 0], minlength=len(cells.names))
        return self._counts[name]

    def code_of(self, name: str, category: str) -> int | None:
        """In any letter case or spacing."""
        names = self.categories_of(name)
        if (code := names.find(category)) is not None:
            return code
        if name not in self._folded:
            self._folded[name] = folded(names.to_arrow())
        code = pc.index(self._folded[name], folded(pa.array([category], pa.large_string()))[0]).as_py()
        return None if code < 0 else code

    def excerpt(self, nodes: Ints) -> "Excerpt":
        """A few rows, to encode as they would be among all the others."""
        rows, cells, counts = self.of_nodes(nodes), {}, {}
        for name in self.category_names:
            codes = rows.coded(name).codes
            used = np.unique(codes[codes >= 0])
            cells[name] = Coded(positions_in(used, codes), self.categories_of(name).take(used))
            counts[name] = self.counts_of(name)[used]
        return Excerpt(self.names, rows.values, self.kinds, left_out=self.left_out, cells=cells, counts=counts)

    def row_of(self, values: Floats, texts: dict[str, str | None], replaced: "Excerpt | None") -> "Excerpt":
        """One more row, or one in the place of another. `texts` has its categories, which may be new ones."""
        cells, counts = {}, {}
        for name, text in texts.items():
            code = None if text is None else self.categories_of(name).find(text)
            cells[name] = Coded(np.array([-1 if text is None else 0]), Names.of_one(text or ""))
            is_counted = replaced is not None and replaced.coded(name).text(0) == text
            counts[name] = np.array([1 if code is None else self.counts_of(name)[code] + (not is_counted)])
            if name in self.position_of:
                new_code = len(self.categories[name])
                values[self.position_of[name]] = np.nan if text is None else new_code if code is None else code
        return Excerpt(self.names, values[None], self.kinds, left_out=self.left_out, cells=cells, counts=counts)

    @cached_property
    def _counts(self) -> dict[str, Ints]:
        return {}

    @cached_property
    def _folded(self) -> dict[str, pa.Array]:
        return {}


@dataclass(frozen=True, kw_only=True)
class Excerpt(Features):
    """Some rows of a table, with only the categories that they use. `values` keeps the codes of the whole table."""

    cells: dict[str, Coded]
    counts: dict[str, Ints]  # in the whole table

    def has(self, name: str) -> bool:
        return name in self.cells or super().has(name)

    def kind_of(self, name: str) -> FeatureKind:
        return "category" if name in self.cells else super().kind_of(name)

    def coded(self, name: str) -> Coded:
        return self.cells[name] if name in self.cells else super().coded(name)

    def counts_of(self, name: str) -> Ints:
        return self.counts[name] if name in self.counts else super().counts_of(name)


def folded(categories: pa.Array) -> pa.Array:
    """Without the differences that do not make another category: letter case, spacing and Unicode form."""
    return pc.replace_substring_regex(pc.utf8_lower(pc.utf8_normalize(categories, "NFKD")), r"\s+", " ")
