"""Tables as Parquet, CSV and word2vec's text format. Each is yielded in pieces, so no file is whole in memory."""

import io
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from honestone.data.tables import Table, batches, flat_batches
from honestone.exports.pieces import TEXT_VALUES, drain, lines


def parquet(table: Table, metadata: dict[str, str]) -> Iterator[bytes]:
    sink, schema = io.BytesIO(), next(batches(table)).schema.with_metadata(metadata)
    with pyarrow.parquet.ParquetWriter(sink, schema, use_dictionary=False) as writer:
        for batch in batches(table):
            writer.write_batch(batch)
            yield drain(sink)
    yield drain(sink)


def csv(table: Table) -> Iterator[bytes]:
    for position, batch in enumerate(flat_batches(table, TEXT_VALUES)):
        sink = pa.BufferOutputStream()
        pyarrow.csv.write_csv(batch, sink, pyarrow.csv.WriteOptions(include_header=position == 0))
        yield sink.getvalue().to_pybytes()


def word2vec(table: Table) -> Iterator[bytes]:
    """The format splits at spaces and has no quoting, so spaces, tabs and `%` in ids are percent-encoded."""
    for position, batch in enumerate(batches(table, TEXT_VALUES)):
        ids, vectors = batch["node"], batch["vector"]
        if position == 0:
            yield f"{len(table['node'])} {vectors.type.list_size}\n".encode()
        for character in "% \t":  # `%` comes first, or it would be encoded again in the other two
            ids = pc.replace_substring(ids, character, f"%{ord(character):02X}")
        numbers = pc.binary_join(vectors.cast(pa.list_(pa.string())), " ")
        yield lines(ids, " ", numbers)
