"""Changes to a graph, from whatever holds them in memory."""

from collections.abc import Callable, Mapping, Set, Sized
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import scipy.sparse as sp

from honestone.data.graph import Graph
from honestone.estimators.frames import edge_table, is_matrix, node_table
from honestone.readers.formats.matrices import sparse_edges
from honestone.readers.formats.network import from_networkx, network_edges
from honestone.readers.options import NO_LIMITS, ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.table import Table
from honestone.readers.versions.changes import Changes, Tuples

_NO_ROWS = Table([], [], np.empty(0, int))


def changes_to(
    parent: Graph, edges: Any, remove: Any, since: Any, tables: Mapping[str, Any], options: Mapping[str, Any]
) -> Changes:
    is_timed = parent.events is not None
    return Changes(
        None if edges is None else _edges(edges, options.get("time_column") or ("time" if is_timed else None)),
        None if remove is None else _table(list(remove) if isinstance(remove, Set) else remove, None),
        None if since is None else str(since),
        {part: _NO_ROWS if _is_empty(table) else node_table(part, table, edges) for part, table in tables.items()},
        options,
        limits=NO_LIMITS,
    )


def _edges(source: Any, time_column: str | None) -> Path | Table | Tuples | Callable[[ReadOptions], Parsed]:
    if isinstance(source, nx.Graph):
        return partial(_network_edges, source)
    if not _is_empty(source) and is_matrix(source, timed=bool(time_column)):
        return partial(sparse_edges, sp.coo_array(source), read_as=ReadAs(format="matrix"))
    return _table(source, time_column)


def _table(source: Any, time_column: str | None) -> Path | Table | Tuples:
    if isinstance(source, str | PathLike):
        return Path(source)
    if _is_empty(source):
        return _NO_ROWS
    table = edge_table(source, time_column)
    is_list = isinstance(source, list | tuple | np.ndarray)
    has_no_header = is_list and table.labels[:2] == ["source", "target"] and not isinstance(source[0], Mapping)
    return Tuples(table, may_have_more=True) if has_no_header else table


def _network_edges(network: nx.Graph, options: ReadOptions) -> Parsed:
    options = options.model_copy(update={"id_attribute": options.id_attribute or "id"})
    return network_edges(from_networkx(network), options, ReadAs(format="networkx"))


def _is_empty(source: Any) -> bool:
    """On a quiet day, a list or a table has no rows."""
    return isinstance(source, Sized) and not (isinstance(source, str) or sp.issparse(source)) and len(source) == 0
