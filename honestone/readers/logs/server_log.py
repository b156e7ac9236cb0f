"""What the logs of web servers have in common: a request on each line, a few broken lines, and one set of columns.

Each format gives those of `ip`, `user`, `time`, `page`, `referrer` and `user_agent` that it has. So they share their
defaults, and a model of one server's log applies to another's.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.readers.file_format import FileTest, InputFile
from honestone.readers.logs.clients import hidden_visitor_warnings
from honestone.readers.logs.resaved import way_to_restore
from honestone.readers.options import Format
from honestone.readers.report import ReadAs
from honestone.readers.tables.table import Table

SERVER_LOGS = ("access-log", "w3c-log", "iis-log", "load-balancer-log")
SESSION_BY = ("ip", "user_agent")  # the default, since no such log has session ids
USER_COLUMN = "user"
PROXY_COLUMN = "proxy"  # the address that connected, where `ip` is the one that it forwarded for

LINES_SEARCHED, LINES_TESTED = 50, 20  # detection tests the first 20 lines that are not empty, out of the first 50
MAX_MALFORMED_SHARE = 0.01  # a real log has a few broken lines; more than this means another format

QUOTED_TEXT = r'(?:[^"\\]|\\.)*'  # a quote inside it is escaped with a backslash
_METHOD_OR_PROTOCOL = r"^[A-Z]+ | HTTP/[\d.]+$"
_SIGN_OF_A_REQUEST = re.compile(r'[\]\d] "| HTTP/|W3SVC')
_BLANK = r"^[\s,;]*$"  # a spreadsheet saves an empty row as its separators

Columns = dict[str, pa.ChunkedArray]


@dataclass(frozen=True)
class Lines:
    """The lines of a file that are not blank, less their surrounding spaces."""

    text: pa.ChunkedArray
    numbers: Ints

    @classmethod
    def of(cls, file: InputFile) -> Self:
        text = pc.utf8_trim(file.text.lines(), " ")
        lines = cls(text, np.arange(1, len(text) + 1))
        return lines[~lines.match(_BLANK) & (lines.numbers > (file.options.skip_lines or 0))]

    def __getitem__(self, chosen: Flags) -> Self:
        return self if chosen.all() else replace(self, text=self.text.filter(chosen), numbers=self.numbers[chosen])

    def match(self, pattern: str) -> Flags:
        return np.asarray(pc.match_substring_regex(self.text, pattern), bool)


@dataclass(frozen=True)
class Requests:
    columns: Columns
    lines: Ints
    warnings: list[str]

    @classmethod
    def matching(cls, lines: Lines, pattern: str, description: str) -> Self:
        """A column for each named group of the pattern. `description` names the format in a message."""
        lines = lines[~lines.match("^#")]
        restore = way_to_restore(lines.text[:LINES_TESTED], pattern)
        records = pc.extract_regex(
            restore(lines.text) if restore else lines.text, pattern
        )  # null where a line does not match
        is_whole = np.asarray(pc.is_valid(records), bool)
        warnings = broken_line_warnings(lines, is_whole, description)
        columns = dict(zip(records.type.names, records.filter(is_whole).flatten(), strict=True))
        return cls(columns, lines.numbers[is_whole], warnings)

    def table(self, file: InputFile, format_name: Format, columns: Mapping[str, pa.ChunkedArray]) -> Table:
        warnings = list(self.warnings)
        if PROXY_COLUMN in columns:
            forwarded = np.flatnonzero(pc.not_equal(columns["ip"], columns[PROXY_COLUMN]))
            warnings.append(
                f"On {len(forwarded)} lines, `ip` is the address that a proxy forwarded for. The first is line "
                f"{self.lines[forwarded[0]]}. The address that connected is in column {PROXY_COLUMN!r}, which "
                "`session_by` may name in its place."
            )
        elif set(SESSION_BY) <= set(columns):
            warnings += hidden_visitor_warnings(columns["ip"], columns["user_agent"])
        read_as = file.text.read_as | ReadAs(format=format_name)
        return Table(list(columns), list(columns.values()), self.lines, read_as, warnings, spare=[PROXY_COLUMN])


def most_lines_match(pattern: str) -> FileTest:
    def test(file: InputFile) -> bool:
        first_lines = file.first_lines[file.options.skip_lines or 0 :][:LINES_SEARCHED]
        lines = [line.strip() for line in first_lines if line.strip() and not line.startswith("#")][:LINES_TESTED]
        has_request = any(map(_SIGN_OF_A_REQUEST.search, lines))  # which spares most files the search
        return has_request and way_to_restore(pa.chunked_array([lines]), pattern) is not None

    return test


def broken_line_warnings(lines: Lines, is_whole: Flags, description: str) -> list[str]:
    """More than a few broken lines are refused."""
    broken = lines.numbers[~is_whole]
    if len(is_whole) == 0:
        raise InputError("The log has no requests.")
    if not is_whole.any() or len(broken) > max(1, MAX_MALFORMED_SHARE * len(is_whole)):
        raise InputError(f"Line {broken[0]} is not in {description}.")
    if len(broken) == 0:
        return []
    return [f"{len(broken)} lines are not in the log's format, and were skipped. The first is line {broken[0]}."]


def address_columns(peers: pa.ChunkedArray, forwarded_for: pa.ChunkedArray | None) -> Columns:
    """`forwarded_for` is null for a request that came directly."""
    visitors = peers if forwarded_for is None else pc.coalesce(forwarded_for, peers)
    return {"ip": peers} if visitors.equals(peers) else {"ip": visitors, PROXY_COLUMN: peers}


def pages_requested(requests: pa.ChunkedArray) -> pa.ChunkedArray:
    """`/home` for `GET /home HTTP/1.1`."""
    return pc.replace_substring_regex(requests, _METHOD_OR_PROTOCOL, "")
