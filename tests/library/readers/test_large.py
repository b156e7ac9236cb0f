"""Reading in pieces, which are made tiny here, must give what reading the whole gives."""

import tracemalloc

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from honestone import read_graph
from honestone.data import large_graph
from honestone.data.names import run_string_kernels
from honestone.errors import InputError
from honestone.readers import large
from honestone.readers.large import load_large_file
from honestone.readers.load import load_file
from honestone.readers.options import ReadOptions
from honestone.runtime import spool
from tests.support.reading import assert_same

ROWS = 1500


@pytest.fixture(autouse=True)
def tiny_pieces(monkeypatch):
    monkeypatch.setattr(large, "PIECE_BYTES", 3000)
    monkeypatch.setattr(large_graph, "RUN_ROWS", 100)
    monkeypatch.setattr(spool, "MAX_HELD_BYTES", 512)


def events():
    """With a hub, loops, repeats, both directions of a pair, and many ties in time."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "source": rng.zipf(1.5, ROWS) % 150,
            "target": rng.integers(0, 60, ROWS),
            "amount": rng.normal(size=ROWS).round(3),
            "at": 1_700_000_000 + 86_400 * rng.integers(0, 4, ROWS),
        }
    )


def write_parts(folder, frame, extension, count=4):
    for number, rows in enumerate(np.array_split(np.arange(len(frame)), count)):
        part, path = frame.iloc[rows], folder / f"part-{number}.{extension}"
        part.to_parquet(path, index=False) if extension == "parquet" else part.to_csv(path, index=False)
    (folder / "_SUCCESS").touch()
    return folder


def in_pieces(path, tables=None, **options):
    """What both ways give, which must be the same."""
    options, tables = ReadOptions(**options), tables or {}
    loaded, whole = load_large_file(path, options, **tables), load_file(path, options, **tables)
    assert isinstance(loaded.graph.indices.base, np.memmap)
    assert_same(loaded, whole)
    return loaded


def refusal(path, **options):
    with pytest.raises(InputError) as raised:
        load_large_file(path, ReadOptions(**options))
    return str(raised.value)


@pytest.fixture
def text(tmp_path):
    def saved(*lines):
        (tmp_path / "edges.txt").write_text("\n".join(lines))
        return tmp_path / "edges.txt"

    return saved


def path_lines(ending="", first=0, count=1000, separator=","):
    return [f"{node}{separator}{node + 1}{ending}" for node in range(first, first + count)]


@pytest.mark.parametrize("extension", ["parquet", "csv.gz"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"directed": True, "weight_column": "amount"},
        {"weight_column": "amount", "time_column": "at"},
        {"directed": True, "time_column": "at"},
        {"source_type": "user", "target_type": "item", "null_ids": "3,59", "numeric_ids": True},
    ],
    ids=",".join,
)
def test_pieces_give_the_same_graph_and_report(tmp_path, extension, options):
    loaded = in_pieces(write_parts(tmp_path, events(), extension), **options)
    assert loaded.report.read_as.parts == 4


def test_the_library_reads_a_large_file_in_pieces(tmp_path, monkeypatch):
    whole = read_graph(write_parts(tmp_path, events()[["source", "target"]], "parquet")).graph
    monkeypatch.setattr(large, "LARGE_BYTES", 1000)
    graph = read_graph(tmp_path).graph
    assert (isinstance(graph.indices.base, np.memmap), isinstance(whole.indices.base, np.memmap)) == (True, False)
    assert_same(graph, whole)


def test_tables_about_nodes_are_added(tmp_path):
    (tmp_path / "edges").mkdir()
    tables = {"nodes": "node,age\n1,30\nalone,40\n", "labels": "node,label\n1,a\n2,b\n"}
    for part, content in tables.items():
        (tmp_path / part).write_text(content)
    edges = write_parts(tmp_path / "edges", events(), "parquet")
    graph = in_pieces(edges, {part: tmp_path / part for part in tables}).graph
    assert (graph.degrees[graph.ids.find("alone")], graph.labels.classes) == (0, ["a", "b"])


def test_parts_may_differ_in_width_of_integers_and_order_of_columns(tmp_path):
    for day, (columns, dtype) in enumerate([(["source", "target"], "int32"), (["target", "source"], "int64")], 1):
        (folder := tmp_path / f"day=2026-03-0{day}").mkdir()
        events()[columns].astype(dtype).to_parquet(folder / "part-0.parquet", index=False)
    assert in_pieces(tmp_path, directed=True, time_column="day").report.last_time == "2026-03-02T00:00:00Z"


def test_a_column_of_lists_does_not_shift_the_ends(tmp_path):
    tags = [[1, 2]] * 1000 + [[1], [1, 2, 3]] * 250
    pq.write_table(pa.table({"tags": tags, **events()[["source", "target"]]}), tmp_path / "edges.parquet")
    options = ReadOptions(directed=True)
    assert_same(*(load(tmp_path / "edges.parquet", options).graph for load in (load_large_file, load_file)))


def test_a_quoted_cell_may_run_over_the_end_of_a_piece(text):
    rows = path_lines(',"one\n7,8,""two""\nthree"', count=500)
    assert in_pieces(text("source,target,note", '0,9,5" disk', *rows)).report.edges == 501


def test_comments_blank_pieces_and_a_repeated_header(text):
    lines = [*path_lines(separator="  "), *[""] * 7000, "from to", *path_lines(first=1000, separator=" ")]
    report = in_pieces(text("# a directed graph", "from to", *lines)).report
    assert report.edges == 2000
    assert "The header comes again on line 8003" in report.warnings[0]


def test_the_first_rows_settle_the_order_of_day_and_month_and_the_decimal_mark(text):
    lines = ["source;target;w;at", "a;b;0,5;25/03/2026", *path_lines(";1.250;01/04/2026", separator=";")]
    loaded = in_pieces(text(*lines), weight_column="w", time_column="at")
    assert (loaded.graph.weights.max(), loaded.report.last_time) == (1250, "2026-04-01T00:00:00Z")


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ([*path_lines(",2001"), *path_lines(",1700000000")], {"time_column": "3"}, "rows' look like years. Give `time"),
        ([*path_lines(",1.250"), 'a,b,"0,5"'], {"weight_column": "3"}, "Line 1001, column '3' ('0,5') is not a finite"),
        (["1001,1000", *path_lines()], {}, "Line 1 has the number of rows below it"),
        ([*path_lines(), "a,b,c", *path_lines()], {}, "Line 1001 has 3 cells, not 2"),
        ([*path_lines(), 'a,"b', *path_lines()], {}, "Line 1001 has a quote that is not closed"),
        ([f"{node},{node}" for node in range(1000)], {}, "Every edge joins a node to itself"),
        ([f"{node},{node},5" for node in range(1000)], {"time_column": "3"}, "Every edge joins a node to itself"),
    ],
)
def test_a_later_piece_that_calls_for_another_reading_is_refused(text, lines, options, message):
    assert message in refusal(text(*lines), **options)


def test_an_error_names_the_part(tmp_path):
    frame = events().astype({"target": "Int64"})
    frame.loc[1130, "target"] = None
    for extension, place in (("parquet", "row 6 of 'part-3.parquet'"), ("csv", "In 'part-3.csv': Line 7")):
        (folder := tmp_path / extension).mkdir()
        assert place in refusal(write_parts(folder, frame, extension))

    events().astype({"source": str}).to_parquet(tmp_path / "parquet/part-2.parquet", index=False)
    assert "differs between 'part-2.parquet' and the parts before it" in refusal(tmp_path / "parquet")
    (tmp_path / "csv/part-3.csv").write_text("target,source,amount,at\n1,2,3,4\n")
    assert "In 'part-3.csv': Line 1 is a header" in refusal(tmp_path / "csv")


def test_a_header_is_refused_if_the_first_part_has_none(tmp_path):
    (tmp_path / "part-0.csv").write_text("\n".join(path_lines()))
    (tmp_path / "part-1.csv").write_text("source,target\nc,d\n")
    assert "In 'part-1.csv': Line 1 is a header, ['source', 'target'], and the first part has none" in refusal(tmp_path)
    assert in_pieces(tmp_path, header=False).report.edges == 1002


def test_a_wide_matrix_is_read_whole(text):
    names = [f"n{node}" for node in range(60)]
    matrix = pd.DataFrame(np.eye(60, k=1, dtype=int), names, names).to_csv()
    assert load_large_file(text(matrix), ReadOptions()).report.read_as.format == "adjacency-matrix"


def test_memory_does_not_grow_with_the_rows(tmp_path, monkeypatch):
    """tracemalloc sees NumPy's and Python's memory, which is where a whole column would be."""
    monkeypatch.setattr(large, "PIECE_BYTES", 1 << 17)
    monkeypatch.setattr(large, "CHUNK_ENTRIES", 1 << 14)
    monkeypatch.setattr(large_graph, "RUN_ROWS", 1 << 14)
    monkeypatch.setattr(spool, "MAX_HELD_BYTES", 1 << 16)
    rows, path = 1_000_000, tmp_path / "edges.parquet"
    sources, targets = np.random.default_rng(0).integers(0, 5000, (2, rows))
    pq.write_table(pa.table({"source": sources, "target": targets}), path)
    run_string_kernels()  # or loading them would count
    tracemalloc.start()
    try:
        report = load_large_file(path, ReadOptions()).report
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert report.edges + report.duplicates_merged + report.self_loops_dropped == rows
    assert peak < 8 * rows  # less than the edges' codes alone would take
