"""Edges with times and signs, from files and from objects in memory."""

import json
from datetime import UTC, date, datetime, time

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from honestone import read_graph
from honestone.data.events import Events
from honestone.errors import InputError
from tests.support.reading import FILES, error, load, warnings, workbook, written

MARCH_14 = datetime(2026, 3, 14, tzinfo=UTC).timestamp()
EVERYTHING = {"time_column": "time", "weight_column": "weight", "directed": True}


def events_of(graph):
    events = graph.events
    weights = [None] * len(events) if events.weights is None else events.weights
    rows = zip(events.times, events.sources, events.targets, weights, strict=True)
    return [(moment, graph.ids[source], graph.ids[target], weight) for moment, source, target, weight in rows]


def timed_rows(*cells, name="time"):
    return f"source;target;{name}\n" + "".join(f"a;b;{cell}\n" for cell in cells)


def test_a_pair_keeps_all_of_its_events():
    loaded = load(
        "from,to,stars,when\nb,a,-2,2026-03-15\na,b,5,2026-03-14\nc,c,1,2020-01-01\na,b,5,2026-03-14\n",
        time_column="when",
        weight_column="stars",
    )
    assert events_of(loaded.graph) == [(MARCH_14, "a", "b", 5)] * 2 + [(MARCH_14 + 86400, "a", "b", -2)]
    assert loaded.graph.weights.tolist() == [8, 8]
    report = loaded.report
    assert (report.nodes, report.edges, report.events, report.duplicates_merged) == (3, 1, 3, 2)
    assert (report.first_time, report.last_time) == ("2026-03-14T00:00:00Z", "2026-03-15T00:00:00Z")
    assert (report.self_loops_dropped, report.warnings) == (1, [])


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4)), st.booleans())
def test_events_are_sorted_by_time_then_ends_then_weight(rows, directed):
    times, sources, targets, weights = np.array(rows, int).reshape(-1, 4).T
    events = Events.of(sources, targets, times * 1.0, weights - 2.0, directed)
    expected = sorted((t, *((u, v) if directed else sorted((u, v))), w - 2) for t, u, v, w in rows if u != v)
    assert list(zip(events.times, events.sources, events.targets, events.weights, strict=True)) == expected


NODES = st.sampled_from(["ann", "bob", "007", "Zoë"])
ROWS = st.tuples(NODES, NODES, st.integers(-20, 20).map(lambda n: n / 4), st.integers(0, 5).map(lambda n: n * 40_001))


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=10)
@given(st.lists(ROWS, min_size=2, max_size=20), st.randoms())
def test_every_format_gives_the_same_events_in_any_order(rows, random):
    rows = [(u, v, weight, int(MARCH_14) + offset) for u, v, weight, offset in [("ann", "bob", -1.0, 0), *rows]]
    expected = sorted((moment, u, v, weight) for u, v, weight, moment in rows if u != v)
    random.shuffle(rows)
    counts = pd.DataFrame(rows, columns=["source", "target", "weight", "time"])
    dates = counts.assign(time=pd.to_datetime(counts["time"], unit="s"))
    zoned = dates.assign(time=dates["time"].dt.tz_localize("UTC").dt.tz_convert("Asia/Kolkata"))
    network = nx.MultiDiGraph((u, v, {"weight": weight, "time": moment}) for u, v, weight, moment in rows)
    files = {
        "csv": counts.to_csv(index=False),
        "written dates": dates.to_csv(sep=";", decimal=",", date_format="%d.%m.%Y %H:%M:%S"),
        "parquet": zoned.to_parquet(),
        "xlsx": workbook(dates, index=False),
        "json-lines": zoned.to_json(orient="records", lines=True, date_format="iso"),
        "graphml": written(lambda sink: nx.write_graphml(network, sink)),
        "gexf": written(lambda sink: nx.write_gexf(network, sink)),
        "gml": written(lambda sink: nx.write_gml(network, sink)),
        "node-link": json.dumps(nx.node_link_data(network, edges="links")),
    }
    for name, content in files.items():
        assert events_of(load(content, **EVERYTHING).graph) == expected, name
    records = counts[["time", "weight", "target", "source"]].to_dict("records")
    for source in (zoned, pa.table(dates), rows, records, network, list(network.edges(data=True))):
        assert events_of(read_graph(source, **EVERYTHING).graph) == expected, source


