"""What GraphML, GEXF, GML, Pajek, node-link JSON and others share: nodes and edges that have attributes."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa

from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.readers.file_format import InputFile
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.edge_times import read_edge_times, refuse_times
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import SAMPLE_ROWS, Table
from honestone.readers.tables.time_hints import unnamed_time_warnings
from honestone.readers.tables.vocabulary import split_commas

if TYPE_CHECKING:
    import networkx as nx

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
    edge_lines: list[int] | None = None  # where each edge is in the file, if that is known
    two_way: list[int] = field(default_factory=list)  # the edges that are two arcs each, if direction is kept

    def with_directions(self, is_arc: Sequence[bool]) -> Self:
        """For files in which each edge says whether it is directed. Among arcs, an undirected edge goes both ways."""
        undirected = [position for position, arc in enumerate(is_arc) if not arc] if any(is_arc) else []
        return replace(self, directed=any(is_arc), two_way=sorted({*self.two_way, *undirected}))

    def with_reverse_arcs(self) -> Self:
        positions = [position for position in self.two_way if self.edges[position][0] != self.edges[position][1]]
        forward = (self.edges[position] for position in positions)
        edges = [*self.edges, *((target, source, attributes) for source, target, attributes in forward)]
        lines = self.edge_lines and [*self.edge_lines, *(self.edge_lines[position] for position in positions)]
        return replace(self, edges=edges, edge_lines=lines, directed=True, two_way=[])


def network_reader(
    name: str, parse: Callable[[str], Network], holds_times: bool = True
) -> Callable[[InputFile], Parsed]:
    """The reader of a format whose text is parsed whole."""

    def read_edges(file: InputFile) -> Parsed:
        file.source.check_whole_size(name)
        if not holds_times:
            refuse_times(file.options.time_column, f"The format {name}")
        return network_edges(parse(file.text.path.read_text("utf-8")), file.options, file.text.read_as)

    return read_edges


def from_networkx(graph: "nx.Graph") -> Network:
    return Network(dict(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed())


def network_edges(network: Network, options: ReadOptions, read_as: ReadAs) -> Parsed:
    if options.directed and network.two_way:
        network = network.with_reverse_arcs()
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
    time = _time_attributes(options.time_column, available)
    if weight in time:
        raise InputError("The time and the weight must be different attributes.")

    warnings = [*network.warnings, *naming_warnings]
    if ignored := [name for name in available if name not in (weight, *time)][:MAX_ATTRIBUTES_SHOWN]:
        shown = ", ".join(map(repr, ignored))
        remedy = "" if weight else " If one holds weights, `weight_column` keeps them."
        warnings.append(f"These attributes of the edges were ignored: {shown}.{remedy}")
        if not options.time_column:
            warnings += unnamed_time_warnings(_sample(network, ignored), range(len(ignored)), "The attribute")
    if options.directed and not network.directed:
        warnings.append("The file is not marked as directed, so each edge points the way that it is listed.")
    parsed = Parsed(
        ids.take(pairs[:, 0]),
        ids.take(pairs[:, 1]),
        read_as,
        warnings,
        nodes=ids.take(np.setdiff1d(np.arange(len(ids)), pairs)),
        weights=_weights(network, weight) if weight else None,
        marked_directed=network.directed,
    )
    return _as_events(parsed, network, time, options.time_format) if options.time_column else parsed


def _time_attributes(option: str | None, available: list[str]) -> list[str]:
    requested = [option] if option in available else split_commas(option)
    return [_find_attribute(name, available, "edges") for name in requested if name]


def _as_events(parsed: Parsed, network: Network, time: list[str], time_format: str | None) -> Parsed:
    """An edge with a list of times becomes an event for each. They share its weight equally, so its total holds."""
    cells = [[_items(attributes.get(name)) for _, _, attributes in network.edges] for name in time]
    event_counts = np.array([len(items) for column in cells[:1] for items in column], int)
    if any([len(items) for items in column] != event_counts.tolist() for column in cells[1:]):
        raise InputError("An edge has more dates than clock times, or fewer. Give each date its time.")
    edge_of_event = np.arange(len(event_counts)).repeat(event_counts)

    def describe_event(event: int) -> str:
        edge = int(edge_of_event[event])
        return f"between {parsed.sources[edge].as_py()!r} and {parsed.targets[edge].as_py()!r}"

    table = Table(
        time,
        [pa.chunked_array([list(chain.from_iterable(column))], pa.string()) for column in cells],
        lines=edge_of_event + 1 if network.edge_lines is None else np.array(network.edge_lines)[edge_of_event],
        line_noun="Edge" if network.edge_lines is None else "Line",
        describe_row=describe_event,
    )
    times = read_edge_times(table, list(range(len(time))), time_format, "point")
    return replace(
        parsed,
        sources=parsed.sources.take(edge_of_event),
        targets=parsed.targets.take(edge_of_event),
        weights=None if parsed.weights is None else (parsed.weights / event_counts)[edge_of_event],
    ).with_times(times)


def _items(value: object) -> list[str]:
    """An attribute's values as text. There is always at least one, which is empty if the value is missing."""
    return list(map(_as_text, value)) or [""] if isinstance(value, list | tuple) else [_as_text(value)]


def _sample(network: Network, names: list[str]) -> Table:
    """These attributes of the first edges."""
    edges = network.edges[:SAMPLE_ROWS]
    columns = [[_items(attributes.get(name))[0] for _, _, attributes in edges] for name in names]
    return Table(names, [pa.chunked_array([column], pa.string()) for column in columns], np.arange(len(edges)))


def _name_nodes(nodes: Mapping[Hashable, Attributes], requested: str | None) -> tuple[str, list[str], list[str]]:
    """The attribute that names the nodes, their names, and warnings."""
    available = sorted(
        {str(name) for attributes in nodes.values() for name, value in attributes.items() if _as_text(value)}
    )
    if requested:
        candidates, stand_ins = [_find_attribute(requested, [*available, "id"], "nodes")], []
    else:
        usual = [name for word in NAMING_ATTRIBUTES for name in available if name.lower() == word]
        candidates, stand_ins = [*usual[:1], "id"], usual[1:]  # Graphviz gives all nodes a name, and some a label

    warnings: list[str] = []
    for attribute in candidates:
        if attribute == "id":
            names = [_as_text(node) for node in nodes]
        else:
            names = [_name(node, attributes, [attribute, *stand_ins]) for node, attributes in nodes.items()]
        if len(set(names)) == len(names):
            return attribute, names, warnings
        clash = f"Several nodes have the {attribute} {Counter(names).most_common(1)[0][0]!r}"
        warnings.append(f"{clash}, so the file's own ids name the nodes.")
    raise InputError(f"{clash}, so it cannot name them. Choose another with `id_attribute`.")


def _name(node: Hashable, attributes: Attributes, preferred: list[str]) -> str:
    """A node that has none of these attributes keeps its id."""
    return next(filter(None, (_as_text(attributes.get(name)) for name in preferred)), _as_text(node))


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
