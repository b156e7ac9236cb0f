"""Features as a matrix for a model, with the same columns on any graph that the model is applied to."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.features import FeatureKind, Features, folded
from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.runtime.peak_memory import FLOAT32

MAX_CATEGORY_COLUMNS = 24  # for one feature
MAX_NAMES_SHOWN = 5  # in a message

_KIND_WORDS = {"number": "numbers", "flag": "true and false", "date": "dates", "category": "categories"}


@dataclass(frozen=True)
class EncodedColumn:
    """A `category` column is 1 where the feature has that value. A `frequency` counts the nodes that share a value."""

    feature: str
    kind: Literal["number", "flag", "date", "category", "frequency"]
    category: str | None = None

    @property
    def feature_kind(self) -> FeatureKind:
        return "category" if self.kind == "frequency" else self.kind


@dataclass(frozen=True)
class FeatureEncoding:
    """Matches another graph's columns by name and its categories by text.

    Attributes
    ----------
    columns
        What each column of the matrix holds. Those of one feature are side by side.
    means
        Of each column where it was fitted. If None, gaps are filled with the means of the graph at hand.
    gap_columns
        A position in `columns` for each feature that had gaps where it was fitted.
    left_out
        The columns that had been left out of the features that it was fitted to.
    """

    columns: list[EncodedColumn]
    means: Floats | None = None
    gap_columns: list[int] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @classmethod
    def fit(cls, features: Features) -> Self:
        columns = [column for name in features.names for column in _columns_for(features, name)]
        means, gap_columns = _means_and_gap_columns(cls(columns).encode(features))
        one_per_feature = {columns[position].feature: position for position in gap_columns}
        return cls(columns, means, list(one_per_feature.values()), features.left_out)

    @classmethod
    def of_numbers(cls, names: list[str]) -> Self:
        """For a model that was stored with only the names of its columns."""
        return cls([EncodedColumn(name, "number") for name in names])

    @property
    def kinds(self) -> dict[str, FeatureKind]:
        """The kind of each feature that it reads, by name."""
        return {column.feature: column.feature_kind for column in self.columns}

    @property
    def finite_columns(self) -> list[EncodedColumn]:
        """For each column of `encode_finite`, the one of `columns` that it comes from."""
        return [*self.columns, *(self.columns[position] for position in self.gap_columns)]

    def check(self, features: Features | None) -> None:
        """Raise an `InputError` unless these features can be encoded. They may have more columns, in any order."""
        if features is None:
            raise InputError(
                f"The model was fitted on the features {list(self.kinds)[:MAX_NAMES_SHOWN]}, and this graph has none. "
                "Give it a `features` table."
            )
        if missing := [name for name in self.kinds if not features.has(name)]:
            raise InputError(
                f"The model was fitted on other feature columns: this graph lacks {missing[:MAX_NAMES_SHOWN]}. "
                "Give it the same columns in `features`."
            )
        for name, kind in self.kinds.items():
            if not _can_be_read_as(kind, features, name):
                remedy = "Name it in `category_columns`" if kind == "category" else "Write it the same way in both"
                raise InputError(
                    f"The feature {name!r} held {_KIND_WORDS[kind]} when the model was fitted, "
                    f"and holds {_KIND_WORDS[features.kind_of(name)]} in this graph. {remedy}."
                )

    def encode(self, features: Features) -> Floats:
        """A float32 matrix with a row per node, and NaN for an empty cell. It may be `features.values` itself."""
        self.check(features)
        if "category" not in self.kinds.values():
            names = [column.feature for column in self.columns]
            if names == features.names:
                return features.values
            return features.values[:, [features.position_of[name] for name in names]]

        matrix = np.empty((len(features.values), len(self.columns)), np.float32)
        start = 0
        for name, group in groupby(self.columns, key=lambda column: column.feature):
            columns = list(group)
            if columns[0].feature_kind == "category":
                matrix[:, start : start + len(columns)] = _encode_categories(features, columns)
            else:
                matrix[:, start] = features.column(name)
            start += len(columns)
        return matrix

    def encode_finite(self, features: Features) -> Floats:
        """As `encode`, with the mean in each gap. A 0/1 column follows for each of `gap_columns`: 1 marks a gap."""
        return self.filled(self.encode(features))

    def filled(self, matrix: Floats) -> Floats:
        """From what `encode` gives to what `encode_finite` does."""
        if not self.gap_columns and not np.isnan(matrix.sum(dtype=np.float64)):
            return matrix
        is_gap = np.isnan(matrix)
        finite = np.hstack([matrix, is_gap[:, self.gap_columns]], dtype=np.float32)
        means = _means_and_gap_columns(matrix)[0] if self.means is None else self.means
        np.copyto(finite[:, : len(self.columns)], means, where=is_gap)
        return finite

    def describe(self, features: Features, column: EncodedColumn | int, node: int) -> str:
        """A node's cell in plain words, such as "country is 'DE'". `column` is one of `columns`, or its position."""
        column = column if isinstance(column, EncodedColumn) else self.columns[column]
        name = column.feature
        if column.feature_kind == "category":
            return f"{name} is {_category_in_words(features, name, node, column.kind == 'frequency')}"
        return f"{name} is {_value_in_words(features.column(name)[node], column.feature_kind)}"


