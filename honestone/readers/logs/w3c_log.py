"""Logs in the W3C's extended format, as IIS and CloudFront write them, as a table.

    #Fields: date time cs-uri-stem c-ip cs(User-Agent)
    2026-03-14 10:04:00 /home 192.0.2.1 Mozilla/5.0+(X11;+Linux)

IIS sets cells apart by spaces, and CloudFront by tabs. The `#Fields` line comes again whenever the server restarts,
and may then name other fields.
"""

import re
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.logs.clients import AddressField
from honestone.readers.logs.resaved import SHEET_SEPARATORS, cells_of
from honestone.readers.logs.server_log import (
    LINES_SEARCHED,
    LINES_TESTED,
    PROXY_COLUMN,
    Columns,
    Lines,
    Requests,
    address_columns,
    broken_line_warnings,
)
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import squashed

MAX_FIELDS, MAX_FIELD_LISTS = 200, 50  # in one file

# By the field's name, without case or punctuation.
_COLUMN_OF_FIELD = {
    "cip": "ip",
    "csusername": "user",
    "csuristem": "page",
    "csuri": "page",
    "csreferer": "referrer",
    "csreferrer": "referrer",
    "csuseragent": "user_agent",
    "cscookie": "cookie",
    PROXY_COLUMN: "x-proxy",  # a site's own field, whose name is taken
}
_FORWARDED_FOR = re.compile(r"(cs)?(x?forwardedfor|xff|xrealip|originalip|trueclientip|cfconnectingip)")
# The standard fields that remain describe the server or the reply. A field that a site added may describe a visitor.
_STANDARD_FIELD = re.compile(r"(?i)(c|s|r|cs|sc|sr|rs|x|ssl|fle|time|origin|cache|crypt)[-(]|timestamp|distribution")

_DIRECTIVE = r'^"?#'
_FIELDS = r'(?i)^"?#Fields:'  # a spreadsheet may quote the line, and pad it with separators
_DATE = r'(?i)^"?#(?:Start-)?Date:\s*(?P<date>[^\s",;]+)'
_FIELD_NAME = re.compile(r'[^\s",;]+')
_WEB_FIELD = re.compile(r"(?i)\b(c-ip|cs-uri|cs-method|cs\()")


def names_web_fields(file: InputFile) -> bool:
    """Firewalls and mail servers write this format too, and their logs are lists of edges."""
    lines = file.first_lines[file.options.skip_lines or 0 :][:LINES_SEARCHED]
    return any(re.match(_FIELDS, line.lstrip()) and _WEB_FIELD.search(line) for line in lines)


def read_w3c_log(file: InputFile, expected: ExpectedColumns) -> Table:
    requests = _read_requests(Lines.of(file))
    fields = requests.columns
    if "date" not in fields and "time" not in fields:
        raise InputError("The log's `#Fields` line names no `date` or `time`. Have the server log both.")
    columns = {_COLUMN_OF_FIELD.get(squashed(name), name): cells for name, cells in fields.items()}
    query = next((cells for name, cells in fields.items() if squashed(name) == "csuriquery"), None)
    forwarded = [name for name in fields if _FORWARDED_FOR.fullmatch(squashed(name))]
    if "page" in columns and query is not None:
        has_query = pc.invert(pc.is_in(query, pa.array(["", "-"])))
        columns["page"] = pc.if_else(
            has_query, pc.binary_join_element_wise(columns["page"], query, "?"), columns["page"]
        )
    if "user_agent" in columns:
        columns["user_agent"] = _decoded(columns["user_agent"])
    if "ip" in columns:
        candidates = [AddressField.read(_decoded(fields[name])).addresses for name in forwarded]
        peers = AddressField.read(columns["ip"]).hosts
        columns |= address_columns(peers, pc.coalesce(*candidates) if candidates else None)

    table = requests.table(file, W3C_LOG.name, columns)
    spare = [*table.spare, *forwarded, *filter(_STANDARD_FIELD.match, columns)]
    renamed = {name: _COLUMN_OF_FIELD[name] for name in map(squashed, fields) if name in _COLUMN_OF_FIELD}
    return replace(table, spare=spare, aliases={name: table.find(column) for name, column in renamed.items()})


