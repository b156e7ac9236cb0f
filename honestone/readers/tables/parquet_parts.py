"""The parts of a Parquet table, read as one: whole, or a piece at a time."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet

from honestone.errors import InputError
from honestone.readers.files.parts import Part, partition_columns
from honestone.readers.files.source import BLOCK_BYTES, Source

MAX_BATCH_ROWS = 1 << 16
LEAST_CELL_BYTES = 4  # unpacked, however few a cell takes in its file


class ParquetParts:
    """Every part's footer is read first, so parts that disagree are refused before any row is."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._parts = source.parts or (Part(source.name, source.path),)
        self._partitions = partition_columns(source.parts)
        self._starts = [0]  # the rows above each part, and then all of them
        self._schema = self._common_schema()

    @property
    def row_count(self) -> int:
        return self._starts[-1]

    def describe_row(self, rows_above: int, row: int) -> str:
        """Where a piece's row is in its part. Both arguments count from 0."""
        number = bisect_right(self._starts, rows_above + row) - 1
        return f"which is row {rows_above + row - self._starts[number] + 1} of {self._parts[number].name!r}"

    def pieces(self, piece_bytes: int | None) -> Iterator[pa.Table]:
        """There is at least one, even if it has no rows."""
        tables: list[pa.Table] = []
        unpacked_bytes = yielded_bytes = 0
        for table in self._batches(piece_bytes):
            if piece_bytes and unpacked_bytes - yielded_bytes >= piece_bytes:
                yield self._joined(tables)
                tables, yielded_bytes = [], unpacked_bytes
            unpacked_bytes += table.nbytes
            self._source.check_size(unpacked_bytes)
            tables.append(table)
        yield self._joined(tables)

    def _batches(self, piece_bytes: int | None) -> Iterator[pa.Table]:
        # Without these options, Arrow reads all of a part's bytes ahead.
        options = {"pre_buffer": False, "buffer_size": BLOCK_BYTES} if piece_bytes else {}
        for number, part in enumerate(self._parts):
            with self._opened(part, **options) as parquet:
                for batch in parquet.iter_batches(_batch_rows(parquet.metadata, piece_bytes)):
                    yield self._with_partitions(pa.Table.from_batches([batch], parquet.schema_arrow), number)

    def _joined(self, tables: list[pa.Table]) -> pa.Table:
        if len(self._parts) == 1:  # whose columns may share a name
            return pa.concat_tables(tables) if tables else self._schema.empty_table()
        try:
            return pa.concat_tables([self._schema.empty_table(), *tables], promote_options="permissive")
        except pa.ArrowException as error:
            raise InputError(f"A column's type differs from one part to another ({error}). Write them alike.") from None

    def _common_schema(self) -> pa.Schema:
        common = None
        for number, part in enumerate(self._parts):
            with self._opened(part) as parquet:
                schema = self._with_partitions(parquet.schema_arrow.empty_table(), number).schema
                self._starts.append(self._starts[-1] + parquet.metadata.num_rows)
                self._source.check_size(self.row_count * parquet.metadata.num_columns)  # at least a byte a cell
            common = schema if common is None else self._unified(common, schema, part)
        return common

    def _unified(self, common: pa.Schema, schema: pa.Schema, part: Part) -> pa.Schema:
        if set(schema.names) != set(common.names):
            raise InputError(
                f"{part.name!r} has the columns {schema.names}, and {self._parts[0].name!r} has {common.names}. "
                "Give parts that have the same columns."
            )
        try:
            return pa.unify_schemas([common, schema], promote_options="permissive")
        except pa.ArrowException as error:
            raise InputError(
                f"A column's type differs between {part.name!r} and the parts before it ({error}). Write them alike."
            ) from None

    def _with_partitions(self, table: pa.Table, number: int) -> pa.Table:
        for name, values in self._partitions.items():
            if name not in table.column_names:
                table = table.append_column(name, pa.repeat(values[number], len(table)))
        return table

    @contextmanager
    def _opened(self, part: Part, **options: object) -> Iterator[pyarrow.parquet.ParquetFile]:
        try:
            with pyarrow.parquet.ParquetFile(part.path, **options) as parquet:
                yield parquet
        except (pa.ArrowException, OSError) as error:
            subject = f"The part {part.name!r}" if self._source.parts else "The Parquet file"
            raise InputError(f"{subject} is cut off or damaged ({error}). Copy it again.") from None


def _batch_rows(metadata: pyarrow.parquet.FileMetaData, piece_bytes: int | None) -> int:
    """Fewer of wide rows, so that a batch is no larger than a piece."""
    if piece_bytes is None or metadata.num_rows == 0:
        return MAX_BATCH_ROWS
    encoded_bytes = sum(metadata.row_group(number).total_byte_size for number in range(metadata.num_row_groups))
    row_bytes = max(encoded_bytes // metadata.num_rows, LEAST_CELL_BYTES * metadata.num_columns, 1)
    return int(min(max(piece_bytes // row_bytes, 1), MAX_BATCH_ROWS))
