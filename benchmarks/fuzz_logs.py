"""Fuzz the parsers of logs and of times, as one target: python -m benchmarks.fuzz_logs --minutes 10

See `fuzz.py` for what counts as a fault.
"""

import argparse
import tempfile
from pathlib import Path

import atheris
import numpy as np

import honestone.data.names  # noqa: F401, since numba cannot compile the kernels once atheris has instrumented them

# isort: split
from benchmarks.fuzz import TARGETS, Target, fuzz

with atheris.instrument_imports(include=["honestone"], exclude=["honestone.kernels"]):
    from honestone.readers.detect import edges_in_file, format_of, table_in_file
    from honestone.readers.file_format import InputFile
    from honestone.readers.files.source import unpacked
    from honestone.readers.logs.columns import log_columns
    from honestone.readers.logs.doubts import time_warnings
    from honestone.readers.logs.event_table import EventTable
    from honestone.readers.logs.snowplow_tsv import FIELDS
    from honestone.readers.options import ReadLimits, ReadOptions
    from honestone.readers.parsed import iso_time

OPTIONS = [
    {},
    {"session_by": "ip"},
    {"session_column": "ip", "numeric_ids": True},
    {"session_by": "ip", "time_format": "day-first"},
    {"session_by": "ip", "time_format": "%d/%m/%Y %H:%M"},
    {"time_column": "time"},
    {"time_column": "date,time"},
    {"time_column": "time", "time_format": "%Y%m%dT%H%M%z"},
]

REQUEST = '[14/Mar/2026:10:04:00 -0500] "GET /home HTTP/1.1" 200 512 "-" "Mozilla/5.0 (a, b)"'
ENRICHED = {"collector_tstamp": "2026-03-14 10:04:00.123", "domain_userid": "d", "domain_sessionid": "s"}
TIMES = [
    ("2026-03-14T10:04:00.5+01:00", "2026-03-15"),
    ("March 14, 2026 3:04 pm", "14.03.26"),
    ("202603141004", "202603151004"),
    ("20260314T1004Z", "20260314100400123"),
    ("1773500640", "1.7735e+12"),
    ("46095.5", "46096"),
]
SEEDS = [
    f'10.0.0.1 - ann {REQUEST} "192.0.2.1, 10.0.0.2" rt=0.1\nshop:443 [2001:db8::1]:40600 - - {REQUEST}\n',
    '"192.0.2.1, ::1",-,-,[14/Mar/2026:10:04:00,+0000],GET / HTTP/1.1,200,5,-,"a ""b"""\n',
    'h2 2026-03-14T10:04:00.1Z app/a 192.0.2.1:4 - -1 0.1 0 200 - 3 6 "GET https://a:443/p HTTP/2.0" "b" - -\n',
    "#Date: 2026-03-14\n#Fields: time c-ip cs-uri-stem cs-uri-query cs(User-Agent)\n10:04:00 ::1 / q a+b\n"
    '#Fields: date time c-ip x-forwarded-for cs-username\n2026-03-14\t10:05:00\t10.0.0.1\t192.0.2.1,%20::1\t"a"\n',
    "192.0.2.1, ann, 03/14/26, 10:04:00, W3SVC1, WEB, 10.0.0.1, 45, 163, 3223, 200, 0, GET, /home, -,\n",
    "\t".join(ENRICHED.get(field, "") for field in FIELDS),
    '[{"idVisit":1,"visitorId":"v","ip":"a","firstActionTimestamp":1773500640,"actionDetails":[{"url":"/"}]}]',
    '[{"ip":"a","time":"2026-03-14","k":[{"key":"a","value":{"x":1.5}}]},{"ip":7,"time":null,"k":{"a":[1]}}]',
    *(f"ip;page;time\na;b;{first}\nc;d;{second}\n" for first, second in TIMES),
    "ip,page,date,time\na,b,14/03/2026,905\nc,d,20260315,3 pm\n",
    "ip,page,date,time\na,b,46095,0.5\n",
    "ip,year,month,day,hour,minute\na,2026,3,14,9,5\n",
]


def read(path: Path, choice: int) -> None:
    options = ReadOptions(**OPTIONS[choice % len(OPTIONS)])
    with unpacked(path, "log", ReadLimits()) as source:
        file = InputFile(source, options)
        file_format = format_of(file)
        if options.is_log or file_format.is_log:
            events = EventTable.of(table_in_file(file, file_format, log_columns(options)), options)
            assert {len(column) for column in events.table.columns} == {len(events.times)}, "the columns differ"
            time_warnings(events, options)
            times = events.times[~np.isnan(events.times)]
        else:
            times = edges_in_file(file, file_format).times
    for time in () if times is None else times:
        iso_time(time)  # which fails unless it is in the calendar


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "fuzz"))
    arguments = parser.parse_args()
    TARGETS["logs"] = Target(read, SEEDS)
    fuzz("logs", arguments.minutes, arguments.folder)
