"""Tables with a row for each node: `nodes`, `features` and `labels`."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.graph import Features, Labels
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.look_alikes import look_alikes
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.numbers import read_numbers
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import find_id, holds_classes

MAX_CLASSES = 1000


def node_purpose(least_columns: int) -> Purpose:
    return Purpose(lambda cells: find_id(cells) is not None, least_columns)


def read_nodes(table: Table) -> pa.ChunkedArray:
    key, others = _columns(table)
    if others:
        table.warnings.append(f"Ids were read from column {table.label(key)!r}, and the other columns were ignored.")
    return table.ids(key)


def read_features(table: Table, ids: Names, decimal: str | None) -> Features:
    key, others = _columns(table)
    if not others:
        raise InputError(f"The table has no column of numbers beside its ids. Its columns are {table.listing()}.")
    rows, nodes = _match(table, key, ids)
    if len(nodes) < len(ids):
        missing = np.setdiff1d(np.arange(len(ids)), nodes)
        raise InputError(
            f"Column {table.label(key)!r} has no row for node {ids[missing[0]]!r}"
            + (f", nor for {len(missing) - 1} more" if len(missing) > 1 else "")
            + " ".join([". Every node needs its features.", *table.warnings])
        )
    names = [table.label(position) for position in others]
    if len(set(names)) < len(names):
        raise InputError(f"Two columns are called {Counter(names).most_common(1)[0][0]!r}. Rename one.")
    values = read_numbers(table, others, decimal, lambda row: f"node {str(table.columns[key][row])!r}")
    return Features(names, values[rows].astype(np.float32, copy=False))


def read_labels(table: Table, ids: Names) -> Labels:
    """One column of classes, where an empty cell means unlabelled; or a 0/1 column for each class."""
    key, others = _columns(table)
    if not others:
        raise InputError("The table has no column of classes beside its ids.")
    rows, nodes = _match(table, key, ids)
    if len(named := [position for position in others if holds_classes(table.label(position))]) == 1 < len(others):
        table.warnings.append(f"Classes were read from column {table.label(named[0])!r}, and the others were ignored.")
        others = named
    if len(others) == 1:
        given = table.text(others[0]).take(rows)
        labelled = pc.not_equal(given, "").to_numpy()
        if not labelled.any():
            raise InputError("No node of the graph has a label.")
        classes, (values,) = Names.encode(given.filter(labelled))
        labels = Labels(classes.to_arrow().to_pylist(), nodes[labelled], values)
        table.warnings.extend(look_alikes(classes, "classes"))
    else:
        labels = Labels([table.label(position) for position in others], nodes, _flags(table, key, others)[rows])
    if len(labels.classes) > MAX_CLASSES:
        raise InputError(f"There are {len(labels.classes)} classes, and at most {MAX_CLASSES} are allowed.")
    return labels


def _flags(table: Table, key: int, positions: list[int]) -> Flags:
    try:
        flags = read_numbers(table, positions, "point", lambda row: f"node {str(table.columns[key][row])!r}")
        for position, column in zip(positions, flags.T, strict=True):
            table.refuse((column != 0) & (column != 1), position, "is not 0 or 1, as one of several classes must be")
    except InputError as error:
        raise InputError(f"{error} If one column holds each node's class, call it `label`.") from None
    return flags == 1  # type: ignore[no-any-return]


def _columns(table: Table) -> tuple[int, list[int]]:
    """The column of ids, and the others, less any that are empty or only number the rows."""
    names = table.names or []
    unnamed = [position for position, name in enumerate(names) if name in ("", "Unnamed: 0")]
    key = find_id(names)
    if key is None:
        # pandas writes its index with no name, and Parquet puts that last. It holds the ids unless it merely counts.
        counts = unnamed[:1] == [0] and table.counts_up(0) and len(names) > 1 and not table.is_numeric(1)
        key = 1 if counts else unnamed[0] if unnamed and table.is_filled(unnamed[0]) else 0
    skipped = {key, *(position for position in unnamed if table.counts_up(position) or not table.is_filled(position))}
    return key, [position for position in range(len(table.columns)) if position not in skipped]


def _match(table: Table, key: int, ids: Names) -> tuple[Ints, Ints]:
    """The table's rows that are about nodes of the graph, and those nodes, in the nodes' order."""
    listed = table.ids(key)
    found = pc.index_in(listed.cast(pa.large_string()), ids.to_arrow()).fill_null(-1).to_numpy()
    rows = np.flatnonzero(found >= 0)
    if len(rows) == 0:
        raise InputError(
            f"No id in column {table.label(key)!r} is a node of the graph. "
            f"The table begins with {listed[0].as_py()!r}, and the graph with {ids[0]!r}."
        )
    if unknown := len(found) - len(rows):
        first = listed[int(found.argmin())].as_py()
        table.warnings.append(
            f"{unknown} rows were ignored, since their ids are not in the graph. The first is {first!r}."
        )
    rows = rows[np.argsort(found[rows], kind="stable")]
    repeated = np.zeros(len(found), bool)
    repeated[rows[1:]] = np.diff(found[rows]) == 0
    table.refuse(repeated, key, "names a node that already has a row. Keep one row for each node")
    return rows, found[rows]
