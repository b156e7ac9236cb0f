"""LGL, as igraph writes it: a line such as `# ann`, then a line for each of her neighbours, perhaps with a weight."""

import re
from collections.abc import Hashable

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.network import Attributes, Edge, Network, network_reader
from honestone.readers.tables.vocabulary import is_number

LINES_TESTED = 5000


def resembles_lgl(file: InputFile) -> bool:
    """An edge list may have comments such as `# train`, but they name no nodes, and its targets are no fractions."""
    try:
        network = parse_lgl("\n".join(file.first_lines[:LINES_TESTED]))
    except InputError:
        return False
    pairs = {(source, str(target)) for source, target, _ in network.edges}
    neighbours = {target for _, target in pairs}
    if (
        not pairs
        or len(pairs) < len(network.edges)
        or file.options.separator
        or re.search("[,;|]", "".join(neighbours))
    ):
        return False
    weights = [str(attributes["weight"]) for _, _, attributes in network.edges if attributes]
    if any(re.search(r"\.\d*[1-9]", weight) for weight in weights):
        return not any("." in neighbour for neighbour in neighbours)
    names_a_neighbour = not neighbours.isdisjoint(network.nodes) and all(source != target for source, target in pairs)
    return len(network.nodes) > 1 and (names_a_neighbour or not weights)


def parse_lgl(content: str) -> Network:
    nodes: dict[Hashable, Attributes] = {}
    edges: list[Edge] = []
    source = None
    for line, text in enumerate(content.split("\n"), 1):
        is_heading, cells = text.startswith("#"), text.removeprefix("#").split()
        if is_heading and len(cells) == 1:
            nodes[source := cells[0]] = {}
        elif not is_heading and source and 0 < len(cells) <= 2 and all(map(is_number, cells[1:])):
            edges.append((source, cells[0], {"weight": cells[1]} if len(cells) > 1 else {}))
        elif text.strip():
            raise InputError(
                f"Line {line} of the LGL file should be `#` and a node, or below that a neighbour and any weight. "
                "If this is a list of pairs, set `format` to edge-list."
            )
    return Network(nodes, edges, directed=False)


LGL = FileFormat(
    "lgl", read_edges=network_reader("lgl", parse_lgl, holds_times=False), extensions=("lgl",), resembles=resembles_lgl
)
