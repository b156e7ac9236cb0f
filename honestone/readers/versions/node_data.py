"""A version's attributes, features and labels. A node's new row replaces its whole old one, and the rest are carried.

A column keeps the kind that it has in the parent. Text is coded anew from the old cells and the new together, since
which words are gaps, and which column is unique to each node, depends on all of them.
"""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.attributes import Attribute, Attributes
from honestone.data.features import FeatureKind, Features
from honestone.data.graph import Labels
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.errors import InputError
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.readers.options import FeatureOptions
from honestone.readers.tables.attributes import as_text, read_attributes
from honestone.readers.tables.categories import read_categories
from honestone.readers.tables.features import features_from, find_feature_rows, read_columns
from honestone.readers.tables.labels import checked, find_label_rows, one_class_each, several_classes_each
from honestone.readers.tables.table import Table
from honestone.readers.versions.changes import misfit

_SAME_COLUMNS = "Give each of the parent's columns and no other, or upload the graph whole"


@dataclass(frozen=True)
class Carrier:
    """Moves arrays with an item for each node from the parent's numbering to the version's."""

    ids: Names  # the version's
    old_number: Ints  # of each of them in the parent, or -1

    def values(self, old: Array, gap: float = np.nan) -> Array:
        new = old[self.old_number]
        new[self.old_number < 0] = gap
        return new

    def coded(self, old: Coded) -> Coded:
        return Coded(self.values(old.codes, -1), old.names).without_unused_names()

    def text(self, old: Coded, nodes: Ints, cells: pa.ChunkedArray) -> pa.ChunkedArray:
        """Each node's cell, which is empty for a gap. Those of `nodes` are the new `cells`."""
        codes = self.values(old.codes, -1)
        codes[nodes] = len(old.names) + np.arange(len(nodes))
        texts = pa.concat_arrays([old.names.to_arrow(), cells.cast(pa.large_string()).combine_chunks()])
        return pa.chunked_array([texts.take(pa.array(codes, mask=codes < 0)).fill_null("")])


def carry_attributes(old: Attributes, carrier: Carrier) -> Attributes:
    return {
        name: carrier.coded(column) if isinstance(column, Coded) else carrier.values(column)
        for name, column in old.items()
    }


def update_attributes(
    old: Attributes, carrier: Carrier, table: Table, node_of_row: Ints, decimal: str | None
) -> Attributes:
    """A table with only ids lists its nodes, and leaves their attributes as they are."""
    nodes, row_nodes = np.unique(node_of_row, return_inverse=True)
    of_text = [name for name, column in old.items() if isinstance(column, Coded) and len(column.names)]
    new = read_attributes(replace(table, categorical=[*table.categorical, *of_text]), row_nodes, len(nodes), decimal)
    if not new:
        return carry_attributes(old, carrier)
    if old and set(new) != set(old):
        raise misfit(list(old), list(new), _SAME_COLUMNS)
    gaps = Coded(np.full(carrier.old_number.max() + 1, -1, np.int32), Names.blank(0))
    return {name: _updated_attribute(name, old.get(name, gaps), new[name], nodes, carrier) for name in old or new}


def _updated_attribute(name: str, old: Attribute, new: Attribute, nodes: Ints, carrier: Carrier) -> Attribute:
    if isinstance(old, Coded) and isinstance(new, Coded):
        return as_text(carrier.text(old, nodes, pa.chunked_array([new.to_arrow()])))
    if isinstance(new, Coded) and len(new.names):
        raise InputError(f"Column {name!r} holds numbers in the parent, and text here. Correct it, or empty the cells.")
    numbers = np.full(len(carrier.ids), np.nan) if isinstance(old, Coded) else carrier.values(old)
    numbers[nodes] = np.nan if isinstance(new, Coded) else new
    return numbers


def carry_features(old: Features, carrier: Carrier, warnings: list[str]) -> Features | None:
    kinds = {name: old.kind_of(name) for name in old.table_columns}
    cells = {name: carrier.coded(old.coded(name)) for name, kind in kinds.items() if kind == "category"}
    return features_from(kinds, _carried_values(old, carrier), cells, warnings)


