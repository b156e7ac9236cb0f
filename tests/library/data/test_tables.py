import numpy as np
import pyarrow as pa

from honestone.data import tables
from honestone.data.names import Names


def example_table():
    names, _ = Names.encode(pa.chunked_array([["a", "b"]]))
    return {
        "name": tables.Coded(np.array([1, -1, 0]), names),
        "score": np.array([0.5, 1.5, np.nan]),
        "vector": np.arange(6.0).reshape(3, 2),
    }


def test_batches_cover_the_rows_and_turn_missing_values_into_nulls():
    assert [batch.to_pydict() for batch in tables.batches(example_table(), values=8)] == [
        {"name": ["b", None], "score": [0.5, 1.5], "vector": [[0, 1], [2, 3]]},
        {"name": ["a"], "score": [None], "vector": [[4, 5]]},
    ]


def test_flat_batches_split_vectors_into_columns():
    (batch,) = tables.flat_batches(example_table())
    assert batch.schema.names == ["name", "score", "vector_0", "vector_1"]
    assert batch["vector_1"].to_pylist() == [1, 3, 5]


def test_an_empty_table_keeps_its_columns():
    (batch,) = tables.batches({"score": np.empty(0)})
    assert batch.to_pydict() == {"score": []}
