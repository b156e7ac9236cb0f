"""What GraphML, GEXF, GML, Pajek and JSON all describe: nodes and edges with attributes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import Table

NAMING_ATTRIBUTES = ("label", "name")
_BOOKKEEPING = {"id", "key", "index", "networkx_key"}

Attributes = dict[str, Any]


@dataclass(frozen=True)
class Network:
    nodes: dict[Any, Attributes]  # by the file's own ids
    edges: list[tuple[Any, Any, Attributes]]
    directed: bool
    warnings: list[str] = field(default_factory=list)


def network_edges(network: Network, options: ReadOptions, read_as: dict[str, Any]) -> Parsed:
    warnings = [*network.warnings]
    nodes: dict[Any, Attributes] = {end: {} for edge in network.edges for end in edge[:2]} | network.nodes
    attribute, names = _names(nodes, options.id_attribute, warnings)
    ids = _column("id", names, "Node").ids(0)
    position_of = {node: position for position, node in enumerate(nodes)}
    ends = np.array([position_of[end] for edge in network.edges for end in edge[:2]], int).reshape(-1, 2)

    present = sorted({str(name) for *_, attributes in network.edges for name in attributes} - _BOOKKEEPING)
    weight = _find(options.weight_column, present, "edges") if options.weight_column else None
    if ignored := [repr(name) for name in present if name != weight]:
        remedy = "" if weight else " If one holds weights, `weight_column` keeps them."
        warnings.append(f"These attributes of the edges were ignored: {', '.join(ignored[:20])}.{remedy}")
    if options.directed and not network.directed:
        warnings.append("The file is not marked as directed, so each edge points the way that it is listed.")
    return Parsed(
        ids.take(ends[:, 0]),
        ids.take(ends[:, 1]),
        read_as | {"id_attribute": attribute} | ({"weight_column": weight} if weight else {}),
        warnings,
        nodes=ids.take(np.setdiff1d(np.arange(len(ids)), ends)),
        weights=_weights(network, weight) if weight else None,
        marked_directed=network.directed,
    )


def _names(nodes: dict[Any, Attributes], wanted: str | None, warnings: list[str]) -> tuple[str, list[str]]:
    """The attribute that names the nodes, and their names. A node without it goes by its id."""
    present = sorted({str(name) for attributes in nodes.values() for name, value in attributes.items() if _text(value)})
    usual = [name for word in NAMING_ATTRIBUTES for name in present if name.lower() == word]
    for attribute in [_find(wanted, [*present, "id"], "nodes")] if wanted else [*usual[:1], "id"]:
        names = [(attribute != "id" and _text(own.get(attribute))) or _text(node) for node, own in nodes.items()]
        if len(set(names)) == len(names):
            return attribute, names
        repeated = f"Several nodes have the {attribute} {Counter(names).most_common(1)[0][0]!r}"
        warnings.append(f"{repeated}, so the file's own ids name the nodes.")
    raise InputError(f"{repeated}, so it cannot name them. Choose another with `id_attribute`.")


def _find(wanted: str, present: list[str], owners: str) -> str:
    for name in sorted(present, key=lambda name: name != wanted):
        if name.lower() == wanted.lower():
            return name
    raise InputError(f"The {owners} have no attribute {wanted!r}. They have: {', '.join(present) or 'none'}.")


def _weights(network: Network, attribute: str) -> Floats:
    """Gephi and Pajek leave out a weight of 1."""
    given = [_text(attributes.get(attribute, 1)) for *_, attributes in network.edges]
    return read_weights(_column(attribute, given, "Edge"), 0, "point")


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip().encode(errors="backslashreplace").decode()


def _column(name: str, values: list[str], unit: str) -> Table:
    return Table([name], [pa.chunked_array([values], pa.string())], np.arange(1, len(values) + 1), [], {}, [], unit)
