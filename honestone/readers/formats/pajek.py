"""Pajek's `.net` files.

They are parsed here because NetworkX's reader merges vertices that share a label, and silently drops or misreads
the list and matrix sections.
"""

import re
from collections.abc import Hashable, Iterator

from honestone.errors import InputError
from honestone.readers.formats.matrices import MAX_ISOLATED_NODES
from honestone.readers.formats.network import Attributes, Edge, Network, network_format
from honestone.readers.tables.numbers import MAX_INTEGER_DIGITS
from honestone.readers.tables.vocabulary import is_number

_QUOTED_OR_BARE_CELL = re.compile(r'"((?:[^"\\]|\\.)*)"|(\S+)')
_COMMENTS_AND_BLANK_LINES = r"(?:(?:[ \t]*[%#].*|[ \t]*)\n)*"
_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_DIRECTED_SECTIONS = ("*arcs", "*arcslist")


def parse_pajek(content: str) -> Network:
    nodes: dict[Hashable, Attributes] = {}  # by vertex number, from 1
    edges: list[Edge] = []
    vertex_of: dict[str, int] = {}  # by the number as the file writes it
    section, row, directed = "", 0, False  # `row` counts the lines of the current section

    def vertex(cell: str, line: int) -> int:
        if cell not in vertex_of:
            raise InputError(f"Line {line} names vertex {cell!r}, and the file has vertices 1 to {len(nodes)}.")
        return vertex_of[cell]

    for line, cells in _rows(content):
        if cells[0].startswith("*"):
            section, row = cells[0].lower(), 0
            if section == "*vertices" and not nodes:
                count = _vertex_count(cells, line, len(content))
                nodes = {number: {} for number in range(1, count + 1)}
                vertex_of = {str(number): number for number in range(1, count + 1)}
            elif section not in ("*network", *_EDGE_SECTIONS):
                raise InputError(f"Line {line} begins a section {cells[0]!r}. Save the network alone, as a .net file.")
            continue
        row += 1
        directed |= section in _DIRECTED_SECTIONS
        if section == "*vertices":
            if row == 1 and cells[0] == "0":  # NetworkX and igraph may number vertices from 0
                vertex_of = {str(number): number + 1 for number in range(len(nodes))}
            nodes[vertex(cells[0], line)] = {"label": cells[1]} if len(cells) > 1 else {}
        elif section == "*matrix" and len(cells) == len(nodes) and row <= len(nodes) and all(map(is_number, cells)):
            edges += [(row, column, {"weight": cell}) for column, cell in enumerate(cells, 1) if not _is_zero(cell)]
        elif section in ("*edgeslist", "*arcslist"):
            edges += [(vertex(cells[0], line), vertex(cell, line), {}) for cell in cells[1:]]
        elif section in ("*edges", "*arcs") and len(cells) > 1:
            attributes: Attributes = {"weight": cells[2]} if len(cells) > 2 and is_number(cells[2]) else {}
            edges.append((vertex(cells[0], line), vertex(cells[1], line), attributes))
        else:
            raise InputError(f"Line {line} does not fit its section of the Pajek file ({section or 'none'}).")
    return Network(nodes, edges, directed)


def _rows(content: str) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is not blank or a comment."""
    for line, text in enumerate(content.split("\n"), 1):
        if text.strip()[:1] in ("", "%", "#"):
            continue
        matches = _QUOTED_OR_BARE_CELL.findall(text)
        if any(bare.startswith('"') for _, bare in matches):
            raise InputError(f"Line {line} has a quote that is not closed.")
        yield line, [bare or quoted.replace('\\"', '"') for quoted, bare in matches]


def _is_zero(cell: str) -> bool:
    return not cell.strip("0.")


def _vertex_count(cells: list[str], line: int, file_size: int) -> int:
    if len(cells) < 2 or not cells[1].isdecimal():
        raise InputError(f"Line {line} should give the number of vertices.")
    # A vertex with an edge takes at least one character of the file.
    if len(cells[1]) > MAX_INTEGER_DIGITS or int(cells[1]) > file_size + MAX_ISOLATED_NODES:
        raise InputError(f"Line {line} claims {cells[1][:20]} vertices. At most {MAX_ISOLATED_NODES} may lack edges.")
    return int(cells[1])


PAJEK = network_format(
    "pajek", parse_pajek, parse_timed=None, signature=rf"(?i){_COMMENTS_AND_BLANK_LINES}[ \t]*\*(vertices|network)\b"
)
