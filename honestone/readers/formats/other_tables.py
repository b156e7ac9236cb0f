"""Tables that have two columns to read edges from, and yet hold something else: an array, or facts about nodes."""

import re

import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.formats.other_layouts import WIDEST_USUAL_EDGE_LIST, are_rows_of_ends
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import (
    find_ends,
    find_id,
    sounds_like_a_column,
    squashed,
    surely_holds_ids,
    words,
)

MIN_ROWS_OF_NODES = 10  # with no telling header, fewer rows say nothing of what they are
MIN_NODES_PER_CLASS = 10
MAX_NAMES_SHOWN = 5

_CLASS_NAMES = ("label", "labels", "class", "classlabel")
_OTHER_NODE_WORDS = {"id", "parent", "friend", "neighbour", "neighbor"}
_ZERO_OR_ONE = re.compile(r"[01](\.0*(e\+00)?)?")
_GIVE_IT_AS = "give it as `nodes`, `labels` or `features`, beside a file of edges."


def refuse_arrays(table: Table) -> None:
    """Refuse a table of bare numbers if it is an `edge_index`, or a rectangular matrix of zeros and ones."""
    if table.names and not all(name.isdecimal() for name in table.names):
        return
    width = len(table.columns)
    if len(table.lines) == 2 and are_rows_of_ends(*zip(*map(table.sample, range(width)), strict=True)):
        raise InputError(
            "The table has two rows of node numbers, like a 2 by E `edge_index`. Give its transpose, so that each edge "
            "has a row. If it does list two edges, set `format` to edge-list."
        )
    if width > WIDEST_USUAL_EDGE_LIST and len(table.lines) > 2:
        first_cells = (cell for position in range(WIDEST_USUAL_EDGE_LIST + 1) for cell in table.sample(position))
        if all(map(_ZERO_OR_ONE.fullmatch, first_cells)):
            raise InputError(
                "The table's columns hold 0 and 1, like a matrix's. If so, set `format` to adjacency-matrix."
            )


def node_table_warnings(table: Table, source: int, target: int) -> list[str]:
    """Warn if each source has one row, and the targets are facts and not nodes. Refuse if the header says so too."""
    names = table.names or [""] * len(table.columns)
    if find_ends(names):
        if _are_numbered_features(table, source) and len(set(table.sample(0))) == len(table.sample(0)):
            raise _node_table_error(table)
        return []
    source_name, target_name = squashed(names[source]), squashed(names[target])
    if surely_holds_ids(names[source]) and target_name in _CLASS_NAMES:
        raise _node_table_error(table)
    sample, sources = table.sample(source), table.text(source)
    if len(set(sample)) < len(sample) or len(sources.unique()) < len(sources):
        return []

    values, id_column = table.text(target).unique(), find_id(names)
    makes_only_stars = not pc.any(pc.is_in(sources, values)).as_py()
    is_id_and_name = surely_holds_ids(names[source]) and target_name == "name"
    is_from_gephi = source_name == "label" and id_column is not None  # whose `Id` may pass for row numbers
    if makes_only_stars and (is_id_and_name or is_from_gephi):
        raise _node_table_error(table)
    is_named_as_node = not _OTHER_NODE_WORDS.isdisjoint(words(names[target]))
    may_be_classes = table.is_numeric(target) and not is_named_as_node  # which may equal some ids by chance
    has_few_classes = may_be_classes and MIN_NODES_PER_CLASS * len(values) <= len(sources)
    header_is_telling = (id_column == source or source_name == "name") and not is_named_as_node and len(sources) > 1
    is_telling = header_is_telling or len(sources) >= MIN_ROWS_OF_NODES
    if has_few_classes or (is_telling and (makes_only_stars or (may_be_classes and id_column == source))):
        return [
            f"Each id in column {table.label(source)!r} has just one row, and column {table.label(target)!r} may be a "
            f"fact about it. If this is a table about nodes and not a graph, {_GIVE_IT_AS}"
        ]
    return []


def _are_numbered_features(table: Table, source: int) -> bool:
    """`node1` and `node2` are two ends. `f1` and `f2` are not, if they hold numbers and `f3` follows."""
    names = [words(name) for name in table.names or []]
    stem, number = names[source][:-1], names[source][-1:]
    is_one_of_many = number == ["1"] and [*stem, "3"] in names and not sounds_like_a_column(" ".join(stem))
    return is_one_of_many and source > 0 and table.is_numeric(source)


def _node_table_error(table: Table) -> InputError:
    shown = ", ".join(map(repr, table.labels[:MAX_NAMES_SHOWN])) + (", ..." * (len(table.labels) > MAX_NAMES_SHOWN))
    return InputError(
        f"The columns are {shown}, so this is a table about nodes and not a graph: {_GIVE_IT_AS} "
        "If it does list edges, name their ends with `source_column` and `target_column`."
    )
