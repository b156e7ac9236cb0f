"""Parquet's and Arrow's types, which give the same ids for the same values."""

from decimal import Decimal
from uuid import UUID

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from honestone import read_graph
from honestone.readers.tables import arrow_types
from tests.support.reading import edges, error, ids, load, warnings, written

KEYS = [UUID("8f14e45f-ceea-467f-a0e6-1c2d3e4f5a6b"), UUID(int=1)]
KEY_BYTES, KEY_TEXT = [key.bytes for key in KEYS], list(map(str, KEYS))


def parquet(**columns):
    return written(lambda sink: pq.write_table(pa.table(columns), sink))


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (pa.array(KEY_BYTES, pa.uuid()), KEY_TEXT),
        (pa.array(KEY_BYTES, pa.binary(16)), KEY_TEXT),
        (pa.array(KEY_BYTES).dictionary_encode(), KEY_TEXT),
        (pa.array([b"\xff", b"\x00\x09", b"\x00\x0a"])[1:], ["0009", "000a"]),
        (pa.array(["Zoë".encode(), b"bo", b"Zo\xeb"], pa.binary_view()), ["Zoë", "bo", "Zo\\xeb"]),
        (pa.array([Decimal(0), Decimal(100)], pa.decimal128(38, 9)), ["0", "100"]),
        (pa.array([Decimal(10**25), Decimal("1.50")], pa.decimal256(50, 9)), [str(10**25), "1.5"]),
        (pa.array([Decimal(1000)], pa.decimal128(5, -2)), ["1000"]),
        (pa.array(["a"], pa.string_view()).dictionary_encode(), ["a"]),
        (pc.run_end_encode(pa.array([7, 7, 8])), ["7", "7", "8"]),
    ],
)
def test_ids_of_any_type(column, text):
    graph = read_graph(pa.table({"source": column, "target": ["hub"] * len(column)})).graph
    assert ids(graph) == sorted({*text, "hub"})


@pytest.mark.parametrize(
    ("sources", "targets"),
    [([Decimal("1.000000000"), Decimal("2.000000000")], [2, 3]), (KEY_BYTES, [KEY_TEXT[1], "z"])],
)
def test_two_types_name_the_same_nodes(sources, targets):
    assert load(parquet(source=sources, target=targets)).report.nodes == 3
    assert len(read_graph(pd.DataFrame({"source": sources, "target": targets})).nodes) == 3


def test_logins_that_are_uuids():
    content = parquet(session=["s", "t", "u"], user=pa.array([*KEY_BYTES, None], pa.uuid()), page=["/"] * 3)
    people = load(content, session_column="session", user_column="user").graph.log.people
    assert people.to_arrow().to_pylist() == [*KEY_TEXT, None]


def test_a_chunk_that_is_too_large_for_plain_strings_is_split(monkeypatch):
    monkeypatch.setattr(arrow_types, "MAX_CHUNK_BYTES", 40)
    names = [f"node-{number}" for number in range(9)]
    column = arrow_types.plain_column(pa.chunked_array([names], pa.large_string()))
    assert (column.to_pylist(), column.type, column.num_chunks) == (names, pa.string(), 5)


def test_decimal_weights():
    content = parquet(source=["a"], target=["b"], weight=[Decimal("1.2340")])
    assert load(content, weight_column="weight").graph.weights.max() == pytest.approx(1.234)


def test_floats_that_are_too_large_to_be_exact_ids():
    said = warnings(parquet(source=[2.0**53], target=pa.array([2.0**25], pa.float32())))
    assert ("'source' holds ids as floats" in said, "'target' holds ids as floats" in said) == (False, True)


def test_blobs_and_records_matter_only_if_they_are_used():
    content = parquet(source=["a"], target=["b"], photo=[b"\xff" * 2000], tags=[[{"name": "x"}]])
    assert edges(content) == {("a", "b")}
    assert "holds binary, which is no id" in error(content, target_column="photo")
    assert "holds records or blobs" in error(content, session_column="source", user_column="tags")
