"""A graph with its roles, for Gephi and Cytoscape. Streamed, where NetworkX would hold every edge in memory."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.graph import OUTWARD, Graph
from honestone.data.result import Result
from honestone.errors import InputError
from honestone.exports.pieces import lines, xml_escaped
from honestone.numerics.arrays import Array, chunks

ROWS_AT_ONCE = 1 << 13
NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
# Gephi shows a node's `label`, and Cytoscape its `name`.
KEYS = {"label": "string", "name": "string", "role": "int", "role_name": "string", "typicality": "double"}
NESTING_KEYS = {"coarse_role": "int", "coarse_name": "string", "fine_role": "int", "fine_name": "string"}


def graphml(graph: Graph, roles: Result) -> Iterator[bytes]:
    ids = graph.ids.to_arrow()
    if len(unfit := ids.filter(pc.match_substring_regex(ids, NOT_IN_XML))):
        raise InputError(
            f"XML cannot hold the control character in the id {unfit[0].as_py()!r}. Take the roles as CSV."
        )
    return _written(graph, ids, roles)


def _written(graph: Graph, ids: pa.Array, roles: Result) -> Iterator[bytes]:
    summary = roles.summary
    node_keys = KEYS | NESTING_KEYS if summary.fine_roles else KEYS
    keys = [("node", name, kind) for name, kind in node_keys.items()] + [("edge", "weight", "double")]
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, name, kind in keys:
        yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'.encode()
    yield f'<graph edgedefault="{"undirected" if graph.directions is None else "directed"}">\n'.encode()

    def numbered_and_named(column: str, outlines: Sequence[Any], rows: slice) -> list[pa.Array | Array]:
        numbers = roles.column("roles", column)[rows]
        return [numbers, xml_escaped(pa.array([outline.name for outline in outlines])).take(numbers)]

    for rows in chunks(graph.node_count, ROWS_AT_ONCE):
        nodes = xml_escaped(ids[rows])
        columns = [nodes, nodes, *numbered_and_named("role", summary.roles, rows)]
        columns.append(roles.column("roles", "typicality")[rows])
        if summary.fine_roles:
            columns += numbered_and_named("coarse_role", summary.coarse_roles, rows)
            columns += numbered_and_named("fine_role", summary.fine_roles, rows)
        values = zip(node_keys, columns, strict=True)
        yield lines(
            '<node id="', nodes, '">', *(part for key, column in values for part in _data(key, column)), "</node>"
        )

    for rows in chunks(len(graph.indices), ROWS_AT_ONCE):
        sources = np.searchsorted(graph.indptr, np.arange(rows.start, rows.stop), "right") - 1
        targets = graph.indices[rows]
        kept = sources < targets if graph.directions is None else graph.directions[rows] & OUTWARD > 0
        weights = () if graph.weights is None else _data("weight", graph.weights[rows][kept])
        source_ids, target_ids = (xml_escaped(ids.take(ends[kept])) for ends in (sources, targets))
        yield lines('<edge source="', source_ids, '" target="', target_ids, '">', *weights, "</edge>")
    yield b"</graph>\n</graphml>\n"


def _data(key: str, values: pa.Array | Array) -> tuple[str, pa.Array | Array, str]:
    return f'<data key="{key}">', values, "</data>"
