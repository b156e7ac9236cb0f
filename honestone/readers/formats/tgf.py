"""The Trivial Graph Format: a line for each node, then `#`, then a line for each edge. Either may end with a label."""

import re
from collections.abc import Hashable

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.network import Attributes, Edge, Network, network_reader

_DIVIDER = re.compile(r"(?m)^#[ \t]*$")


def resembles_tgf(file: InputFile) -> bool:
    """An edge list may have a bare `#` too, but the nodes below it do not each begin just one line above it."""
    if not _DIVIDER.search(file.start):
        return False
    try:
        network = parse_tgf(file.start.rpartition("\n")[0] if file.is_longer_than_start else file.start)
    except InputError:
        return False
    labels_of_others = sum(
        attributes.get("label") in network.nodes and attributes["label"] != node
        for node, attributes in network.nodes.items()
    )
    return bool(network.edges) and 2 * labels_of_others <= len(network.nodes)


def parse_tgf(content: str) -> Network:
    nodes: dict[Hashable, Attributes] = {}
    edges: list[Edge] = []
    is_below_divider = False
    for line, text in enumerate(content.split("\n"), 1):
        if not text.strip():
            continue
        if _DIVIDER.match(text):
            is_below_divider = True
        elif is_below_divider:
            cells = text.split(maxsplit=2)
            if len(cells) < 2 or cells[0] not in nodes or cells[1] not in nodes:
                raise InputError(f"Line {line} of the TGF file should begin with two of the ids above the `#`.")
            edges.append((cells[0], cells[1], _labelled(cells[2:])))
        else:
            node, *label = text.split(maxsplit=1)
            if node in nodes:
                raise InputError(
                    f"Line {line} of the TGF file lists the node {node[:40]!r} again. Edges go below the `#`."
                )
            nodes[node] = _labelled(label)
    if not is_below_divider:
        raise InputError(
            "The TGF file has no line with just `#`. If this is a list of pairs, set `format` to edge-list."
        )
    return Network(nodes, edges, directed=False)


def _labelled(rest_of_line: list[str]) -> Attributes:
    return {"label": rest_of_line[0].strip()} if rest_of_line else {}


TGF = FileFormat(
    "tgf", read_edges=network_reader("tgf", parse_tgf, holds_times=False), extensions=("tgf",), resembles=resembles_tgf
)
