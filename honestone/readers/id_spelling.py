"""The options that change which ids are one node: `numeric_ids` and `null_ids`. Without them, ids stay as written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Flags
from honestone.readers.options import GraphOptions
from honestone.readers.parsed import Parsed, typed
from honestone.readers.tables.arrow_types import decimals_as_text
from honestone.readers.tables.node_tables import id_and_value_columns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import split_commas

# Any number of these sizes and lengths fits a decimal of 76 digits. Other ids are left as they are.
MIN_SIZE, MAX_SIZE = 1e-6, 1e37
_NUMBER = r"[-+]?(?:\d{1,37}(?:\.\d{0,18})?(?:[eE][-+]?\d\d?)?|\.\d{1,18})"
_EXACT = pa.decimal256(76, 38)


def type_prefix(types: Sequence[str]) -> str:
    """A pattern for what may stand before an id, such as `user:`."""
    return "(?:" + "|".join(["", *(f"{node_type}:" for node_type in types)]) + ")"


def by_value(ids: pa.Array | pa.ChunkedArray, types: Sequence[str] = ()) -> pa.Array | pa.ChunkedArray:
    """Each number in its plainest spelling: `1.0` and `01` are `1`, and `1e+05` is `100000`. No digit is lost."""
    distinct = ids.unique().cast(pa.string())
    prefix, number = pc.extract_regex(distinct, f"^(?P<prefix>{type_prefix(types)})(?P<number>{_NUMBER})$").flatten()
    size = pc.abs(number.cast(pa.float64()))
    number = pc.if_else(pc.and_(pc.greater_equal(size, MIN_SIZE), pc.less(size, MAX_SIZE)), number, None)
    plain = pc.if_else(pc.equal(size, 0), "0", decimals_as_text(number.cast(_EXACT)))
    respelled = pc.coalesce(pc.binary_join_element_wise(prefix, plain, ""), distinct).cast(ids.type)
    return pc.take(respelled, pc.index_in(ids, distinct.cast(ids.type)))


def respelled_edges(parsed: Parsed, options: GraphOptions) -> Parsed:
    if options.numeric_ids:
        types = options.types or parsed.sides
        lists = ("sources", "targets", "nodes", "target_nodes")
        parsed = replace(parsed, **{name: by_value(getattr(parsed, name), types) for name in lists})
    return _without_null_ends(parsed, options) if options.null_ids else parsed


def respelled_tables(tables: Mapping[str, Table], options: GraphOptions, sides: Sequence[str]) -> dict[str, Table]:
    """The tables about nodes, with their ids read as the edges' are."""
    if not (options.numeric_ids or options.null_ids):
        return dict(tables)
    return {part: _respelled_table(table, options, options.types or sides) for part, table in tables.items()}


def null_row_warnings(count: int) -> list[str]:
    note = f"{count} rows gave no edge, since an end is empty or in `null_ids`. Their other ends were kept as nodes."
    return [note] if count else []


def _without_null_ends(parsed: Parsed, options: GraphOptions) -> Parsed:
    """A row with one end says that this node exists, as the top of a table of managers does."""
    lacks_source, lacks_target = _is_null(parsed.sources, options), _is_null(parsed.targets, options)
    is_edge = ~(lacks_source | lacks_target)
    nodes, target_nodes = (ids.filter(~_is_null(ids, options)) for ids in (parsed.nodes, parsed.target_nodes))
    if len(target_nodes) == 0:  # a matrix has listed its nodes already
        source_type, target_type = options.types or parsed.sides or (None, None)
        lone_sources = typed(parsed.sources.filter(lacks_target & ~lacks_source), source_type)
        lone_targets = typed(parsed.targets.filter(lacks_source & ~lacks_target), target_type)
        nodes = pa.chunked_array([*nodes.chunks, *lone_sources.chunks, *lone_targets.chunks], pa.string())
    return replace(
        parsed,
        sources=parsed.sources.filter(is_edge),
        targets=parsed.targets.filter(is_edge),
        nodes=nodes,
        target_nodes=target_nodes,
        weights=None if parsed.weights is None else parsed.weights[is_edge],
        times=None if parsed.times is None else parsed.times[is_edge],
        warnings=[*parsed.warnings, *null_row_warnings(int(np.count_nonzero(~is_edge)))],
    )


def _respelled_table(table: Table, options: GraphOptions, types: Sequence[str]) -> Table:
    id_column, _ = id_and_value_columns(table)
    if options.numeric_ids:
        table = table.with_column(id_column, by_value(table.text(id_column), types))
    if options.null_ids and (is_null := _is_null(table.text(id_column), options)).any():
        table.warnings.append(f"{is_null.sum()} rows were ignored, since their ids are empty or in `null_ids`.")
        table = table.of_rows(~is_null)
    return table


def _is_null(ids: pa.ChunkedArray, options: GraphOptions) -> Flags:
    nulls = pa.array(["", *split_commas(options.null_ids)])
    return np.asarray(pc.is_in(ids, by_value(nulls) if options.numeric_ids else nulls), bool)
