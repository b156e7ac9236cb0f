"""The access logs of Apache and nginx, in the combined or the common format, as a table.

A line of the combined format, of which the common format lacks the last two fields:

    10.0.0.1 - ann [14/Mar/2026:10:04:00 -0500] "GET /home HTTP/1.1" 200 512 "https://example.org/" "Mozilla/5.0"

Sites add fields at both ends: the server's name, and the addresses that a proxy forwarded for. Nothing labels these,
so each is judged by what it holds throughout the file.
"""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.logs.clients import IPV4, AddressField
from honestone.readers.logs.server_log import (
    QUOTED_TEXT,
    Lines,
    Requests,
    address_columns,
    most_lines_match,
    pages_requested,
)
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table

MAX_FIELDS_BEFORE, MAX_FIELDS_AFTER = 3, 12  # that are searched for addresses

_LINE = "".join(
    [
        r"^(?P<head>\S+ +\S+ .+?) ",  # the hosts, the identity from identd, and the login
        r"\[(?P<time>[^\]]+)\] ",
        rf'"(?P<request>{QUOTED_TEXT})" ',
        r"\S+ \S+",  # the status and the size of the reply
        rf'(?: "(?P<referrer>{QUOTED_TEXT})" "(?P<user_agent>{QUOTED_TEXT})"?)?',  # the line may be cut off here
        r"(?P<tail>.*)",
    ]
)
# The identity is nearly always `-`, and only then can a login hold spaces.
_HEADS = (r"^(?P<hosts>.+) - (?P<user>.+)$", r"^(?P<hosts>.+) \S+ (?P<user>.+)$")
_MAY_HOLD_ADDRESS = rf"{IPV4}|::|(\w:\w+){{4}}"
_TAIL_FIELD = rf'\s*(?:[\w-]+=)?("{QUOTED_TEXT}"|\S+)'  # with any label, as in `xff="192.0.2.1"`


def read_access_log(file: InputFile, expected: ExpectedColumns) -> Table:
    requests = Requests.matching(Lines.of(file), _LINE, "the combined log format of Apache or nginx")
    fields = requests.columns
    hosts, users = pc.coalesce(*(pc.extract_regex(fields["head"], head) for head in _HEADS)).flatten()
    peers = _visitor_among(hosts)
    candidates = [field for field in _fields_after(fields["tail"]) if field.is_forwarded_by(peers)]
    forwarded_for = max(candidates, key=lambda field: field.likeness_to_visitors).addresses if candidates else None
    columns = {
        **address_columns(peers.hosts, forwarded_for),
        "user": users,
        "time": fields["time"],
        "page": pages_requested(fields["request"]),
        "referrer": fields["referrer"],
        "user_agent": fields["user_agent"],
    }
    return requests.table(file, ACCESS_LOG.name, columns)


def _visitor_among(hosts: pa.ChunkedArray) -> AddressField:
    """`%h` may follow the server's name, and may have a forwarded-for field on either side of it."""
    if not pc.any(pc.match_substring(hosts, " ")).as_py():
        return AddressField.read(hosts)
    words = pc.split_pattern(_with_compact_lists(hosts), " ", max_splits=MAX_FIELDS_BEFORE, reverse=True)
    counts = pc.list_value_length(words).to_numpy()
    flat, ends = pc.list_flatten(words), counts.cumsum()
    last_first = [
        AddressField.read(flat.take(pa.array(ends - back, mask=counts < back)).fill_null(""))
        for back in range(1, MAX_FIELDS_BEFORE + 1)
    ]
    ranked = sorted(last_first, key=lambda field: field.likeness_to_visitors, reverse=True)
    visitors = pc.coalesce(*(field.addresses for field in ranked), last_first[0].hosts)
    return AddressField(visitors, visitors, ranked[0].has_lists)


def _fields_after(tails: pa.ChunkedArray) -> Iterator[AddressField]:
    """Those that hold an address on any line."""
    if not _may_hold_address(tails):
        return
    cells = pc.split_pattern(pc.replace_substring_regex(_with_compact_lists(tails), _TAIL_FIELD, "\\1\n"), "\n")
    for position in range(min(pc.max(pc.list_value_length(cells)).as_py(), MAX_FIELDS_AFTER)):
        field = pc.binary_join(pc.list_slice(cells, position, position + 1), "")
        if _may_hold_address(field):
            yield AddressField.read(field)


def _may_hold_address(cells: pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, _MAY_HOLD_ADDRESS)).as_py())


def _with_compact_lists(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring(cells, ", ", ",")


ACCESS_LOG = FileFormat("access-log", read_table=read_access_log, has_signature=most_lines_match(_LINE), is_log=True)
