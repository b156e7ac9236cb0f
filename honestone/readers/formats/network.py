"""What GraphML, GEXF, GML, Pajek and node-link JSON share: nodes and edges that have attributes."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.readers.file_format import FileFormat, InputFile, starts_with
from honestone.readers.options import Format, ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import Table

NAMING_ATTRIBUTES = ("label", "name")  # in order of preference
MAX_ATTRIBUTES_SHOWN = 20
_BOOKKEEPING_ATTRIBUTES = {"id", "key", "index", "networkx_key"}  # writers add these to edges, so nobody misses them

Attributes = dict[str, object]  # whatever the file says of one node or edge
Edge = tuple[Hashable, Hashable, Attributes]


@dataclass(frozen=True)
class Network:
    nodes: dict[Hashable, Attributes]  # by the ids that the file's edges refer to
    edges: list[Edge]
    directed: bool
    warnings: list[str] = field(default_factory=list)


def network_format(name: Format, parse: Callable[[str], Network], signature: str) -> FileFormat:
    """A format whose text is parsed whole. `signature` is a regular expression for how that text begins."""

    def read_edges(file: InputFile) -> Parsed:
        file.source.check_whole_size(name)
        return network_edges(parse(file.text.path.read_text("utf-8")), file.options, file.text.read_as)

    return FileFormat(name, read_edges=read_edges, has_signature=starts_with(signature))


def network_edges(network: Network, options: ReadOptions, read_as: ReadAs) -> Parsed:
    ends = [end for source, target, _ in network.edges for end in (source, target)]
    nodes: dict[Hashable, Attributes] = {end: {} for end in ends}
    nodes.update(network.nodes)
    id_attribute, names, naming_warnings = _name_nodes(nodes, options.id_attribute)
    ids = _one_column("id", names, "Node").ids(0)
    position_of = {node: position for position, node in enumerate(nodes)}
    pairs = np.array([position_of[end] for end in ends], int).reshape(-1, 2)
    read_as |= ReadAs(id_attribute=id_attribute)

    edge_attributes = {str(name) for _, _, attributes in network.edges for name in attributes}
    available = sorted(edge_attributes - _BOOKKEEPING_ATTRIBUTES)
    weight = _find_attribute(options.weight_column, available, "edges") if options.weight_column else None
    if weight:
        read_as |= ReadAs(weight_column=weight)

    warnings = [*network.warnings, *naming_warnings]
    if ignored := [repr(name) for name in available if name != weight]:
        shown = ", ".join(ignored[:MAX_ATTRIBUTES_SHOWN])
        remedy = "" if weight else " If one holds weights, `weight_column` keeps them."
        warnings.append(f"These attributes of the edges were ignored: {shown}.{remedy}")
    if options.directed and not network.directed:
        warnings.append("The file is not marked as directed, so each edge points the way that it is listed.")
    return Parsed(
        ids.take(pairs[:, 0]),
        ids.take(pairs[:, 1]),
        read_as,
        warnings,
        nodes=ids.take(np.setdiff1d(np.arange(len(ids)), pairs)),
        weights=_weights(network, weight) if weight else None,
        marked_directed=network.directed,
    )


def _name_nodes(nodes: Mapping[Hashable, Attributes], requested: str | None) -> tuple[str, list[str], list[str]]:
    """The attribute that names the nodes, their names, and warnings. A node that lacks the attribute keeps its id."""
    available = sorted(
        {str(name) for attributes in nodes.values() for name, value in attributes.items() if _as_text(value)}
    )
    if requested:
        candidates = [_find_attribute(requested, [*available, "id"], "nodes")]
    else:
        usual = [name for word in NAMING_ATTRIBUTES for name in available if name.lower() == word]
        candidates = [*usual[:1], "id"]

    warnings: list[str] = []
    for attribute in candidates:
        if attribute == "id":
            names = [_as_text(node) for node in nodes]
        else:
            names = [_as_text(attributes.get(attribute)) or _as_text(node) for node, attributes in nodes.items()]
        if len(set(names)) == len(names):
            return attribute, names, warnings
        clash = f"Several nodes have the {attribute} {Counter(names).most_common(1)[0][0]!r}"
        warnings.append(f"{clash}, so the file's own ids name the nodes.")
    raise InputError(f"{clash}, so it cannot name them. Choose another with `id_attribute`.")


def _find_attribute(requested: str, available: list[str], owners: str) -> str:
    """The exact name if there is one, or else the name in another letter case."""
    if requested in available:
        return requested
    for name in available:
        if name.lower() == requested.lower():
            return name
    raise InputError(f"The {owners} have no attribute {requested!r}. They have: {', '.join(available) or 'none'}.")


def _weights(network: Network, attribute: str) -> Floats:
    """A missing weight is 1, since Gephi and Pajek leave that one out."""
    cells = [_as_text(attributes.get(attribute, 1)) for _, _, attributes in network.edges]
    return read_weights(_one_column(attribute, cells, "Edge"), 0, "point")


def _as_text(value: object) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot hold, so such a character is escaped."""
    return "" if value is None else str(value).strip().encode(errors="backslashreplace").decode()


def _one_column(name: str, cells: list[str], line_noun: str) -> Table:
    """A table, so that these values get the same checks and messages as the cells of any other."""
    return Table([name], [pa.chunked_array([cells], pa.string())], np.arange(1, len(cells) + 1), line_noun=line_noun)
