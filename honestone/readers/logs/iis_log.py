"""Logs in IIS's own format, which has fixed fields and no user agent, as a table. Its default is the W3C's format.

192.0.2.1, ann, 03/14/26, 10:04:00, W3SVC1, WEB, 10.0.0.1, 45, 163, 3223, 200, 0, GET, /home, -,
"""

from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.logs.clients import AddressField
from honestone.readers.logs.server_log import Lines, Requests, most_lines_match
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table

_LINE = ", ?".join(
    [
        "^(?P<ip>[^,]+)",
        "(?P<user>[^,]+)",
        r"(?P<date>[\d/.-]+)",
        r"(?P<time>\d\d?:\d\d[^,]*)",
        r"W3SVC\d+",
        *["[^,]*"] * 8,  # the server's name and address, a duration, two sizes, two statuses and the method
        "(?P<page>[^,]*)",
    ]
)


def read_iis_log(file: InputFile, expected: ExpectedColumns) -> Table:
    requests = Requests.matching(Lines.of(file), _LINE, "IIS's own log format")
    return requests.table(
        file, IIS_LOG.name, requests.columns | {"ip": AddressField.read(requests.columns["ip"]).hosts}
    )


IIS_LOG = FileFormat("iis-log", read_table=read_iis_log, has_signature=most_lines_match(_LINE), is_log=True)
