"""Tables as files that other tools open, made piece by piece so that none is ever whole in memory."""

import io
from collections.abc import Callable, Iterator
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from honestone.tables import Table, batches

ExportFormat = Literal["parquet", "csv", "txt"]


def formats_of(table_name: str) -> list[ExportFormat]:
    return ["parquet", "csv", "txt"] if table_name == "embeddings" else ["parquet", "csv"]


def export(table: Table, extension: ExportFormat) -> Iterator[bytes]:
    return _WRITERS[extension](table)


def _parquet(table: Table) -> Iterator[bytes]:
    sink = io.BytesIO()
    with pyarrow.parquet.ParquetWriter(sink, next(batches(table)).schema, use_dictionary=False) as writer:
        for batch in batches(table):
            writer.write_batch(batch)
            yield _drain(sink)
    yield _drain(sink)


def _drain(sink: io.BytesIO) -> bytes:
    written = sink.getvalue()
    sink.seek(0)
    sink.truncate()
    return written


def _csv(table: Table) -> Iterator[bytes]:
    """A column of vectors becomes `name_0`, `name_1` and so on."""
    for position, batch in enumerate(batches(table)):
        columns: dict[str, pa.Array] = {}
        for name, column in zip(batch.schema.names, batch.columns, strict=True):
            if pa.types.is_fixed_size_list(column.type):
                columns |= {f"{name}_{axis}": pc.list_element(column, axis) for axis in range(column.type.list_size)}
            else:
                columns[name] = column
        sink = io.BytesIO()
        pyarrow.csv.write_csv(pa.table(columns), sink, pyarrow.csv.WriteOptions(include_header=position == 0))
        yield sink.getvalue()


def _word2vec(table: Table) -> Iterator[bytes]:
    """The format splits at spaces and has no quoting, so spaces, tabs and `%` in ids are percent-encoded."""
    for position, batch in enumerate(batches(table)):
        ids, vectors = batch["node"], batch["vector"]
        if position == 0:
            yield f"{len(table['node'])} {vectors.type.list_size}\n".encode()
        for character in "% \t":
            ids = pc.replace_substring(ids, character, f"%{ord(character):02X}")
        numbers = pc.binary_join(vectors.cast(pa.list_(pa.string())), " ")
        yield ("\n".join(pc.binary_join_element_wise(ids, numbers, " ").to_pylist()) + "\n").encode()


_WRITERS: dict[ExportFormat, Callable[[Table], Iterator[bytes]]] = {"parquet": _parquet, "csv": _csv, "txt": _word2vec}
