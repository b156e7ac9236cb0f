"""The access logs of AWS's classic and application load balancers, as a table.

A line of the classic kind. The application kind begins with the protocol, and both may have more fields at the end.

    2026-03-14T10:04:00.123456Z shop 192.0.2.1:40600 10.0.0.1:80 0.001 0.002 0.000 200 200 34 366
    "GET https://example.org:443/home HTTP/1.1" "Mozilla/5.0"
"""

import pyarrow.compute as pc

from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.logs.clients import AddressField
from honestone.readers.logs.server_log import QUOTED_TEXT, Lines, Requests, most_lines_match, pages_requested
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table

_LINE = " ".join(
    [
        r"^(?:\w+ )?(?P<time>\d{4}-\d\d-\d\dT\S+)",
        r"\S+",  # the balancer
        r"(?P<client>\S+):\d+",
        r"\S+",  # the server behind it
        *[r"[-\d.,eE]+"] * 7,  # three durations, two statuses and two sizes
        rf'"(?P<request>{QUOTED_TEXT})"(?: "(?P<user_agent>{QUOTED_TEXT}))?',
    ]
)
_ORIGIN_OR_NO_REQUEST = r"^\w+://[^/]*|^- .*"  # a TCP listener logs `- - - `


def read_load_balancer_log(file: InputFile, expected: ExpectedColumns) -> Table:
    requests = Requests.matching(Lines.of(file), _LINE, "the log format of a classic or application load balancer")
    fields = requests.columns
    columns = {
        "ip": AddressField.read(fields["client"]).hosts,
        "time": fields["time"],
        "page": pc.replace_substring_regex(pages_requested(fields["request"]), _ORIGIN_OR_NO_REQUEST, ""),
        "user_agent": fields["user_agent"],
    }
    return requests.table(file, LOAD_BALANCER_LOG.name, columns)


LOAD_BALANCER_LOG = FileFormat(
    "load-balancer-log", read_table=read_load_balancer_log, has_signature=most_lines_match(_LINE), is_log=True
)
