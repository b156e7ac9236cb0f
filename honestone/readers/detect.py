"""The list of formats, and the choice of one for a file."""

from dataclasses import replace

from honestone.errors import InputError
from honestone.readers import unsupported
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.adjacency_list import ADJACENCY_LIST, adjacency_table_edges
from honestone.readers.formats.adjacency_matrix import ADJACENCY_MATRIX, is_adjacency_matrix, matrix_table_edges
from honestone.readers.formats.edge_list import EDGE_LIST, edge_columns, edge_list_edges
from honestone.readers.formats.gexf import GEXF
from honestone.readers.formats.gml import GML
from honestone.readers.formats.graphml import GRAPHML
from honestone.readers.formats.lgl import LGL
from honestone.readers.formats.matrix_market import MATRIX_MARKET
from honestone.readers.formats.node_link import NODE_LINK
from honestone.readers.formats.npz import NPZ
from honestone.readers.formats.other_tables import refuse_arrays
from honestone.readers.formats.pajek import PAJEK
from honestone.readers.formats.sif import SIF
from honestone.readers.formats.tgf import TGF
from honestone.readers.logs.access_log import ACCESS_LOG
from honestone.readers.logs.iis_log import IIS_LOG
from honestone.readers.logs.json_array import JSON_ARRAY
from honestone.readers.logs.load_balancer_log import LOAD_BALANCER_LOG
from honestone.readers.logs.snowplow_tsv import SNOWPLOW_TSV
from honestone.readers.logs.w3c_log import W3C_LOG
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs
from honestone.readers.tables.columnar import PARQUET
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.json_lines import JSON_LINES
from honestone.readers.tables.spreadsheet import XLSX
from honestone.readers.tables.table import Table

# If two formats recognise a file by the same kind of sign, the earlier one wins.
FORMATS = (
    PARQUET,
    XLSX,
    NPZ,
    JSON_LINES,  # before NODE_LINK, since both begin with a brace
    JSON_ARRAY,
    SNOWPLOW_TSV,
    ACCESS_LOG,  # before NODE_LINK, since an IPv6 address may begin with a bracket
    W3C_LOG,
    IIS_LOG,
    LOAD_BALANCER_LOG,
    GRAPHML,
    GEXF,
    GML,
    PAJEK,
    NODE_LINK,
    MATRIX_MARKET,
    SIF,
    TGF,
    LGL,
    ADJACENCY_LIST,
    ADJACENCY_MATRIX,
    EDGE_LIST,
)
_BY_NAME: dict[str, FileFormat] = {file_format.name: file_format for file_format in FORMATS}


def format_of(file: InputFile) -> FileFormat:
    unsupported.refuse_any(unsupported.BINARY, file)
    requested, binary = file.options.format, file.source.binary_format
    if requested and _BY_NAME[requested].is_binary and requested != binary:
        raise InputError(f"`format` is {requested}, and the file is not. Leave it out.")
    name = binary or requested
    return _BY_NAME[name] if name else _infer_text_format(file)


def _infer_text_format(file: InputFile) -> FileFormat:
    for candidate in FORMATS:
        if candidate.has_signature and candidate.has_signature(file):
            return candidate
    unsupported.refuse_any(unsupported.TEXT, file)
    if file.may_have_any_layout:
        override = " If it does have an edge on each row, set `format` to edge-list."
        unsupported.refuse_any(unsupported.LAYOUTS, file, override)
    for candidate in FORMATS:
        if file.source.extension in candidate.extensions:
            return candidate
    for candidate in FORMATS:
        if (candidate.read_table or file.may_have_any_layout) and candidate.resembles and candidate.resembles(file):
            return candidate
    return EDGE_LIST


def table_in_file(file: InputFile, file_format: FileFormat, expected: ExpectedColumns) -> Table:
    if file_format.read_table is None:
        raise InputError(
            f"A table is needed, and this file is in the format {file_format.name}. If it is not, set `format`."
        )
    return file_format.read_table(file, expected)


def edges_in_file(file: InputFile, file_format: FileFormat) -> Parsed:
    if file_format.read_edges is None:
        return edges_in_table(table_in_file(file, file_format, edge_columns(file.options)), file.options)
    if len(file.source.parts) > 1 and file_format is not ADJACENCY_LIST:
        raise file.source.several_files_error(file_format.name)
    return _with_format(file_format.read_edges(file), file_format.name)


def edges_in_table(table: Table, options: ReadOptions) -> Parsed:
    """Read a table as an adjacency matrix or as a list of edges, whichever it is."""
    if options.format == ADJACENCY_LIST.name:
        return _with_format(adjacency_table_edges(table, options), ADJACENCY_LIST.name)
    names_a_column = options.source_column or options.target_column or (options.time_column and not table.names)
    said_to_be_list = options.format == EDGE_LIST.name or names_a_column
    if options.format == ADJACENCY_MATRIX.name or (not said_to_be_list and is_adjacency_matrix(table)):
        return _with_format(matrix_table_edges(table, options), ADJACENCY_MATRIX.name)
    if not said_to_be_list:
        refuse_arrays(table)
    return _with_format(edge_list_edges(table, options), table.read_as.format or EDGE_LIST.name)


def _with_format(parsed: Parsed, name: str) -> Parsed:
    return replace(parsed, read_as=parsed.read_as | ReadAs(format=name))
