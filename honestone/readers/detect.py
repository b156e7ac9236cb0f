"""Tell a file's format from its content, and hand it to that format's reader."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from honestone.errors import InputError
from honestone.readers.files.source import Source
from honestone.readers.files.text import SAMPLE_BYTES, Text, plain_text
from honestone.readers.formats import markup
from honestone.readers.formats.adjacency_list import is_adjacency_list, read_adjacency_list
from honestone.readers.formats.edge_list import edge_purpose, edges_of
from honestone.readers.formats.matrices import is_adjacency_matrix, read_npz, table_edges
from honestone.readers.formats.matrix_market import is_matrix_market, read_matrix_market
from honestone.readers.formats.network import Network, network_edges
from honestone.readers.formats.node_link import read_node_link
from honestone.readers.formats.pajek import read_pajek
from honestone.readers.logs.access_log import is_access_log, read_access_log
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.columnar import read_parquet
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.json_lines import read_json_lines
from honestone.readers.tables.spreadsheet import read_sheet
from honestone.readers.tables.table import Table, read_table

_NETWORKS: dict[str, Callable[[str], Network]] = {
    "graphml": markup.read_graphml,
    "gexf": markup.read_gexf,
    "gml": markup.read_gml,
    "pajek": read_pajek,
    "node-link": read_node_link,
}
_OPENINGS = {
    "graphml": r"\s*<(?s:.{0,4000}?)graphml[\s>]",
    "gexf": r"\s*<(?s:.{0,4000}?)gexf[\s>]",
    "gml": r"(?:(?:[ \t]*(?:#|[A-Za-z]+[ \t]+[\"\d]).*)?\n){0,20}\s*graph\s*\[",
    "pajek": r"(?i)(?:(?:[ \t]*[%#].*|[ \t]*)\n)*[ \t]*\*(vertices|network)\b",
    "node-link": r'\s*(\{\s*["}]|\[\s*[\[{])',
}
_EXTENSIONS = {"mtx": "matrix-market", "adjlist": "adjacency-list", "adj": "adjacency-list", "jsonl": "json-lines"}
_BINARY = ("parquet", "xlsx", "npz")


@dataclass(frozen=True)
class File:
    source: Source
    options: ReadOptions

    @cached_property
    def text(self) -> Text:
        return plain_text(self.source, self.options.encoding)

    @cached_property
    def format(self) -> str:
        given, binary = self.options.format, self.source.binary_format
        if given in _BINARY and given != binary:
            raise InputError(f"`format` is {given}, and the file is not. Leave it out.")
        return binary or given or self._text_format()

    def table(self, purpose: Purpose) -> Table:
        match self.format:
            case "parquet":
                return read_parquet(self.source)
            case "xlsx":
                return read_sheet(self.source, self.options, purpose)
            case "json-lines":
                return read_json_lines(self.text)
            case "access-log":
                return read_access_log(self.text)
            case "edge-list" | "adjacency-matrix":
                return read_table(self.text, self.options, purpose)
        raise InputError(
            f"A table is needed, and this file is in the format {self.format}. If it is not, set `format`."
        )

    def edges(self) -> Parsed:
        kind, options = self.format, self.options
        if kind in _NETWORKS:
            self.source.check_whole_size(kind)
            parsed = network_edges(_NETWORKS[kind](self.text.path.read_text("utf-8")), options, self.text.read_as)
        elif kind == "npz":
            parsed = read_npz(self.source, options)
        elif kind == "matrix-market":
            parsed = read_matrix_market(self.text, options)
        elif kind == "adjacency-list":
            parsed = read_adjacency_list(self.text, options)
        else:
            return edges_in(self.table(edge_purpose(options)), options)
        parsed.read_as["format"] = kind
        return parsed

    def _text_format(self) -> str:
        with self.text.open() as file:
            start = file.read(SAMPLE_BYTES).decode(errors="ignore")
        lines = start.split("\n")
        if _is_json_lines(lines):
            return "json-lines"
        for kind, opening in _OPENINGS.items():
            if re.match(opening, start):
                return kind
        if re.match(r"(?i)\s*<(\?xml|!doctype|html)\b", start):
            raise InputError(
                "The file is XML or a web page, and neither GraphML nor GEXF. Check that it is the right one."
            )
        if is_matrix_market(lines[0]):
            return "matrix-market"
        if self.source.extension in _EXTENSIONS:
            return _EXTENSIONS[self.source.extension]
        if is_access_log([line for line in lines[:50] if line]):
            return "access-log"
        return "adjacency-list" if is_adjacency_list(lines) else "edge-list"


def edges_in(table: Table, options: ReadOptions) -> Parsed:
    inferring = not (options.format == "edge-list" or options.source_column or options.target_column)
    is_matrix = options.format == "adjacency-matrix" or (inferring and is_adjacency_matrix(table))
    parsed = table_edges(table, options) if is_matrix else edges_of(table, options)
    if is_matrix or "format" not in parsed.read_as:
        parsed.read_as["format"] = "adjacency-matrix" if is_matrix else "edge-list"
    return parsed


def _is_json_lines(lines: list[str]) -> bool:
    try:
        first = json.loads(next((line for line in lines if line.strip()), ""))
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and not {"nodes", "links", "edges", "elements"} & first.keys()
