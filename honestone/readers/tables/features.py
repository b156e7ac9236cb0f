"""The `features` table: a row for each node, with columns of numbers, flags, dates and categories."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.features import FeatureKind, Features
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.options import FeatureOptions
from honestone.readers.report import ReadAs
from honestone.readers.tables.amounts import as_bare_numbers
from honestone.readers.tables.categories import is_unique_to_each_node, read_categories
from honestone.readers.tables.feature_dates import read_days
from honestone.readers.tables.feature_kinds import (
    TRUE_WORDS,
    filled_sample,
    infer_kind,
    is_one_of,
    plain_numbers,
    share_matching,
    with_null_gaps,
)
from honestone.readers.tables.node_rows import find_columns, warn_of_nodes_without_rows, with_header
from honestone.readers.tables.node_tables import describe_row, match_rows_to_nodes
from honestone.readers.tables.numbers import FLOAT32_MAX, are_numbers, infer_decimal, parse_numbers
from honestone.readers.tables.table import MAX_CELL_SHOWN, SAMPLE_ROWS, Table

MAX_COLUMNS_NAMED = 10  # in a warning
MIN_DOUBTFUL_SHARE = 0.25  # of a column of categories, for a warning that it may be meant as numbers or dates

_AMOUNT = r"^[-+(<>~]?\p{Sc}? ?-?\d[\d.,' ]*( ?[%\p{Sc}]| \pL{1,3}|kg|cm|km|[kKM])?\)?$"  # such as `12 kg` or `1.2K`
_CODE = r"^(0\d{2,}|\d{15,}|\+\d[\d ]{9,})$"  # such as the zip code `02134`, a card's number or a telephone number
_DATE_AMONG_WORDS = r"^\d{4}-\d\d-\d\d |^\d\d?\.? (de )?\pL+\.? (de )?(19|20)\d\d\b"  # such as `4 März 2021`


@dataclass(frozen=True)
class FeatureRows:
    """Where a table has its features."""

    table: Table  # with its header, if that had been missed
    id_column: int
    positions: list[int]  # of the other columns
    rows: Ints  # those that are about nodes of the graph
    nodes: Ints  # the node of each of those

    def named_categories(self, options: FeatureOptions) -> list[int]:
        positions = self.table.find_each(options.category_columns)
        if self.id_column in positions:
            name = self.table.label(self.id_column)
            raise InputError(f"Column {name!r} holds the ids. Take it out of `category_columns`.")
        return positions


def read_features(table: Table, ids: Names, options: FeatureOptions) -> tuple[Features | None, ReadAs]:
    """The features, or None if every column was left out; and how the table was read."""
    found = find_feature_rows(table, ids)
    table, rows, nodes = found.table, found.rows, found.nodes
    warn_of_nodes_without_rows(table, found.id_column, ids, nodes)
    named_categories = found.named_categories(options)
    kinds, by_column = read_columns(table, found.positions, named_categories, options)
    values = by_column.T[rows]
    if len(nodes) < len(ids):
        values, of_rows = np.full((len(ids), len(kinds)), np.nan, np.float32), values
        values[nodes] = of_rows

    cells = {}
    for position, (name, kind) in zip(found.positions, kinds.items(), strict=True):
        if kind == "category":
            of_table = _read_category_column(table, position, rows, position in named_categories)
            cells[name] = Coded(np.full(len(ids), -1, np.int32), of_table.names)
            cells[name].codes[nodes] = of_table.codes
    features = features_from(kinds, values, cells, table.warnings)
    return features, table.read_as | kinds_read_as(features) if features else table.read_as


def find_feature_rows(table: Table, ids: Names) -> FeatureRows:
    table = with_header(table, ids)
    id_column, positions = find_columns(table, ids)
    if not positions:
        raise InputError(f"The table has no column of features beside its ids. Its columns are {table.listing()}.")
    rows, nodes = match_rows_to_nodes(table, id_column, ids)
    names = [table.label(position) for position in positions]
    if len(set(names)) < len(names):
        raise InputError(f"Two columns are called {Counter(names).most_common(1)[0][0]!r}. Rename one.")
    table = replace(table, describe_row=partial(describe_row, table, id_column))
    return FeatureRows(table, id_column, positions, rows, nodes)


def features_from(
    kinds: dict[str, FeatureKind], values: Floats, cells: dict[str, Coded], warnings: list[str]
) -> Features | None:
    """`kinds` names the columns of `values`. Those of categories are filled in from `cells`, or else left out."""
    categories, left_out = {}, {}
    for index, name in enumerate(kinds):
        if name not in cells:
            continue
        column = cells[name]
        values[:, index] = np.where(column.codes < 0, np.nan, column.codes)
        if is_unique_to_each_node(column):
            left_out[name] = column
        elif len(column.names):
            categories[name] = column.names

    names = [name for name in kinds if name not in left_out]
    if left_out:
        warnings.append(f"Text that is unique to each node, or nearly, was left out: {_listed(list(left_out))}.")
        values = values.compress([name not in left_out for name in kinds], axis=1)
    if empty := [names[index] for index in np.flatnonzero(np.isnan(values).all(axis=0))]:
        warnings.append(f"No node has a number, a date or text in {_listed(empty)}.")
    # A column of categories with no value counts as one of numbers, as any other empty column does.
    other_kinds = {name: kinds[name] for name in names if kinds[name] in ("flag", "date") or name in categories}
    return Features(names, values, other_kinds, categories, list(left_out), left_out, list(kinds)) if names else None


def read_columns(
    table: Table, positions: list[int], named_categories: list[int], options: FeatureOptions
) -> tuple[dict[str, FeatureKind], Floats]:
    """Each column's kind, and a matrix with a row for each column. The rows for categories are left as NaN."""
    by_column = np.full((len(positions), len(table.lines)), np.nan, np.float32)
    row_of = dict(zip(positions, by_column, strict=True))
    kinds: dict[int, FeatureKind] = dict.fromkeys(positions, "number")
    table = replace(table, columns=list(table.columns))  # amounts lose their units in this copy
    divisors = {}  # for each column of numbers that is unread, since it needs the decimal mark
    for position in positions:
        if position in named_categories:
            kinds[position] = "category"
            continue
        cells = table.columns[position]
        numbers = plain_numbers(cells)
        if numbers is None:
            cells = with_null_gaps(cells)
            numbers = plain_numbers(cells)
        if numbers is not None:
            row_of[position][:] = _within_range(table, position, numbers)
        elif amounts := as_bare_numbers(cells):
            table.columns[position], divisors[position] = amounts.cells.fill_null(""), amounts.divisor
        else:
            kinds[position] = infer_kind(cells)
            if kinds[position] == "flag":
                row_of[position][:] = np.where(np.asarray(cells.is_null()), np.nan, is_one_of(cells, TRUE_WORDS))
            elif kinds[position] == "date":
                row_of[position][:] = read_days(table, position, cells, options.date_order)
            elif kinds[position] == "number":
                divisors[position] = 1

    of_numbers = [position for position in positions if kinds[position] == "number"]
    as_text = [position for position in of_numbers if pa.types.is_string(table.columns[position].type)]
    decimal = options.decimal or infer_decimal(table, as_text)
    # With a decimal comma, Arrow's reading of `1.000` is wrong too.
    for position in as_text if decimal == "comma" else divisors:
        row_of[position][:] = _read_numbers(table, position, decimal) / divisors.get(position, 1)
    _warn_of_codes(table, of_numbers)
    return {table.label(position): kind for position, kind in kinds.items()}, by_column


