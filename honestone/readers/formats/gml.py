"""GML: lists of keys and values, nested in brackets. Values stay text, so an unused one may be anything.

NetworkX's reader is not used, since it refuses igraph's `NaN` and `-Inf`, reads `1e-05` as 1, and loses the order of
an undirected edge's ends.
"""

import html
import re
from collections import defaultdict
from collections.abc import Hashable

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, starts_with
from honestone.readers.formats.network import Attributes, Edge, Network, network_reader

_TOKEN = re.compile(r'#.*|"[^"]*"|[\[\]"]|[^\s\[\]"]+')  # a lone quote is one that is not closed
_ENTITY = re.compile(r"&#?\w{1,10};")
_PREAMBLE = r"(?:(?:[ \t]*(?:#|[A-Za-z]+[ \t]+[\"\d]).*)?\n){0,20}"  # comments, and lines such as `Creator "x"`
_LIST_MARKER = "_networkx_list_start"  # NetworkX writes this before the item of a list of one


class Block:
    """What stands between two brackets. A key may come several times."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.values = defaultdict[str, list[str]](list)
        self.blocks = defaultdict[str, list[Block]](list)

    def attributes(self) -> Attributes:
        return {key: items[0] if len(items) == 1 else items for key, items in self.values.items()}

    def take(self, key: str, owner: str) -> str:
        values = self.values.pop(key, [])
        if len(values) != 1:
            raise InputError(f"The {owner} on line {self.line} of the GML file should have one `{key}`.")
        return values[0]

    def take_direction(self, by_default: bool) -> bool:
        """Gephi gives each edge of a mixed graph a `directed` of its own."""
        values = self.values.pop("directed", [])
        return values[0].lower() not in ("0", "false") if values else by_default


def parse_gml(content: str) -> Network:
    graphs = _parse_blocks(content).blocks["graph"]
    if len(graphs) != 1:
        raise InputError(f"The GML file holds {len(graphs)} graphs. Save one alone.")
    [graph] = graphs
    nodes: dict[Hashable, Attributes] = {}
    for node in graph.blocks["node"]:
        if (node_id := node.take("id", "node")) in nodes:
            raise InputError(f"The node on line {node.line} repeats the id {node_id!r}. Give each node its own.")
        nodes[node_id] = node.attributes()

    directed = graph.take_direction(by_default=False)
    is_arc = [edge.take_direction(directed) for edge in graph.blocks["edge"]]
    edges: list[Edge] = []
    for edge in graph.blocks["edge"]:
        source, target = edge.take("source", "edge"), edge.take("target", "edge")
        if unknown := [end for end in (source, target) if end not in nodes]:
            raise InputError(f"The edge on line {edge.line} names the node {unknown[0]!r}, and no node has that id.")
        edges.append((source, target, edge.attributes()))
    lines = [edge.line for edge in graph.blocks["edge"]]
    return Network(nodes, edges, directed, edge_lines=lines).with_directions(is_arc)


def _parse_blocks(content: str) -> Block:
    open_blocks, key, line, position = [Block(1)], None, 1, 0
    for match in _TOKEN.finditer(content):
        token = match[0]
        line, position = line + content.count("\n", position, match.start()), match.start()
        if token.startswith("#"):
            continue
        if key is None and token == "]" and len(open_blocks) > 1:
            open_blocks.pop()
        elif key is None and (token[0].isalpha() or token[0] == "_"):
            key = token
        elif key is None or token in ("]", '"'):
            expected = "a key" if key is None else f"a value for `{key[:40]}`"
            raise InputError(f"Line {line} of the GML file has {token[:40]!r} where it should have {expected}.")
        else:
            if token == "[":
                open_blocks[-1].blocks[key].append(block := Block(line))
                open_blocks.append(block)
            elif (value := _text(token)) != _LIST_MARKER:
                open_blocks[-1].values[key].append(value)
            key = None
    if key or len(open_blocks) > 1:
        raise InputError(f"The GML file ends on line {line}, with a bracket or a value missing. It may be cut off.")
    return open_blocks[0]


def _text(token: str) -> str:
    """A value without its quotes and entities, on one line."""
    one_line = " ".join(part.strip() for part in token.strip('"').split("\n"))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), one_line)


GML = FileFormat(
    "gml", read_edges=network_reader("gml", parse_gml), has_signature=starts_with(_PREAMBLE + r"\s*graph\s*\[")
)