def _read_requests(lines: Lines) -> Requests:
    """A column for each field that any `#Fields` line names. Each row is read by the last such line above it."""
    rows, headers = lines[~lines.match(_DIRECTIVE)], lines[lines.match(_FIELDS)]
    header_of_row = _last_above(headers, rows)
    names_in_header = [tuple(_FIELD_NAME.findall(header.partition(":")[2])) for header in headers.text.to_pylist()]
    field_lists = [names for names in dict.fromkeys(names_in_header) if names]
    if len(field_lists) > MAX_FIELD_LISTS or max(map(len, field_lists), default=0) > MAX_FIELDS:
        raise InputError(f"A log may have {MAX_FIELD_LISTS} different `#Fields` lines, of up to {MAX_FIELDS} fields.")

    is_whole, sections = np.zeros(len(rows.numbers), bool), []
    for names in field_lists:
        is_below = np.array([*(names == other for other in names_in_header), False])[header_of_row]
        if is_below.any():
            cells = _split(rows[is_below].text, len(names))
            is_whole[is_below] = fits = _have_width(cells, len(names))
            cells = cells if fits.all() else cells.filter(fits)
            section = {name: pc.list_element(cells, at) for at, name in enumerate(names)}
            sections.append(pa.table(section | {"#line": rows.numbers[is_below][fits]}))
    warnings = broken_line_warnings(rows, is_whole, "the form that a `#Fields` line above it gives")

    joined = pa.concat_tables(sections, promote_options="default")
    joined = (joined.sort_by("#line") if len(sections) > 1 else joined).drop_columns("#line")
    fields = {_in_usual_case(name): joined[name].fill_null("") for name in joined.column_names}
    return Requests(_with_dates(fields, lines, rows[is_whole]), rows.numbers[is_whole], warnings)


def _in_usual_case(name: str) -> str:
    return name.lower() if name.lower() in ("date", "time") else name


def _last_above(directives: Lines, rows: Lines) -> Ints:
    """For each row, the position of the last of these directives above it, or -1."""
    return np.searchsorted(directives.numbers, rows.numbers) - 1


def _split(rows: pa.ChunkedArray, width: int) -> pa.ChunkedArray:
    """Each row's cells, by the separator that gives most of the first rows their width."""
    sample = rows[:LINES_TESTED]
    separator = max(f" {SHEET_SEPARATORS}", key=lambda mark: _have_width(cells_of(sample, mark), width).sum())
    return cells_of(pc.utf8_rtrim_whitespace(rows) if separator == " " else rows, separator)


def _have_width(cells: pa.ChunkedArray, width: int) -> Flags:
    """Empty cells may follow."""
    has_no_more = pc.equal(pc.binary_join(pc.list_slice(cells, width), ""), "")
    return np.asarray(pc.and_(pc.greater_equal(pc.list_value_length(cells), width), has_no_more), bool)


def _with_dates(fields: Columns, lines: Lines, rows: Lines) -> Columns:
    """A log with a file for each day may have its date only in a `#Date` line."""
    directives = lines[lines.match(_DATE)]
    if "date" in fields or "time" not in fields or len(directives.numbers) == 0:
        return fields
    dates = pc.struct_field(pc.extract_regex(directives.text, _DATE), "date")
    return {"date": dates.take(_last_above(directives, rows).clip(0))} | fields


def _decoded(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """IIS writes a space as `+`. CloudFront writes `%20` or `%2520`, and in a list of addresses `\\x20`."""

    def decode(cell: str) -> str:
        if "%" in cell:
            return unquote(unquote(cell))
        return cell if " " in cell else cell.replace("+", " ").replace("\\x20", " ")

    distinct = cells.unique()
    return pc.take(pa.array(map(decode, distinct.to_pylist()), pa.string()), pc.index_in(cells, distinct))


W3C_LOG = FileFormat("w3c-log", read_table=read_w3c_log, has_signature=names_web_fields, is_log=True)
