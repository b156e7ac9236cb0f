"""Warn of times and keys that were read, and that may cut a log's sessions in the wrong places."""

import numpy as np
import pyarrow as pa

from honestone.readers.logs.clients import IPV4
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.meanings import share_matching
from honestone.readers.logs.sessions import DEFAULT_GAP_MINUTES
from honestone.readers.options import ReadOptions
from honestone.readers.tables.dates import SECONDS_PER_DAY
from honestone.readers.tables.times import unlikely_count_doubts

MIN_ROWS_ON_THE_HOUR = 5  # fewer may be so by chance
MIN_SHARE_WITH_PORTS = 0.5

_COARSE_UNITS = {"day": SECONDS_PER_DAY, "hour": 3600}  # in seconds


def time_warnings(events: EventTable, options: ReadOptions) -> list[str]:
    times = events.times[~np.isnan(events.times)]
    if len(times) == 0:
        return []
    is_cut_by_time = not events.plan.session
    doubts = [] if options.time_format else unlikely_count_doubts(times, events.time_format, not is_cut_by_time)
    unit = next((unit for unit, seconds in _COARSE_UNITS.items() if not (times % seconds).any()), None)
    is_coarse = unit and _COARSE_UNITS[unit] > 60 * (options.session_gap_minutes or DEFAULT_GAP_MINUTES)
    if is_coarse and is_cut_by_time and len(times) >= MIN_ROWS_ON_THE_HOUR:
        doubts.append(
            f"tell only the {unit}, so each {unit} of a visitor's is a session. If other columns tell more, list them "
            "all in `time_column`, as in `date,hour,minute`."
        )
    label = ",".join(map(events.table.label, events.plan.time))
    return [f"The times in {label!r} {doubt}" for doubt in doubts]


def key_warnings(events: EventTable) -> list[str]:
    """A server's own log loses its ports when it is read. In a table, a column is taken as it is written."""
    return [
        f"Column {events.table.label(position)!r} holds addresses with ports, and a browser's port changes with each "
        "connection. Remove the ports, or one visit becomes many sessions."
        for position in events.plan.keys
        if share_matching(pa.array(events.table.sample(position)), rf"^({IPV4}|\[.+\]):\d+$") > MIN_SHARE_WITH_PORTS
    ]