def finite_values(features: Features) -> Floats:
    """For a method that has no model to apply to another graph."""
    return FeatureEncoding.fit(features).encode_finite(features)


def estimated_width(features: Features) -> int:
    """At least as many as the columns of `finite_values`, and found without counting the categories."""
    more_columns = sum(width - 1 for width in _category_widths(features))
    return len(features.names) + more_columns + int(np.count_nonzero(features.has_gaps))


def encoding_bytes(features: Features) -> int:
    """The size of the arrays that `finite_values` makes. Plain numbers need none."""
    cells = len(features.values) * estimated_width(features)
    encoded = FLOAT32 * cells if features.categories else 0
    one_feature = FLOAT32 * len(features.values) * max(_category_widths(features), default=0)
    mask_and_filled = (1 + FLOAT32) * cells if features.has_gaps.any() else 0
    return encoded + max(one_feature, mask_and_filled)


def _category_widths(features: Features) -> list[int]:
    return [min(len(names), MAX_CATEGORY_COLUMNS + 1) for names in features.categories.values()]


def _columns_for(features: Features, name: str) -> list[EncodedColumn]:
    kind = features.kind_of(name)
    if kind != "category":
        return [EncodedColumn(name, kind)]
    counts = features.counts_of(name)
    commonest = np.argsort(-counts, kind="stable")[:MAX_CATEGORY_COLUMNS]
    needs_frequency = len(counts) > MAX_CATEGORY_COLUMNS
    if needs_frequency:
        commonest = commonest[counts[commonest] > 1]  # a column for one node would only name that node
    columns = [EncodedColumn(name, "category", features.categories_of(name)[code]) for code in commonest.tolist()]
    return [*columns, EncodedColumn(name, "frequency")] if needs_frequency else columns


def _encode_categories(features: Features, columns: list[EncodedColumn]) -> Floats:
    cells = features.coded(columns[0].feature)
    categories = pa.array([column.category for column in columns if column.kind == "category"], pa.large_string())
    column_of_code = pc.index_in(folded(cells.names.to_arrow()), folded(categories)).fill_null(-1).to_numpy()
    # A row for each code, and a last row of NaN for the code -1.
    by_code = np.full((len(cells.names) + 1, len(columns)), np.nan, np.float32)
    by_code[:-1] = column_of_code[:, None] == np.arange(len(columns))
    if columns[-1].kind == "frequency":
        by_code[:-1, -1] = features.counts_of(columns[0].feature)
    return by_code[cells.codes]


def _means_and_gap_columns(matrix: Floats) -> tuple[Floats, list[int]]:
    """The mean of each column's filled cells, or 0 if it has none; and the columns that have gaps."""
    means = matrix.sum(axis=0, dtype=np.float64) / max(len(matrix), 1)
    if not np.isnan(means).any():
        return means.astype(np.float32), []
    is_filled = ~np.isnan(matrix)
    filled_counts = np.count_nonzero(is_filled, axis=0)
    means = matrix.sum(axis=0, dtype=np.float64, where=is_filled) / np.maximum(filled_counts, 1)
    return means.astype(np.float32), np.flatnonzero(filled_counts < len(matrix)).tolist()


def _can_be_read_as(kind: FeatureKind, features: Features, name: str) -> bool:
    """Flags are the numbers 0 and 1, and an empty column is of any kind."""
    actual_kind = features.kind_of(name)
    if actual_kind != "number":
        return kind == actual_kind or (kind, actual_kind) == ("number", "flag")
    if kind == "number":
        return True
    values = features.column(name)
    filled = values[~np.isnan(values)]
    return len(filled) == 0 or (kind == "flag" and bool(np.isin(filled, (0, 1)).all()))


def _category_in_words(features: Features, name: str, node: int, with_frequency: bool) -> str:
    cells = features.coded(name)
    code = int(cells.codes[node])
    if code < 0:
        return "empty"
    if not with_frequency:
        return repr(cells.names[code])
    count = features.counts_of(name)[code]
    return f"{cells.names[code]!r}, which " + (f"{count:,} nodes share" if count > 1 else "no other node has")


def _value_in_words(value: np.float32, kind: FeatureKind) -> str:
    if np.isnan(value):
        return "empty"
    if kind == "flag":
        return "true" if value else "false"
    if kind == "date":
        return str(np.datetime64(int(np.floor(value)), "D"))
    # The shortest digits that identify the float32, so that 0.1 does not become 0.10000000149.
    return repr(float(np.format_float_scientific(value))).removesuffix(".0")
