"""The `labels` table: one column of classes, or a column of 0 and 1 for each class."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.graph import Labels
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.look_alikes import look_alike_warnings
from honestone.readers.tables.feature_kinds import FALSE_WORDS, GAP_MARKERS, TRUE_WORDS, is_one_of
from honestone.readers.tables.node_rows import find_columns
from honestone.readers.tables.node_tables import MAX_CLASSES, describe_row, match_rows_to_nodes
from honestone.readers.tables.numbers import are_numbers, parse_numbers
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import holds_classes

_LIKELY_CLASSES = ("none", "nil", "-", "--")  # gap markers that are as often a class among other words
_ZERO_FRACTION = r"^(-?\d+)\.0$"


class LabelRows(NamedTuple):
    """Where a table has its labels."""

    positions: list[int]  # the columns of classes
    rows: Ints  # those that are about nodes of the graph
    nodes: Ints  # the node of each of those
    table: Table  # its messages name a row's node


def read_labels(table: Table, ids: Names) -> Labels:
    positions, rows, nodes, table = find_label_rows(table, ids)
    if len(positions) == 1:
        return checked(one_class_each(table.text(positions[0]).take(rows), nodes, table.warnings))
    return checked(several_classes_each(table, positions, rows, nodes))


def find_label_rows(table: Table, ids: Names) -> LabelRows:
    id_column, value_columns = find_columns(table, ids)
    if not value_columns:
        raise InputError("The table has no column of classes beside its ids.")
    rows, nodes = match_rows_to_nodes(table, id_column, ids)
    class_columns = [position for position in value_columns if holds_classes(table.label(position))]
    if len(class_columns) == 1 and len(value_columns) > 1:
        table.warnings.append(
            f"Classes were read from column {table.label(class_columns[0])!r}, and the others were ignored."
        )
        value_columns = class_columns
    return LabelRows(value_columns, rows, nodes, replace(table, describe_row=partial(describe_row, table, id_column)))


def checked(labels: Labels) -> Labels:
    if len(labels.nodes) == 0:
        raise InputError("No node of the graph has a label.")
    if len(labels.classes) > MAX_CLASSES:
        raise InputError(f"There are {len(labels.classes)} classes, and at most {MAX_CLASSES} are allowed.")
    return labels


def one_class_each(cells: pa.ChunkedArray, nodes: Ints, warnings: list[str]) -> Labels:
    spellings = cells.unique()
    is_labelled = ~np.asarray(pc.is_in(cells, _spellings_of_no_label(spellings, warnings)))
    if len(_without_zero_fraction(spellings).unique()) < len(spellings):  # `1` and `1.0`, from files that were joined
        cells = _without_zero_fraction(cells)
    classes, (class_of_node,) = Names.encode(cells.filter(is_labelled))
    warnings.extend(look_alike_warnings(classes, "classes"))
    return Labels(classes.to_arrow().to_pylist(), nodes[is_labelled], class_of_node)


def _spellings_of_no_label(spellings: pa.Array, warnings: list[str]) -> pa.Array:
    """`NA` is no label among numbers, or among true and false. Among other words it may be a class, so it stays one."""
    is_gap = is_one_of(spellings, GAP_MARKERS)
    others, markers = spellings.filter(~is_gap), [marker for marker in spellings.filter(is_gap).to_pylist() if marker]
    if len(others) > 1 and (are_numbers(others) | is_one_of(others, TRUE_WORDS + FALSE_WORDS)).all():
        if markers:
            warnings.append(f"Nodes whose class is {' or '.join(map(repr, markers))} count as unlabelled.")
        return spellings.filter(is_gap)
    if doubtful := [marker for marker in markers if marker.lower() not in _LIKELY_CLASSES]:
        warnings.append(f"{doubtful[0]!r} was read as a class. If it means that there is no label, empty it.")
    return pa.array([""], spellings.type)


def _without_zero_fraction(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.replace_substring_regex(cells, _ZERO_FRACTION, r"\1")


def several_classes_each(table: Table, positions: list[int], rows: Ints, nodes: Ints) -> Labels:
    """A row that is all gaps is unlabelled. A gap beside filled cells may mean 0 or not known, so it is refused."""
    shape = (len(positions), len(table.lines))
    has_class, is_gap = np.empty(shape, bool), np.empty(shape, bool)
    for index, position in enumerate(positions):
        spellings, (spelling_of_cell,) = Names.encode(table.text(position))
        text = spellings.to_arrow()
        numbers = parse_numbers(pa.chunked_array([text]), "point")
        has_class[index] = (is_one_of(text, TRUE_WORDS) | (numbers == 1))[spelling_of_cell]
        lacks_class = (is_one_of(text, FALSE_WORDS) | (numbers == 0))[spelling_of_cell]
        is_gap[index] = is_one_of(text, GAP_MARKERS)[spelling_of_cell]
        fault = (
            "is not 0 or 1, as one of several classes must be. If one column holds each node's class, call it `label`"
        )
        table.refuse(~(has_class[index] | lacks_class | is_gap[index]), position, fault)
    is_labelled = np.count_nonzero(is_gap, axis=0) < len(positions)
    for position, gaps in zip(positions, is_gap, strict=True):
        table.refuse(gaps & is_labelled, position, "has no value. Write 0 or 1, or empty the whole row")
    is_kept = is_labelled[rows]
    return Labels([table.label(position) for position in positions], nodes[is_kept], has_class.T[rows[is_kept]])