def update_features(old: Features, carrier: Carrier, table: Table, options: FeatureOptions) -> Features | None:
    found = find_feature_rows(table, carrier.ids)
    table = found.table
    position_of = {table.label(position): position for position in found.positions}
    if set(position_of) != set(old.table_columns):
        raise misfit(old.table_columns, list(position_of), _SAME_COLUMNS)
    positions = [position_of[name] for name in old.table_columns]
    of_categories = [position for name, position in position_of.items() if old.kind_of(name) == "category"]
    kinds, by_column = read_columns(table, positions, of_categories + found.named_categories(options), options)
    values = _carried_values(old, carrier)
    values[found.nodes] = by_column.T[found.rows]

    cells = {}
    for name, position, new_values in zip(old.table_columns, positions, by_column, strict=True):
        kinds[name] = _common_kind(old, name, kinds[name], new_values)
        if kinds[name] == "category":
            text = carrier.text(old.coded(name), found.nodes, table.text(position).take(found.rows))
            cells[name], warnings = read_categories(text, name)
            table.warnings.extend(warnings)
    return features_from(kinds, values, cells, table.warnings)


def _carried_values(old: Features, carrier: Carrier) -> Floats:
    """With a column for each of the table's, even if it was left out."""
    if not old.left_out:
        return carrier.values(old.values)
    values = np.full((len(carrier.ids), len(old.table_columns)), np.nan, np.float32)
    values[:, [name in old.position_of for name in old.table_columns]] = carrier.values(old.values)
    return values


def _common_kind(old: Features, name: str, new_kind: FeatureKind, new_values: Floats) -> FeatureKind:
    old_kind, filled = old.kind_of(name), new_values[~np.isnan(new_values)]
    if new_kind == old_kind or (new_kind != "category" and len(filled) == 0):
        return old_kind
    if old_kind == "number" and np.isnan(old.column(name)).all():
        return new_kind
    if {old_kind, new_kind} == {"number", "flag"}:
        return old_kind if np.isin(filled, (0, 1)).all() else "number"
    plural = {"number": "numbers", "flag": "true and false", "date": "dates", "category": "text"}
    raise InputError(
        f"Column {name!r} holds {plural[old_kind]} in the parent, and {plural[new_kind]} here. "
        "Correct it, or upload the graph whole."
    )


def carry_labels(old: Labels, carrier: Carrier) -> Labels | None:
    rows = _label_rows(old, carrier)
    nodes = np.flatnonzero(rows >= 0).astype(np.int32)
    if len(nodes) == 0:
        return None
    values = old.values[rows[nodes]]
    if values.ndim == 2:
        return Labels(old.classes, nodes, values)
    used, values = np.unique(values, return_inverse=True)
    return Labels([old.classes[position] for position in used], nodes, values.astype(np.int32))


def update_labels(old: Labels, carrier: Carrier, table: Table) -> Labels | None:
    """A row with no class takes its node's label away."""
    positions, rows, nodes, table = find_label_rows(table, carrier.ids)
    names = [table.label(position) for position in positions]
    if set(names) != set(old.classes) if old.values.ndim == 2 else len(names) > 1:
        raise misfit(old.classes if old.values.ndim == 2 else ["label"], names, _SAME_COLUMNS)
    old_rows = _label_rows(old, carrier)
    old_rows[nodes] = -1
    kept = np.flatnonzero(old_rows >= 0).astype(np.int32)
    kept_values = old.values[old_rows[kept]]

    if old.values.ndim == 2:
        new = several_classes_each(table, [positions[names.index(name)] for name in old.classes], rows, nodes)
        order = np.argsort(all_nodes := np.append(kept, new.nodes))
        labels = Labels(old.classes, all_nodes[order], np.concatenate([kept_values, new.values])[order])
    else:
        kept_cells = pc.take(pa.array(old.classes, pa.string()), kept_values)
        cells = pa.chunked_array([kept_cells, *table.text(positions[0]).take(rows).chunks])
        order = np.argsort(all_nodes := np.append(kept, nodes))
        labels = one_class_each(cells.take(order), all_nodes[order], table.warnings)
    return checked(labels) if len(labels.nodes) else None


def _label_rows(old: Labels, carrier: Carrier) -> Ints:
    """For each of the version's nodes, its row of `old.values`, or -1."""
    rows = np.full(max(carrier.old_number.max(), old.nodes[-1]) + 1, -1)
    rows[old.nodes] = np.arange(len(old.nodes))
    return carrier.values(rows, -1)
