"""The access logs of Apache and nginx, in the combined or the common format, as a table.

A line of the combined format, of which the common format lacks the last two fields:

    10.0.0.1 - ann [14/Mar/2026:10:04:00 -0500] "GET /home HTTP/1.1" 200 512 "https://example.org/" "Mozilla/5.0"
"""

import numpy as np
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.report import ReadAs
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table

# What the options default to, since an access log always has these columns and never has session ids.
DEFAULT_USER_COLUMN = "user"
DEFAULT_SESSION_BY = "ip,user_agent"

LINES_SEARCHED, LINES_TESTED = 50, 20  # detection tests the first 20 lines that are not empty, out of the first 50
MIN_MATCHING_SHARE = 0.5  # of the lines tested
MAX_MALFORMED_SHARE = 0.01  # a real log has a few broken lines; more than this means another format

_QUOTED_TEXT = r'(?:[^"\\]|\\.)*'  # a quote inside it is escaped with a backslash
_LINE = "".join(
    [
        r"^(?:\S+:\d+ )?",  # Apache's `vhost_combined` begins with the server's host and port
        r"(?P<ip>\S+) ",
        r"\S+ ",  # the identity from identd, which is nearly always `-`
        r"(?P<user>[^\[]+) ",
        r"\[(?P<time>[^\]]+)\] ",
        rf'"(?P<page>{_QUOTED_TEXT})" ',  # the whole request, until its method and protocol are removed
        r"\S+ \S+",  # the status and the size of the reply
        rf'(?: "(?P<referrer>{_QUOTED_TEXT})" "(?P<user_agent>{_QUOTED_TEXT}))?',  # the line may be cut off here
    ]
)
_METHOD_OR_PROTOCOL = r"^[A-Z]+ | HTTP/[\d.]+$"


def resembles_access_log(file: InputFile) -> bool:
    lines = [line for line in file.first_lines[:LINES_SEARCHED] if line][:LINES_TESTED]
    if not lines:
        return False
    matching = pc.match_substring_regex(lines, _LINE).true_count
    return bool(matching >= MIN_MATCHING_SHARE * len(lines))


def read_access_log(file: InputFile, expected: ExpectedColumns) -> Table:
    lines = file.text.lines()
    line_numbers = np.arange(1, len(lines) + 1)
    records = pc.extract_regex(lines, _LINE)  # null where a line does not match
    matches = pc.is_valid(records).to_numpy()
    is_blank = pc.equal(pc.utf8_trim_whitespace(lines), "").to_numpy()
    malformed = line_numbers[~matches & ~is_blank]

    if not matches.any() or len(malformed) > max(1, MAX_MALFORMED_SHARE * len(lines)):
        line = malformed[0] if len(malformed) else 1
        raise InputError(f"Line {line} is not in the combined log format of Apache or nginx.")
    warnings = []
    if len(malformed):
        warnings.append(
            f"{len(malformed)} lines are not in the log's format, and were skipped. The first is line {malformed[0]}."
        )

    names = [field.name for field in records.type]
    columns = records.filter(matches).flatten()
    page = names.index("page")
    columns[page] = pc.replace_substring_regex(columns[page], _METHOD_OR_PROTOCOL, "")
    return Table(names, columns, line_numbers[matches], file.text.read_as | ReadAs(format=ACCESS_LOG.name), warnings)


ACCESS_LOG = FileFormat("access-log", read_table=read_access_log, resembles=resembles_access_log, is_log=True)
