"""The `features` table: a row for each node, with columns of numbers, flags, dates and categories."""

from collections import Counter
from dataclasses import replace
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
from honestone.readers.tables.categories import is_unique_to_each_node, read_categories
from honestone.readers.tables.dates import SECONDS_PER_DAY, read_dates
from honestone.readers.tables.feature_kinds import (
    TRUE_WORDS,
    filled_sample,
    infer_kind,
    is_one_of,
    plain_numbers,
    share_matching,
    with_null_gaps,
)
from honestone.readers.tables.feature_rows import find_columns, warn_of_nodes_without_rows, with_header
from honestone.readers.tables.node_tables import describe_row, match_rows_to_nodes
from honestone.readers.tables.numbers import FLOAT32_MAX, infer_decimal, parse_numbers
from honestone.readers.tables.table import MAX_CELL_SHOWN, SAMPLE_ROWS, Table
from honestone.readers.tables.times import read_iso

MAX_COLUMNS_NAMED = 10  # in a warning
MIN_AMOUNT_SHARE = 0.25  # of a column of categories, for a warning that it may be meant as numbers

_AMOUNT = r"^[-+(<>~]?\p{Sc}? ?-?\d[\d.,' ]*( ?[%\p{Sc}]| \pL{1,3}|kg|cm|km)?\)?$"  # such as `$1,200` or `12 kg`
_PADDED_CODE = r"^0\d{2,}$"  # such as the zip code `02134`
_NO_DATE = r"^(0000-00-00|0001-01-01)"  # what MySQL, and .NET and Go, write for a date that is not set
_AS_CATEGORIES = "or name the column in `category_columns`"


def read_features(table: Table, ids: Names, options: FeatureOptions) -> tuple[Features | None, ReadAs]:
    """The features, or None if every column was left out; and how the table was read."""
    table = with_header(table, ids)
    id_column, positions = find_columns(table, ids)
    if not positions:
        raise InputError(f"The table has no column of features beside its ids. Its columns are {table.listing()}.")
    rows, nodes = match_rows_to_nodes(table, id_column, ids)
    warn_of_nodes_without_rows(table, id_column, ids, nodes)
    names = [table.label(position) for position in positions]
    if len(set(names)) < len(names):
        raise InputError(f"Two columns are called {Counter(names).most_common(1)[0][0]!r}. Rename one.")
    table = replace(table, describe_row=partial(describe_row, table, id_column))

    named_categories = table.find_each(options.category_columns)
    if id_column in named_categories:
        raise InputError(f"Column {table.label(id_column)!r} holds the ids. Take it out of `category_columns`.")
    kinds, by_column = _read_columns(table, positions, named_categories, options)
    values = by_column.T[rows]
    if len(nodes) < len(ids):
        values, of_rows = np.full((len(ids), len(names)), np.nan, np.float32), values
        values[nodes] = of_rows

    categories, left_out = {}, {}
    for index, (position, name) in enumerate(zip(positions, names, strict=True)):
        if kinds[name] != "category":
            continue
        cells = _read_category_column(table, position, rows, position in named_categories)
        codes = np.full(len(ids), -1, np.int32)
        codes[nodes] = cells.codes
        if is_unique_to_each_node(cells):
            left_out[name] = Coded(codes, cells.names)
        elif len(cells.names):
            categories[name] = cells.names
            values[:, index] = np.where(codes < 0, np.nan, codes)
        else:
            kinds[name] = "number"  # as any other empty column is

    if left_out:
        table.warnings.append(f"Text that is unique to each node, or nearly, was left out: {_listed(list(left_out))}.")
        values = values.compress([name not in left_out for name in names], axis=1)
        names = [name for name in names if name not in left_out]
    if empty := [name for name, is_empty in zip(names, np.isnan(values).all(axis=0), strict=True) if is_empty]:
        table.warnings.append(f"No node has a value in {_listed(empty)}.")
    kinds = {name: kinds[name] for name in names if kinds[name] != "number"}
    features = Features(names, values, kinds, categories, list(left_out), left_out) if names else None
    return features, table.read_as | _read_as(kinds)


