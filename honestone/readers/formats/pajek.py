"""Pajek's `.net` files.

NetworkX's reader merges vertices that share a label, and drops or misreads lists and matrices without a word.
"""

import re
from collections.abc import Iterator

from honestone.errors import InputError
from honestone.readers.formats.matrices import MOST_LONE_NODES
from honestone.readers.formats.network import Attributes, Network
from honestone.readers.tables.vocabulary import is_number

_CELL = re.compile(r'"((?:[^"\\]|\\.)*)"|(\S+)')
_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")


def read_pajek(content: str) -> Network:
    nodes: dict[int, Attributes] = {}
    edges: list[tuple[int, int, Attributes]] = []
    number_of: dict[str, int] = {}  # NetworkX and igraph may number vertices from 0
    section, row, directed = "", 0, False

    def vertex(cell: str) -> int:
        if cell not in number_of:
            raise InputError(f"Line {line} names vertex {cell!r}, and the file has vertices 1 to {len(nodes)}.")
        return number_of[cell]

    for line, cells in _rows(content):
        if cells[0].startswith("*"):
            section, row = cells[0].lower(), 0
            if section == "*vertices" and not nodes:
                nodes = {number: {} for number in range(1, _vertex_count(cells, line, len(content)) + 1)}
                number_of = {str(number): number for number in nodes}
            elif section not in ("*network", *_EDGE_SECTIONS):
                raise InputError(f"Line {line} begins a section {cells[0]!r}. Save the network alone, as a .net file.")
            continue
        row += 1
        directed |= section in ("*arcs", "*arcslist")
        if section == "*vertices":
            if row == 1 and cells[0] == "0":
                number_of = {str(number - 1): number for number in nodes}
            nodes[vertex(cells[0])] = {"label": cells[1]} if cells[1:] else {}
        elif section == "*matrix" and len(cells) == len(nodes) >= row and all(map(is_number, cells)):
            edges += [(row, to, {"weight": cell}) for to, cell in enumerate(cells, 1) if cell.strip("0.")]
        elif section.endswith("list"):
            edges += [(vertex(cells[0]), vertex(cell), {}) for cell in cells[1:]]
        elif section in ("*edges", "*arcs") and len(cells) > 1:
            weight = {"weight": cells[2]} if cells[2:] and is_number(cells[2]) else {}
            edges.append((vertex(cells[0]), vertex(cells[1]), weight))
        else:
            raise InputError(f"Line {line} does not fit its section of the Pajek file ({section or 'none'}).")
    return Network(nodes, edges, directed)


def _rows(content: str) -> Iterator[tuple[int, list[str]]]:
    for line, text in enumerate(content.split("\n"), 1):
        if text.strip()[:1] not in ("", "%", "#"):
            cells = [bare or quoted.replace('\\"', '"') for quoted, bare in _CELL.findall(text)]
            if any(bare.startswith('"') for _, bare in _CELL.findall(text)):
                raise InputError(f"Line {line} has a quote that is not closed.")
            yield line, cells


def _vertex_count(cells: list[str], line: int, file_size: int) -> int:
    if len(cells) < 2 or not cells[1].isdecimal():
        raise InputError(f"Line {line} should give the number of vertices.")
    if len(cells[1]) > 18 or int(cells[1]) > file_size + MOST_LONE_NODES:
        raise InputError(f"Line {line} claims {cells[1][:20]} vertices. At most {MOST_LONE_NODES} may lack edges.")
    return int(cells[1])
