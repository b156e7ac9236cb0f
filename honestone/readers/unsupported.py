"""Files that are not read, each refused by its name and with a way to convert it. To add one, give it a line here."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from honestone.errors import InputError
from honestone.readers.file_format import FileTest, InputFile, starts_with
from honestone.readers.formats.other_layouts import (
    has_spaces_in_networkx_names,
    is_edge_index,
    is_metis,
    is_multiline_adjacency_list,
    is_python_list,
)


class Unsupported(NamedTuple):
    name: str  # completes "The file is"
    matches: FileTest
    remedy: str


def refuse_any(kinds: Iterable[Unsupported], file: InputFile, override: str = "") -> None:
    for kind in kinds:
        if kind.matches(file):
            raise InputError(f"The file is {kind.name}, which is not read. {kind.remedy}.{override}")


def _magic(pattern: bytes) -> FileTest:
    return lambda file: re.match(pattern, file.first_bytes, re.DOTALL) is not None


def _zipped(kind: str) -> FileTest:
    return lambda file: file.source.binary_format == kind


def _first_row(pattern: str) -> FileTest:
    """Comments may come before it."""
    return lambda file: re.match(pattern, "\n".join(file.first_rows[:3]).lstrip()) is not None


_WRONG_FILE = "Check that it is the right file, and give the edges as a table, such as CSV"
_SAVE_SHEET = "Save it as xlsx or CSV"
_EXPORT = "Export the edges as CSV or Parquet"
_EXPORT_RDF = "Load it with rdflib, and write the subjects and objects that are nodes as CSV"
_THROUGH_GEPHI = "Open it in Gephi, and export it as GEXF"
_LOG_AS_TABLE = "Convert it to CSV with a header, and give `session_by`"
_W3C_REQUEST = r"\d{4}-\d\d-\d\d\s\d\d:\d\d:\d\d\s(\S+\s){1,4}(GET|POST|HEAD)\s(\S+\s)?/"
_C_COMMENTS = r"(?:\s++|(?://|#).*+|/\*(?s:.*?)\*/)*+"
_SQL_COMMENTS = r"(?:\s++|(?:--|//).*+|/\*(?s:.*?)\*/;?)*+"
_SQL = r"(?i:(create|drop) table \S+ *(\(|;|(not )?exists )|insert into \S+ +(\(|values)|(create|merge) \(\w*:)"

# Known by their bytes, whatever the options say.
BINARY = (
    Unsupported("a PNG image", _magic(rb"\x89PNG"), _WRONG_FILE),
    Unsupported("a JPEG image", _magic(rb"\xff\xd8\xff"), _WRONG_FILE),
    Unsupported("a GIF image", _magic(rb"GIF8[79]a.{0,8}[\0\x80-\xff]"), _WRONG_FILE),
    Unsupported("a TIFF, BMP or WebP image", _magic(rb"II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP"), _WRONG_FILE),
    Unsupported("a PDF document", _magic(rb"%PDF-\d"), _WRONG_FILE),
    Unsupported("an RTF document", _magic(rb"\{\\rtf"), "Save it as plain text"),
    Unsupported("a Word document", _zipped("docx"), "Copy its table into a sheet, and save that as xlsx or CSV"),
    Unsupported("an xls or other old Office file, or a locked workbook", _magic(rb"\xd0\xcf\x11\xe0"), _SAVE_SHEET),
    Unsupported("an xlsb workbook", _zipped("xlsb"), _SAVE_SHEET),
    Unsupported("an OpenDocument file, such as ods", _zipped("ods"), _SAVE_SHEET),
    Unsupported("an Apple Numbers document", _zipped("numbers"), _SAVE_SHEET),
    Unsupported("a tar archive", _magic(rb".{257}ustar( +)?\0"), "Unpack it, and give the file with the graph"),
    Unsupported("a 7z or RAR archive", _magic(rb"7z\xbc\xaf|Rar!\x1a"), "Unpack it, and give the file with the graph"),
    Unsupported("a NumPy array", _magic(rb"\x93NUMPY"), "Save it with `numpy.savetxt` or `scipy.sparse.save_npz`"),
    Unsupported("a Python pickle", _magic(rb"\x80[\x02-\x05]"), "Load it yourself, and save it as GraphML or CSV"),
    Unsupported("an Arrow or Feather file", _magic(rb"ARROW1\0|FEA1\0"), "Save it with `pyarrow.parquet.write_table`"),
    Unsupported("an Avro or ORC file", _magic(rb"Obj\x01|ORC.{0,20}[\0-\x08]"), _EXPORT),
    Unsupported("a MATLAB file", _magic(rb"MATLAB \d\.\d MAT"), "Save what `scipy.io.loadmat` gives with `save_npz`"),
    Unsupported("an HDF5 file", _magic(rb"\x89HDF"), _EXPORT),
    Unsupported("an SQLite or DuckDB database", _magic(rb"SQLite format 3\0|.{8}DUCK.\0"), _EXPORT),
    Unsupported("R's data", _magic(rb"RD[XB][23]\n|X\n\0\0"), "Save the edges with `write.csv`"),
    Unsupported("graph-tool's gt", _magic(rb"\xe2\x9b\xbe gt"), "Save it with `graph.save('graph.graphml')`"),
)

# Known by how their text begins. These are tested after the formats that are read.
TEXT = (
    Unsupported(
        "a web page, or XML other than GraphML and GEXF",
        starts_with(r"(?i)\s*<(\?xml|!doctype|!--|(html|svg|gxl|graph|rdf:rdf)[\s>])"),
        "Check that it is the right file, and export the graph in one of those formats",
    ),
    Unsupported(
        "Graphviz's DOT",
        starts_with(rf'(?i){_C_COMMENTS}(strict\s+)?(di)?graph(\s+[\w.]+|\s*"[^"]*")?{_C_COMMENTS}\{{(?![\'}}])'),
        "Convert it with Graphviz's `gv2gml graph.dot > graph.gml`",
    ),
    Unsupported(
        "a Mermaid diagram",
        _first_row(r"(```mermaid\s+)?(graph|flowchart) (TD|TB|BT|LR|RL)\b(?s:.*)(--|==|-\.)"),
        "Write each link as a row of CSV",
    ),
    Unsupported("NetDraw's VNA", _first_row(r"(?i)\*\s?(node|tie) (data|properties)\b"), _THROUGH_GEPHI),
    Unsupported(
        "UCINET's DL", _first_row(r"(?i)dl[\s,]+(n[rcm]?\s*=\s*\d|n +\d+\s+[a-z]+\s*[=:]|format\s*=)"), _THROUGH_GEPHI
    ),
    Unsupported("GUESS's GDF", _first_row(r"(?i)(node|edge)def>"), _THROUGH_GEPHI),
    Unsupported("Tulip's TLP", _first_row(r"\(tlp\s"), _THROUGH_GEPHI),
    Unsupported("a LEDA graph", _first_row(r"LEDA\.GRAPH\b"), "Convert it with NetworkX's `read_leda` and `write_gml`"),
    Unsupported(
        "graph6 or sparse6",
        lambda file: file.start.startswith((">>graph6<<", ">>sparse6<<")) or file.source.extension in ("g6", "s6"),
        "Convert it with NetworkX's `read_graph6` or `read_sparse6`, and `write_gml`",
    ),
    Unsupported(
        "a DIMACS graph",
        starts_with(r"(?:(?:c(?:[ \t].*)?)?\n)*+p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+[ \t]*\n\s*([acen]\s|\d+ \d+\s*\n)"),
        "Keep the pairs alone, as `awk '/^[ae] / {print $2, $3, $4}'` does",
    ),
    Unsupported("RDF in Turtle", _first_row(r"(?i)@?(prefix [\w-]*:|base) *<"), _EXPORT_RDF),
    Unsupported("a script of SQL or Cypher", starts_with(_SQL_COMMENTS + _SQL), "Run it, and export the edges as CSV"),
    Unsupported("a table drawn with lines", starts_with(r"(shape: .*\n)?\s*+[┌╭┏╔]|[^│\n]*│.*\n[─━═]"), _EXPORT),
    Unsupported(
        "Git LFS's pointer to a file",
        starts_with(r"version https://git-lfs\."),
        "Fetch the file itself with `git lfs pull`",
    ),
)

# Guessed from the shape of the lines, so these are tested only where a graph is wanted and no column is named.
LAYOUTS = (
    Unsupported(
        "NetworkX's multiline adjacency list",
        is_multiline_adjacency_list,
        "Convert it with NetworkX's `read_multiline_adjlist` and `write_gml`",
    ),
    Unsupported(
        "NetworkX's edge list with spaces in its names",
        has_spaces_in_networkx_names,
        "Write it again with `delimiter='\\t'`",
    ),
    Unsupported("RDF in N-Triples", _first_row(r"(<\S+>|_:\S+)\s+<\S+>\s.*\.\s*(\n|$)"), _EXPORT_RDF),
    Unsupported("a METIS graph", is_metis, "Put each line's number before it, drop the first, and name it `.adjlist`"),
    Unsupported(
        "a 2 by E `edge_index`, with the sources in one row and the targets in the next",
        is_edge_index,
        "Save its transpose, `edge_index.T`, so that each edge has a row",
    ),
    Unsupported("a list of pairs in brackets", is_python_list, "Write each pair as a row of CSV, with no brackets"),
    Unsupported("a W3C log without its `#Fields` line", _first_row(_W3C_REQUEST), "Put that line back above the rows"),
    Unsupported("an S3 access log", _first_row(r"\S+ \S+ \[[^]]+\] (\S+ ){3}[A-Z]+\.[A-Z]+\."), _LOG_AS_TABLE),
    Unsupported("a network load balancer's log", _first_row(r"tls \d\.\d \d{4}-\S+ net/"), _LOG_AS_TABLE),
    Unsupported("HAProxy's log", _first_row(r".{0,200}:\d+ \[\d\d/\w{3}/[\d:.]+\] \S+ \S+/\S+ "), _LOG_AS_TABLE),
    Unsupported("Squid's own log", _first_row(r"\d{9,10}\.\d{3} +\d+ \S+ [A-Z_]+/\d{3} "), _LOG_AS_TABLE),
)