def _read_numbers(table: Table, position: int, decimal: str) -> Floats:
    cells = with_null_gaps(table.columns[position])
    numbers = parse_numbers(cells, decimal)
    is_stray = np.isnan(numbers) & np.asarray(cells.is_valid())
    if is_stray.any():
        fault = "is not a finite number, as others are"
        if are_numbers(cells.filter(is_stray)[:1])[0]:
            fault = f"does not fit the decimal {decimal} of the table's other numbers"
        table.refuse(is_stray, position, f"{fault}. Correct or empty it, or name the column in `category_columns`")
    return _within_range(table, position, numbers)


def _within_range(table: Table, position: int, numbers: Floats) -> Floats:
    table.refuse(abs(numbers) > FLOAT32_MAX, position, "is not a finite number. Correct or empty it")
    return numbers


def _read_category_column(table: Table, position: int, rows: Ints, is_named: bool) -> Coded:
    """`is_named` is whether the user named the column in `category_columns`."""
    name, cells = table.label(position), table.text(position).take(rows)
    categories, warnings = read_categories(cells, name)
    table.warnings.extend(warnings)
    if is_named:
        return categories
    sample = filled_sample(cells.filter(categories.codes >= 0))
    for pattern, remedy in (
        (_AMOUNT, "If it holds amounts, write each as a bare number"),
        (_DATE_AMONG_WORDS, "If it holds dates, write them like 2021-03-04 or 2021-03-04T10:00+01:00"),
    ):
        if share_matching(sample, pattern) >= MIN_DOUBTFUL_SHARE:
            example = sample.filter(pc.match_substring_regex(sample, pattern))[0].as_py()[:MAX_CELL_SHOWN]
            table.warnings.append(
                f"Column {name!r} was read as text, although it has cells such as {example!r}. {remedy}."
            )
    return categories


def _warn_of_codes(table: Table, positions: list[int]) -> None:
    """`positions` are the columns that were read as numbers."""

    def may_hold_codes(position: int) -> bool:
        if table.label(position) in table.categorical:
            return True
        cells = table.columns[position][:SAMPLE_ROWS]
        return not pa.types.is_floating(cells.type) and share_matching(cells.cast(pa.string()), _CODE) > 0

    if names := [table.label(position) for position in positions if may_hold_codes(position)]:
        table.warnings.append(
            f"Cells that may be codes were read as numbers in {_listed(names)}. A number keeps seven digits and no "
            "leading zeros. If they are codes, such as zip codes, name their columns in `category_columns`."
        )


def kinds_read_as(features: Features) -> ReadAs:
    columns: dict[str, list[str]] = {}
    for name, kind in features.kinds.items():
        columns.setdefault(f"{kind}_columns", []).append(name)
    return ReadAs.model_validate(columns)


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MAX_COLUMNS_NAMED} more" if len(names) > MAX_COLUMNS_NAMED else ""
    return f"{'column' if len(names) == 1 else 'columns'} {', '.join(map(repr, names[:MAX_COLUMNS_NAMED]))}{more}"
