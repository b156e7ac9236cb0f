"""Pajek's `.net` files.

They are parsed here because NetworkX's reader merges vertices that share a label, and silently drops or misreads
the list and matrix sections.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.matrices import MAX_ISOLATED_NODES
from honestone.readers.formats.network import Attributes, Edge, Network, network_reader
from honestone.readers.tables.numbers import MAX_INTEGER_DIGITS
from honestone.readers.tables.vocabulary import is_number

_QUOTED_OR_BARE_CELL = re.compile(r'"((?:[^"\\]|\\.)*+)"|(\S+)')
_VERTICES = re.compile(r"(?im)^[ \t]*\*vertices\b")
_NEITHER_COMMENT_NOR_NAME = re.compile(r"(?im)^[ \t]*+(?![%#]|\*network\b).")
_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist")


@dataclass(frozen=True)
class Section:
    name: str  # in lower case, such as `*arcs`
    line: int
    arguments: list[str]
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # each line's number and cells


class Vertices:
    """The section `*Vertices`. Whatever the file does, they are numbered from 1 here."""

    def __init__(self, section: Section, file_size: int) -> None:
        self.count = _vertex_count(section, file_size)
        # A two-mode network also says how many vertices the first mode has.
        modes = [int(cell) for cell in section.arguments[1:2] if cell.isdecimal() and len(cell) <= MAX_INTEGER_DIGITS]
        self.first_mode = modes[0] if modes and modes[0] < self.count else 0
        first = 0 if section.rows and section.rows[0][1][0] == "0" else 1  # NetworkX and igraph may number from 0
        self._number_of = {str(first + offset): offset + 1 for offset in range(self.count)}
        self.nodes: dict[Hashable, Attributes] = {number: {} for number in range(1, self.count + 1)}
        for line, cells in section.rows:
            self.nodes[self.number(cells[0], line)] = {"label": cells[1]} if len(cells) > 1 else {}

    def number(self, cell: str, line: int) -> int:
        if cell not in self._number_of:
            raise InputError(f"Line {line} names vertex {cell!r}, and the file has vertices 1 to {self.count}.")
        return self._number_of[cell]


def has_vertices(file: InputFile) -> bool:
    """Any text may come first."""
    return "*" in file.start and _VERTICES.search(file.start) is not None


def parse_pajek(content: str) -> Network:
    if not (opening := _VERTICES.search(content)):
        raise InputError("The Pajek file has no line such as `*Vertices 34`.")
    first, *sections = _sections(content, opening.start())
    vertices = Vertices(first, len(content))
    edges: list[Edge] = []
    is_arc: list[bool] = []
    two_way: list[int] = []
    for section in sections:
        if section.name == "*matrix":
            new_edges, symmetric = _matrix_edges(section, vertices)
            directed = not (symmetric or vertices.first_mode)
            two_way += range(len(edges), len(edges) + len(new_edges)) if symmetric else []
        elif section.name in _EDGE_SECTIONS:
            new_edges, directed = list(_listed_edges(section, vertices)), section.name.startswith("*arcs")
        else:
            raise InputError(
                f"Line {section.line} begins a section {section.name!r}. Save the network alone, as a .net file."
            )
        edges += new_edges
        is_arc += [directed] * len(new_edges)
    has_title = _NEITHER_COMMENT_NOR_NAME.search(content, 0, opening.start())
    warnings = [f"The text above `*Vertices`, which is on line {first.line}, was skipped."] if has_title else []
    return Network(vertices.nodes, edges, False, warnings, two_way=two_way).with_directions(is_arc)


def _sections(content: str, start: int) -> list[Section]:
    """Those from the position `start`, where one begins. Blank lines and comments are left out."""
    sections: list[Section] = []
    for line, text in enumerate(content[start:].split("\n"), content.count("\n", 0, start) + 1):
        if text.strip()[:1] in ("", "%", "#"):
            continue
        matches = _QUOTED_OR_BARE_CELL.findall(text)
        if any(bare.startswith('"') for _, bare in matches):
            raise InputError(f"Line {line} has a quote that is not closed.")
        cells = [bare or quoted.replace('\\"', '"') for quoted, bare in matches]
        if cells[0].startswith("*"):
            sections.append(Section(cells[0].lower(), line, cells[1:]))
        else:
            sections[-1].rows.append((line, cells))
    return sections


def _listed_edges(section: Section, vertices: Vertices) -> Iterator[Edge]:
    for line, (first, *others) in section.rows:
        source = vertices.number(first, line)
        if section.name.endswith("list"):
            yield from ((source, vertices.number(cell, line), {}) for cell in others)
        elif others:
            has_weight = len(others) > 1 and is_number(others[1])
            yield source, vertices.number(others[0], line), {"weight": others[1]} if has_weight else {}
        else:
            raise InputError(f"Line {line} of the Pajek file should name two vertices.")


def _matrix_edges(section: Section, vertices: Vertices) -> tuple[list[Edge], bool]:
    """The edges, and whether the matrix is symmetric. If so, only one half of it is given.

    A two-mode matrix has a row for each vertex of the first mode, and a column for each of the others.
    """
    offset = 0 if len(section.rows) == vertices.count else vertices.first_mode
    height, width = offset or vertices.count, vertices.count - offset
    values: dict[tuple[int, int], float] = {}
    for row, (line, cells) in enumerate(section.rows, 1):
        if len(cells) != width or not all(map(is_number, cells)):
            raise InputError(f"Line {line} is a row of the Pajek file's matrix, so it should be {width} numbers.")
        numbers = (float(cell.replace(",", ".")) for cell in cells)
        values |= {(row, column): number for column, number in enumerate(numbers, offset + 1) if number}
    if len(section.rows) != height:
        raise InputError(f"The matrix on line {section.line} has {len(section.rows)} rows, and should have {height}.")
    symmetric = all(values.get((column, row)) == value for (row, column), value in values.items())
    entries = ((row, column) for row, column in values if row <= column or not symmetric)
    return [(row, column, {"weight": values[row, column]}) for row, column in entries], symmetric


def _vertex_count(section: Section, file_size: int) -> int:
    count = section.arguments[0] if section.arguments else ""
    if not count.isdecimal():
        raise InputError(f"Line {section.line} should give the number of vertices.")
    # A vertex with an edge takes at least one character of the file.
    if len(count) > MAX_INTEGER_DIGITS or int(count) > file_size + MAX_ISOLATED_NODES:
        raise InputError(
            f"Line {section.line} claims {count[:20]} vertices. At most {MAX_ISOLATED_NODES} may lack edges."
        )
    return int(count)


PAJEK = FileFormat(
    "pajek", read_edges=network_reader("pajek", parse_pajek, holds_times=False), has_signature=has_vertices
)
