"""Read a log again as the user knows it, with the session of each row, so that visitors can be written beside them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.tables import Coded
from honestone.readers.detect import format_of, table_in_file
from honestone.readers.file_format import InputFile
from honestone.readers.files.source import unpacked
from honestone.readers.logs.cells import EMPTY
from honestone.readers.logs.columns import log_columns
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.server_log import SERVER_LOGS
from honestone.readers.options import ReadLimits, ReadOptions
from honestone.readers.tables.columnar import PARQUET, parquet_rows
from honestone.readers.tables.table import Table


class OwnRows(NamedTuple):
    table: pa.Table
    sessions: Coded  # EMPTY for a row that has none


def read_own_rows(path: Path, options: ReadOptions, limits: ReadLimits) -> OwnRows:
    """Parquet keeps its types. Any other file gives its cells as text, so that `007` stays as it is."""
    with unpacked(path, path.name, limits) as source:
        file = InputFile(source, options)
        file_format = format_of(file)
        table = table_in_file(file, file_format, log_columns(options))
        sessions = EventTable.of(table, options).sessions
        if file_format is PARQUET:
            return OwnRows(parquet_rows(source), sessions)
        columns = [table.nested.get(position, column) for position, column in enumerate(table.columns)]
        rows = OwnRows(pa.table(columns, names=table.labels), sessions)
        return _with_every_line(rows, table, file.text.lines()) if file_format.name in SERVER_LOGS else rows


def _with_every_line(parsed: OwnRows, table: Table, lines: pa.ChunkedArray) -> OwnRows:
    """The reader skips some fields of a server's log and its broken lines, so each whole line is given as `text`."""
    row_of_line = np.full(len(lines), -1)
    row_of_line[table.lines - 1] = np.arange(len(table.lines))
    is_filled = pc.not_equal(pc.utf8_trim_whitespace(lines), "").to_numpy()
    rows = row_of_line[is_filled]
    whole = parsed.table.take(pa.array(rows, mask=rows < 0)).append_column("text", lines.filter(is_filled))
    return OwnRows(whole, Coded(np.append(parsed.sessions.codes, EMPTY)[rows], parsed.sessions.names))
