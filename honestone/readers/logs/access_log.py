"""Apache's and nginx's combined and common log formats as a table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.files.text import Text
from honestone.readers.tables.table import Table

_IN_QUOTES = r'(?:[^"\\]|\\.)*'
_LINE = (
    r"^(?:\S+:\d+ )?(?P<ip>\S+) \S+ (?P<user>[^\[]+) \[(?P<time>[^\]]+)\] "
    rf'"(?P<page>{_IN_QUOTES})" \S+ \S+(?: "(?P<referrer>{_IN_QUOTES})" "(?P<user_agent>{_IN_QUOTES}))?'
)
MOST_UNREAD = 0.01  # a real log has a few torn lines; more than this share is another format


def is_access_log(sample: list[str]) -> bool:
    return bool(sample) and pc.mean(pc.match_substring_regex(sample[:20], _LINE).cast(pa.int8())).as_py() >= 0.5


def read_access_log(text: Text) -> Table:
    lines = text.lines()
    fields, numbers = pc.extract_regex(lines, _LINE), np.arange(1, len(lines) + 1)
    read = pc.is_valid(fields).to_numpy()
    unread = numbers[~read & pc.not_equal(pc.utf8_trim_whitespace(lines), "").to_numpy()]
    if not read.any() or len(unread) > max(1, MOST_UNREAD * len(lines)):
        raise InputError(
            f"Line {unread[0] if len(unread) else 1} is not in the combined log format of Apache or nginx."
        )
    columns = dict(zip((field.name for field in fields.type), fields.filter(read).flatten(), strict=True))
    columns["page"] = pc.replace_substring_regex(columns["page"], r"^[A-Z]+ | HTTP/[\d.]+$", "")
    warnings = [
        f"{len(unread)} lines are not in the log's format, and were skipped. The first is line {unread[0]}."
        for _ in unread[:1]
    ]
    read_as = text.read_as | {"format": "access-log"}
    return Table(list(columns), list(columns.values()), numbers[read], [], read_as, warnings)