@pytest.mark.parametrize(
    ("cells", "time_format", "read_as", "last_time", "doubt"),
    [
        ([1, 743], None, "seconds", "1970-01-01T00:12:23", "from 1 to 743, and were read as seconds"),
        ([1, 743], "hours", "hours", "1970-01-31T23:00:00", None),
        ([-5, "1.234,5"], "days", "days", "1973-05-19T12:00:00", None),
        ([1998, 2020], None, "years", "2020-01-01T00:00:00", "read as years"),
        ([1998, 2020.5], "years", "years", "2020-07-02T00:00:00", None),
        ([202512, 202603], None, "%Y%m", "2026-03-01T00:00:00", "read as dates"),
        (["2025-12", "2026-03"], None, "%Y-%m", "2026-03-01T00:00:00", None),
        ([20251231, 20260314], None, "%Y%m%d", "2026-03-14T00:00:00", None),
        ([20251231000000, 20260314150405], None, "%Y%m%d%H%M%S", "2026-03-14T15:04:05", None),
        ([46000, 46095.5], None, "spreadsheet days", "2026-03-14T12:00:00", "a spreadsheet's dates"),
        ([1773446400000, 1773446400500], None, "milliseconds", "2026-03-14T00:00:00.500000", None),
        ([1773446400, 1773446401000], None, "milliseconds", "2026-03-14T00:00:01", "coarser unit"),
        ([1773446400, 0, 1773446401], None, "seconds", "2026-03-14T00:00:01", "first on line 3"),
        (["1/2/2026", "3/2/2026"], "day-first", "day-first", "2026-02-03T00:00:00", None),
        (["2026-03-14"] * 2, None, "ISO 8601", "2026-03-14T00:00:00", "the times tell nothing"),
    ],
)
def test_the_report_says_how_times_were_read(cells, time_format, read_as, last_time, doubt):
    report = load(timed_rows(*cells), time_column="time", time_format=time_format).report
    assert (report.read_as.time_format, report.last_time) == (read_as, f"{last_time}Z")
    assert [doubt in warning for warning in report.warnings] == ([True] if doubt else [])


def test_years_under_that_name_are_not_in_doubt():
    assert not warnings(timed_rows(1998, 2020, name="Year"), time_column="year")


@pytest.mark.parametrize(
    ("good", "bad", "said"),
    [
        ("2026-03-14", "", "has no time"),
        ("2026-03-14", "NA", "not a time"),
        ("2026-03-14", "2026-02-30", "not a time"),
        ("1773446400", "soon", "not a time"),
        ("1773446400", "1e30", "not a time"),
        ("1/1/2026", "1/2/2026", "day or month first"),
    ],
)
def test_a_bad_time_names_its_line(good, bad, said):
    message = error(timed_rows(good, good, bad), time_column="time")
    assert message.startswith("Line 4, column 'time'")
    assert said in message


def test_a_date_and_a_clock_time_may_be_two_columns():
    table = pa.table({"day": [date(2026, 3, 14)], "clock": [time(1, 2, 3)], "from": ["a"], "to": ["b"]})
    for content in (
        "day,clock,from,to\n14.03.2026,1:02:03 am,a,b",
        "day,clock,from,to\n2026-03-14 00:00:00,01:02:03,a,b",
        written(lambda sink: pq.write_table(table, sink)),
        workbook(table.to_pandas(), index=False),
    ):
        assert events_of(load(content, time_column="day,clock").graph) == [(MARCH_14 + 3723, "a", "b", None)]


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("7 1 2\n8 2 3\n9 3 1\n", "1"),
        ("start,end,u,v\n7,,1,2\n8,,2,3\n9,,3,1\n", "start"),
        ("t,updated_at,u,v\n7,20,1,2\n8,21,2,3\n9,22,3,1\n", "t"),
    ],
)
def test_the_time_is_never_an_end(content, column):
    expected = [(7, "1", "2", None), (8, "2", "3", None), (9, "1", "3", None)]
    assert events_of(load(content, time_column=column).graph) == expected


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("user,time\na,1\n", {}, "two columns beside its time"),
        (timed_rows(1), {"target_column": "time"}, "a different column"),
        (timed_rows(1), {"weight_column": "time"}, "a different column"),
        (timed_rows(1), {"time_format": "fortnights"}, "one of: day-first"),
        (timed_rows(1), {"time_column": None, "time_format": "days"}, "Give that too"),
        (timed_rows(1), {"user_column": "source"}, "is for web logs"),
        (FILES["gml"], {}, "no attribute 'time'"),
        (FILES["pajek"], {}, "cannot hold times"),
        (FILES["adjacency matrix"], {}, "cannot hold times"),
        ("a b c\n", {"format": "adjacency-list"}, "cannot hold times"),
        ("2 2 1\n1 2\n", {"format": "matrix-market"}, "cannot hold times"),
    ],
)
def test_times_that_cannot_be_had_are_refused(content, options, said):
    assert said in error(content, **{"time_column": "time"} | options)


