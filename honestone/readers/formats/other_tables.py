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

_CLASS_NAMES = {"label", "labels", "class", "classlabel"}
_FACT_WORDS = {"age", "gender", "sex", "community", "cluster", "role", "degree", "lat", "latitude", "lon", "longitude"}
_OTHER_NODE_WORDS = {"id", "parent", "friend", "neighbour", "neighbor"}
_ZERO_OR_ONE = re.compile(r"[01](\.0*(e\+00)?)?")
_FRACTION = re.compile(r"-?\d*\.\d*[1-9]\d*")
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
    if width > WIDEST_USUAL_EDGE_LIST and len(table.lines) > 1 and _are_flags(table, *range(WIDEST_USUAL_EDGE_LIST)):
        raise InputError("The table's columns hold 0 and 1, like a matrix's. If so, set `format` to adjacency-matrix.")


def node_table_warnings(table: Table, source: int, target: int) -> list[str]:
    """For ends that no option named. A table that is plainly about nodes is refused, and one that may be, warned of."""
    names = table.names or [""] * len(table.columns)
    if _is_plainly_about_nodes(table, names, source, target):
        shown = ", ".join(map(repr, table.labels[:MAX_NAMES_SHOWN])) + ", ..." * (len(names) > MAX_NAMES_SHOWN)
        if_matrix = " If it is a matrix, set `format` to adjacency-matrix." * (len(names) > 3)
        raise InputError(
            f"The columns are {shown}, so this is a table about nodes and not a graph: {_GIVE_IT_AS}{if_matrix} "
            "If it does list edges, name their ends with `source_column` and `target_column`."
        )
    if find_ends(names):
        return []
    if _lists_nodes(table, source, target):
        return [
            f"The cells of column {table.label(target)!r} look like lists of nodes, and each was read as one node. "
            "Give each neighbour a row, or a cell of its own with `format` set to adjacency-list."
        ]
    if _may_be_about_nodes(table, names, source, target):
        return [
            f"Each row is about a different id, and column {table.label(target)!r} may be a fact about it. "
            f"If this is a table about nodes and not a graph, {_GIVE_IT_AS}"
        ]
    return []


def _is_plainly_about_nodes(table: Table, names: list[str], source: int, target: int) -> bool:
    source_name, target_name = squashed(names[source]), squashed(names[target])
    if surely_holds_ids(names[source]) and target_name in _CLASS_NAMES:
        return True
    are_flags = len(names) > 3 and not find_ends(names) and _are_flags(table, source, target)
    if source > 0 and (are_flags or _is_numbered_feature(table, names, source)):
        return _is_unique(table, 0)
    is_id_and_name = surely_holds_ids(names[source]) and target_name == "name"
    is_from_gephi = source_name == "label" and find_id(names) is not None  # whose `Id` may pass for row numbers
    return (is_id_and_name or is_from_gephi) and _is_unique(table, source) and _makes_only_stars(table, source, target)


def _may_be_about_nodes(table: Table, names: list[str], source: int, target: int) -> bool:
    row_count, target_words = len(table.lines), set(words(names[target]))
    holds_facts = {*words(names[source]), *target_words} & _FACT_WORDS or _has_fractions(table, target)
    if row_count > 1 and holds_facts and _is_unique(table, 0):
        return True
    if row_count == 1 or not _is_unique(table, source):
        return False
    is_named_as_node = not _OTHER_NODE_WORDS.isdisjoint(target_words)
    header_is_telling = find_id([names[source]]) is not None and not is_named_as_node
    if table.is_numeric(target) and not is_named_as_node:  # classes, which may equal some ids by chance
        values = table.text(target).unique()
        are_two_classes = row_count > 3 and len(values) == 2 and _are_flags(table, target)
        if header_is_telling or are_two_classes or MIN_NODES_PER_CLASS * len(values) <= row_count:
            return True
    return (header_is_telling or row_count >= MIN_ROWS_OF_NODES) and _makes_only_stars(table, source, target)


def _is_numbered_feature(table: Table, names: list[str], position: int) -> bool:
    """`node1` and `node2` are two ends. `f1` and `f2` are not, if they hold numbers and `f3` follows."""
    *stem, number = words(names[position]) or [""]
    is_one_of_many = number == "1" and [*stem, "3"] in map(words, names) and not sounds_like_a_column(" ".join(stem))
    return is_one_of_many and table.is_numeric(position)


def _lists_nodes(table: Table, source: int, target: int) -> bool:
    """Whether cells such as `b;c` are no source, and their parts are."""
    sources = set(table.sample(source))
    lists = [re.findall(r"[^\s,;|\[\]']+", cell) for cell in table.sample(target) if cell not in sources]
    parts = [part for parts in lists if len(parts) > 1 for part in parts]
    return 2 * sum(part in sources for part in parts) > len(parts) and _is_unique(table, source)


def _is_unique(table: Table, position: int) -> bool:
    sample = table.sample(position)
    return len(set(sample)) == len(sample) and len(table.text(position).unique()) == len(table.lines)


def _makes_only_stars(table: Table, source: int, target: int) -> bool:
    return not pc.any(pc.is_in(table.text(source), table.text(target).unique())).as_py()


def _are_flags(table: Table, *positions: int) -> bool:
    return all(_ZERO_OR_ONE.fullmatch(cell) for position in positions for cell in table.sample(position))


def _has_fractions(table: Table, position: int) -> bool:
    return table.is_numeric(position) and any(map(_FRACTION.fullmatch, table.sample(position)))
