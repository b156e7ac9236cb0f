"""An edge list that is read a piece at a time.

The first piece is read as a whole file is, and gives the columns and the warnings. A later piece is held to the same
reading, and is refused if it calls for another. So what is read is what reading the whole would give.
"""

import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Floats
from honestone.readers.detect import edges_in_table
from honestone.readers.formats.edge_list import EdgeColumns, choose_columns
from honestone.readers.formats.first_row import counts_in_first_row
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.dates import DATE_ORDERS
from honestone.readers.tables.edge_times import UNITS, read_edge_times
from honestone.readers.tables.numbers import holds_numbers, infer_decimal, read_weights
from honestone.readers.tables.table import Table

_GUESSED_FORMATS = (*UNITS, "day-first", "month-first")  # the others read a time in only one way


class EdgePieces:
    def __init__(self, first: Table, options: ReadOptions) -> None:
        self._options = options
        # `skip_lines` turns off the search for a row of counts, which needs the number of rows. `finish` has that.
        self.first = edges_in_table(first, options.model_copy(update={"skip_lines": options.skip_lines or 0}))
        self.warnings = [*self.first.warnings]
        self._labels, self._columns = first.labels, choose_columns(first, options)
        may_be_counts = first.read_as.header is False and options.skip_lines is None
        self._first_line, self._counts = first.lines[0], counts_in_first_row(first) if may_be_counts else []
        self._row_count = len(first.lines)
        self._has_later_warning = False
        self._decimals: dict[str, str] = {}  # by a column's label
        for position in self._number_columns:
            self._decimal_of(first, position)

    def read(self, table: Table) -> Parsed:
        """The next piece's edges. Its warnings go to `warnings`."""
        columns = self._columns_in(table)
        sources, targets = (table.ids(end, may_be_empty=bool(self._options.null_ids)) for end in columns[:2])
        weights = None
        if columns.weight is not None:
            weights = read_weights(table, columns.weight, self._decimal_of(table, columns.weight))
        times = self._times(table, columns.time) if columns.time else None
        self._row_count += len(table.lines)
        if (new := [each for each in table.warnings if each not in self.warnings]) and not self._has_later_warning:
            self.warnings, self._has_later_warning = self.warnings + new, True  # or each piece might add its own
        return Parsed(sources, targets, self.first.read_as, weights=weights, times=times)

    def finish(self) -> None:
        if len(self._counts) > 1 and any(self._row_count - 1 in (count, 2 * count) for count in self._counts):
            line = self._first_line
            raise InputError(
                f"Line {line} has the number of rows below it, so it may count the nodes and edges. "
                f"If it does, set `skip_lines` to {line}. If it is an edge, set that to {line - 1}."
            )

    def _columns_in(self, table: Table) -> EdgeColumns:
        """A Parquet column of lists is spread over several only in the pieces where they are equally long."""
        if table.labels == self._labels:
            return self._columns
        source, target, weight, time = self._columns
        at = {position: table.find(self._labels[position]) for position in (source, target, *self._number_columns)}
        return EdgeColumns(at[source], at[target], None if weight is None else at[weight], [at[each] for each in time])

    @property
    def _number_columns(self) -> list[int]:
        return [position for position in (self._columns.weight, *self._columns.time) if position is not None]

    def _decimal_of(self, table: Table, position: int) -> str | None:
        """The first piece in which a column has a point or a comma settles its decimal mark."""
        column, label = table.columns[position], table.label(position)
        if self._options.decimal or label in self._decimals or not pa.types.is_string(column.type):
            return self._options.decimal or self._decimals.get(label)
        if holds_numbers(table, position) and pc.any(pc.match_substring_regex(column, "[.,]")).as_py():
            self._decimals[label] = infer_decimal(table, [position])
        return self._decimals.get(label)

    def _times(self, table: Table, positions: list[int]) -> Floats:
        """A day's dates may be too few to show the order of day and month, so that is kept. Units are compared."""
        first_format = self.first.read_as.time_format or ""
        is_kept = first_format in DATE_ORDERS or "%" in first_format
        time_format = self._options.time_format or (first_format if is_kept else None)
        times = read_edge_times(table, positions, time_format, self._decimal_of(table, positions[0]))
        formats = {first_format, times.read_as.time_format or ""}
        if len(formats) > 1 and not time_format and not formats.isdisjoint(_GUESSED_FORMATS):
            raise InputError(
                f"{table.line_noun} {table.lines[0]} and those below have times that look like "
                f"{times.read_as.time_format}, and the first rows' look like {first_format}. Give `time_format`."
            )
        return times.seconds