def gexf(*edges):
    opening = '<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph mode="dynamic" timeformat="dateTime"><edges>'
    return "\n".join([opening, *edges, "</edges></graph></gexf>"])


def test_gexf_has_times_of_its_own():
    starts = gexf(*(f'<edge id="e" source="a" target="b" start="2026-03-14T00:00:0{n}"/>' for n in (1, 2)))
    assert (load(starts, time_column="start").graph.events.times - MARCH_14).tolist() == [1, 2]
    assert "'start' looks like a time" in warnings(starts)
    stamps = gexf(
        '<edge source="a" target="b" weight="3"><spells><spell timestamp="1"/><spell timestamp="4"/></spells></edge>',
        '<edge source="b" target="c" timestamp="2"/>',
    )
    graph = load(stamps, time_column="timestamp", weight_column="weight").graph
    assert events_of(graph) == [(1, "a", "b", 1.5), (2, "b", "c", 1), (4, "a", "b", 1.5)]


def test_an_edge_without_a_time_is_named():
    content = gexf('<edge source="c" target="a" start="1"/>', "", '<edge source="c" target="b"/>')
    assert error(content, time_column="start").startswith("Line 4, between 'c' and 'b', column 'start' has no time")
    with pytest.raises(InputError, match="Row 2, column 'time' has no time"):
        read_graph([("a", "b", 5.0), ("b", "c", None)], time_column="time")


@pytest.mark.parametrize(
    ("name", "cells", "is_time"),
    [
        ("timestamp", [1, 2], True),
        ("year", [1998, 2020], True),
        ("sent", ["14.03.2026", "15.03.2026"], True),
        ("c", [1289241912, 1289245277], True),
        ("c", [1289241912, 1289241913], False),
        ("amount", [1289241912, 1289245277], False),
        ("order_id", [1289241912, 1289245277], False),
        ("travel_time", [3.5, 12], False),
        ("w", [1998, 2020], False),
        ("release", ["1.2.3", "1.10.2"], False),
    ],
)
def test_a_column_that_looks_like_a_time_is_pointed_out(name, cells, is_time):
    links = [{"source": "a", "target": "b", name: cell} for cell in cells]
    for content in (timed_rows(*cells, name=name), json.dumps({"links": links})):
        assert (f"`time_column` set to {name!r}" in warnings(content)) == is_time


@pytest.mark.parametrize(
    "content",
    [
        "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 -2.5\n",
        ",a,b\na,0,-2.5\nb,-2.5,0\n",
        "*Vertices 2\n*Edges\n1 2 -2.5\n",
        written(lambda sink: sp.save_npz(sink, sp.csr_array([[0, -2.5], [-2.5, 0]]))),
    ],
)
def test_weights_may_be_negative_in_formats_without_times(content):
    assert load(content, weight_column="weight").graph.weights.tolist() == [-2.5, -2.5]


def test_numbers_may_have_a_space_after_each_comma():
    graph = load("source, target, weight, time\n6, 2, -4, 7\n6, 5, 1, 8\n", **EVERYTHING).graph
    assert events_of(graph) == [(7, "6", "2", -4), (8, "6", "5", 1)]
