"""The graph of a log: a node for each session and each value, and an edge wherever a session has a value."""

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.weblog import SESSION
from honestone.numerics.arrays import Ints
from honestone.readers.logs.attributes import Attribute
from honestone.readers.parsed import PREVIEW_EDGES, typed


def link_sessions_to_values(sessions: Names, attributes: dict[str, Attribute]) -> tuple[Graph, Ints]:
    """The graph, and the number of events behind each edge, in the order of the sessions' rows of the graph."""
    values_in_use = {name: attribute.values_in_use for name, attribute in attributes.items()}
    session_ids = typed(pa.chunked_array([sessions.to_arrow()]), SESSION)
    value_ids = [
        typed(pa.chunked_array([attribute.values.to_arrow().take(values_in_use[name])]), name)
        for name, attribute in attributes.items()
    ]
    ids, (session_nodes, *value_nodes) = Names.encode(session_ids, *value_ids)

    blocks = [np.empty((3, 0), np.int32)]  # each has three rows: sessions, values and counts of events
    for (name, attribute), nodes in zip(attributes.items(), value_nodes, strict=True):
        entries = attribute.visits[:, values_in_use[name]].tocoo()
        blocks.append(np.stack([session_nodes[entries.row], nodes[entries.col], entries.data]))
    sources, targets, visits = np.hstack(blocks)
    by_source_then_target = np.argsort(sources * np.int64(len(ids)) + targets)
    return Graph.from_edges(ids, sources, targets), visits[by_source_then_target]


def preview_edges(graph: Graph) -> Ints:
    """The edges of the first sessions, as rows of a session's node and a value's node."""
    first_entry = graph.indptr[graph.of_type(SESSION).start]
    entries = first_entry + np.arange(min(PREVIEW_EDGES, graph.edge_count))
    sessions = np.searchsorted(graph.indptr, entries, "right") - 1
    return np.column_stack([sessions, graph.indices[entries]])