def _read_columns(
    table: Table, positions: list[int], named_categories: list[int], options: FeatureOptions
) -> tuple[dict[str, FeatureKind], Floats]:
    """Each column's kind, and a matrix with a row for each column. The rows for categories are left as NaN."""
    by_column = np.full((len(positions), len(table.lines)), np.nan, np.float32)
    kinds: dict[str, FeatureKind] = {}
    unread = []  # the columns of numbers that need the decimal mark
    for index, position in enumerate(positions):
        cells, name = table.columns[position], table.label(position)
        if position in named_categories:
            kinds[name] = "category"
            continue
        numbers = plain_numbers(cells)
        if numbers is None:
            cells = with_null_gaps(cells)
            numbers = plain_numbers(cells)
        kinds[name] = infer_kind(cells) if numbers is None else "number"
        if numbers is not None:
            by_column[index] = _within_range(table, position, numbers)
        elif kinds[name] == "flag":
            by_column[index] = np.where(np.asarray(cells.is_null()), np.nan, is_one_of(cells, TRUE_WORDS))
        elif kinds[name] == "date":
            by_column[index] = _read_days(table, position, cells, options.date_order)
        elif kinds[name] == "number":
            unread.append(position)

    as_text = [
        position
        for position in positions
        if kinds[table.label(position)] == "number" and pa.types.is_string(table.columns[position].type)
    ]
    decimal = options.decimal or infer_decimal(table, as_text)
    # With a decimal comma, Arrow's reading of `1.000` is wrong too.
    for position in as_text if decimal == "comma" else unread:
        by_column[positions.index(position)] = _read_numbers(table, position, decimal)
    _warn_of_padded_codes(table, as_text)
    return kinds, by_column


def _read_numbers(table: Table, position: int, decimal: str) -> Floats:
    cells = with_null_gaps(table.columns[position])
    numbers = parse_numbers(cells, decimal)
    is_stray = np.isnan(numbers) & np.asarray(cells.is_valid())
    table.refuse(is_stray, position, f"is not a finite number, as others are. Correct or empty it, {_AS_CATEGORIES}")
    return _within_range(table, position, numbers)


def _within_range(table: Table, position: int, numbers: Floats) -> Floats:
    table.refuse(abs(numbers) > FLOAT32_MAX, position, "is not a finite number. Correct or empty it")
    return numbers


def _read_days(table: Table, position: int, cells: pa.ChunkedArray, date_order: str | None) -> Floats:
    """Days since 1970, in UTC."""
    cells = pc.if_else(pc.match_substring_regex(cells, _NO_DATE), None, cells)
    seconds = read_iso(cells)
    if seconds is None:
        encoded = pc.dictionary_encode(pc.utf8_lower(cells).cast(pa.large_string()).combine_chunks())
        distinct_seconds, _ = read_dates(encoded.dictionary, date_order)  # each distinct cell is parsed once
        seconds = np.append(distinct_seconds, np.nan)[encoded.indices.fill_null(-1).to_numpy()]
    fault = "may be day or month first, and no row settles it. Set `date_order` to day-first or month-first"
    table.refuse(np.isinf(seconds), position, fault)
    is_stray = np.isnan(seconds) & np.asarray(cells.is_valid())
    table.refuse(is_stray, position, f"is not a date like the others. Correct or empty it, {_AS_CATEGORIES}")

    days = seconds / SECONDS_PER_DAY
    next_midnight = (np.floor(days) + 1).astype(np.float32)
    # float32 holds a recent time to about three minutes, and would round 23:59 to the next day.
    return np.minimum(days.astype(np.float32), np.nextafter(next_midnight, -np.inf))  # type: ignore[no-any-return]


def _read_category_column(table: Table, position: int, rows: Ints, is_named: bool) -> Coded:
    """`is_named` is whether the user named the column in `category_columns`."""
    name, cells = table.label(position), table.text(position).take(rows)
    categories, warnings = read_categories(cells, name)
    table.warnings.extend(warnings)
    sample = filled_sample(cells.filter(categories.codes >= 0))
    if not is_named and share_matching(sample, _AMOUNT) >= MIN_AMOUNT_SHARE:
        example = sample.filter(pc.match_substring_regex(sample, _AMOUNT))[0].as_py()[:MAX_CELL_SHOWN]
        table.warnings.append(
            f"Column {name!r} was read as text, although it has cells such as {example!r}. "
            "If it holds amounts, write each as a bare number."
        )
    return categories


def _warn_of_padded_codes(table: Table, positions: list[int]) -> None:
    first_cells = {table.label(position): table.columns[position][:SAMPLE_ROWS] for position in positions}
    if padded := [name for name, cells in first_cells.items() if share_matching(cells, _PADDED_CODE)]:
        table.warnings.append(
            f"Digits with leading zeros were read as numbers in {_listed(padded)}. "
            "If they are codes, such as zip codes, name their columns in `category_columns`."
        )


def _read_as(kinds: dict[str, FeatureKind]) -> ReadAs:
    columns: dict[str, list[str]] = {}
    for name, kind in kinds.items():
        columns.setdefault(f"{kind}_columns", []).append(name)
    return ReadAs.model_validate(columns)


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MAX_COLUMNS_NAMED} more" if len(names) > MAX_COLUMNS_NAMED else ""
    return f"{'column' if len(names) == 1 else 'columns'} {', '.join(map(repr, names[:MAX_COLUMNS_NAMED]))}{more}"
