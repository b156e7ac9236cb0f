"""JSON objects as columns, whatever shape each field has from one object to the next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from honestone.errors import InputError

MAX_FIELDS = 1000  # each becomes a column as long as the table
MAX_DEPTH = 8


def table_of_records(records: Iterable[dict[str, Any]]) -> pa.Table:
    """A column of text for each path, such as `context.ip`. A path through a list gives a column of lists."""
    cells: defaultdict[str, list[str]] = defaultdict(list)
    rows: defaultdict[str, list[int]] = defaultdict(list)
    row_count = 0
    for row_count, record in enumerate(records, 1):
        for path, cell in _leaves(record, (), MAX_DEPTH):
            cells[path].append(cell)
            rows[path].append(row_count - 1)
        if len(cells) > MAX_FIELDS:
            raise InputError(f"The records have more than {MAX_FIELDS} different fields. Keep those that matter.")
    return pa.table({path: _column(cells[path], rows[path], row_count) for path in cells})


def _leaves(value: Any, path: tuple[str, ...], depth: int) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict | list):
        if value is not None:
            yield ".".join(path), str(value).lower() if isinstance(value, bool) else str(value)
    elif depth and isinstance(value, dict):
        for name, child in value.items():
            yield from _leaves(child, (*path, name), depth - 1)
    elif depth:
        for item in value:
            yield from _leaves(item, path, depth - 1)


def _column(cells: list[str], rows: list[int], row_count: int) -> pa.Array:
    counts = np.bincount(rows, minlength=row_count)
    offsets = np.cumulative_sum(counts, include_initial=True)
    if counts.max() == 1:
        return pa.array(cells).take(pa.array(offsets[:-1], mask=counts == 0))
    return pa.LargeListArray.from_arrays(offsets, pa.array(cells))
