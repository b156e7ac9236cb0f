"""Write a stitch result beside the rows of the user's own log.

The rows are read again, by the rules and options that they were first read with, and matched by their sessions. So
padded ids, blank keys and sorting the rows lose nothing.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from honestone.data.result import Result
from honestone.data.tables import Coded, batches
from honestone.data.weblog import Log
from honestone.errors import InputError
from honestone.estimators.frames import edge_table
from honestone.exports import replacing
from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.own_rows import read_own_rows
from honestone.readers.options import NO_LIMITS, ReadOptions
from honestone.readers.tables.arrow_types import plain_column


def _write_csv(table: pa.Table, file: BinaryIO) -> None:
    """Nested cells are written as JSON, and bytes in hexadecimal."""

    def flat(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
        if (cells := plain_column(column)) is not None:
            return pc.if_else(column.is_valid(), cells.cast(pa.string()), None)
        write = partial(json.dumps, default=str) if pa.types.is_nested(column.type) else bytes.hex
        return pa.array([None if cell is None else write(cell) for cell in column.to_pylist()], pa.large_string())

    pyarrow.csv.write_csv(pa.table(list(map(flat, table.columns)), names=table.column_names), file)


_WRITERS = {".parquet": pyarrow.parquet.write_table, ".csv": _write_csv}


@dataclass(frozen=True)
class Labeller:
    log: Log
    result: Result
    given_options: dict[str, Any]  # beside those that the log was read with

    def frame(self, events: Any) -> pd.DataFrame:
        if isinstance(events, str | PathLike):
            return self._file(Path(events)).to_pandas()  # type: ignore[no-any-return]
        if not (isinstance(events, pd.DataFrame) or hasattr(events, "__arrow_c_stream__")):
            raise InputError(f"Give the log's rows as a table or a path, and not a {type(events).__name__}.")
        events = events if isinstance(events, pd.DataFrame) else pa.table(events)
        sessions = EventTable.of(edge_table(events), self._options).sessions
        frame: pd.DataFrame = events if isinstance(events, pd.DataFrame) else events.to_pandas()
        labels = self._labels(sessions, list(frame.columns)).to_pandas()
        return frame.assign(**{name: labels[name].array for name in labels})

    def write(self, events: Path, path: Path) -> None:
        check_writable(path)
        table = self._file(events)
        with replacing(path) as file:
            _WRITERS[path.suffix.lower()](table, file)

    @property
    def _options(self) -> ReadOptions:
        return ReadOptions.model_validate(self.log.read_options | self.given_options)

    def _file(self, path: Path) -> pa.Table:
        table, sessions = read_own_rows(path, self._options, NO_LIMITS)
        labels = self._labels(sessions, table.column_names)
        return pa.table([*table.columns, *labels.columns], names=table.column_names + labels.column_names)

    def _labels(self, sessions: Coded, taken_names: Collection[str]) -> pa.Table:
        """The `visitors` table with a row for each of the user's, which is null where that has no session."""
        positions = self.log.ids.find_all(sessions.names.to_arrow())
        if (positions < 0).any():
            raise InputError(
                f"Session {sessions.names[int(positions.argmin())]!r} is not in the log that was stitched. "
                "Give rows of that log; all of them, if its sessions were cut at pauses."
            )
        rows = np.append(positions, -1)[sessions.codes]
        labels = pa.Table.from_batches(batches(self.result.tables["visitors"])).take(pa.array(rows, mask=rows < 0))
        if not self.log.keys:  # the user has the ids already
            labels = labels.drop_columns("session")
        names = labels.column_names
        while clashing := set(names) & set(taken_names):
            names = [f"stitched_{name}" if name in clashing else name for name in names]
        return labels.rename_columns(names)


def check_writable(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"The name {path.name!r} must end in one of: {', '.join(_WRITERS)}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write in.")
