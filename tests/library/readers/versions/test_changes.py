"""How a version's changes are read, and which are refused."""

from dataclasses import replace
from datetime import UTC, date, datetime

import networkx as nx
import pandas as pd
import pytest
import scipy.sparse as sp

from honestone import HONERole, InputError, example_log, read_graph

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def read(tmp_path):
    """As `read_graph`, but text with a line break is a file's content."""

    def saved(name, value):
        if not (isinstance(value, str) and "\n" in value):
            return value
        (tmp_path / name).write_text(value)
        return tmp_path / name

    return lambda source=None, **options: read_graph(
        saved("file", source), **{name: saved(name, value) for name, value in options.items()}
    )


def arcs(version):
    graph = version.graph
    leads_out = graph.rows < graph.indices if graph.directions is None else graph.directions & 1 > 0
    pairs = zip(graph.rows[leads_out], graph.indices[leads_out], strict=True)
    return " ".join(f"{graph.ids[source]}-{graph.ids[target]}" for source, target in pairs)


def said(version):
    return " ".join(version.report["warnings"])


def test_columns_are_found_by_the_parents_names(read):
    parent = read("payer,payee,sum\na,b,1\nb,c,2\n", directed=True, weight_column="sum")
    version = read("sum;payee;payer\n5;b;a\n7;a;d\n", parent=parent, remove="payee,payer\nc,b\n")
    assert arcs(version) == "a-b d-a"
    assert version.graph.weights.tolist() == [6, 0, 0, 7]
    assert version.report["changes"] == {
        "added": 2, "removed": 1, "expired": 0, "since": None, "new_nodes": 1, "dropped_nodes": 1,
    }  # fmt: skip
    assert arcs(parent) == "a-b b-c"


def test_tuples_go_by_position_and_leave_the_parents_names(read):
    parent = read("source,target\na,b\nb,c\n", directed=True, source_column="target", target_column="source")
    version = read([("a", "d")], parent=parent, remove={("c", "b")})
    assert arcs(read("source,target\ne,a\n", parent=version)) == "a-d a-e b-a"


def test_a_parent_with_no_header_is_read_by_position(read):
    parent = read("1 2\n2 3\n", directed=True, source_column="2", target_column="1")
    assert arcs(read("3 4\n", parent=parent, remove="1 2\n")) == "3-2 4-3"
    assert arcs(read("source,target\n3,4\n", parent=parent, remove="source,target\n2,1\n")) == "3-2 3-4"


def test_other_names_can_be_given(read):
    parent = read("from,to\na,b\n", directed=True)
    assert arcs(read("x,y\nc,a\n", parent=parent, source_column="y", target_column="x")) == "a-b a-c"


def test_networks_and_matrices_can_be_changes(read):
    parent = read([(0, 1), (1, 10)])
    assert read(nx.path_graph([1, 2, 3]), parent=parent).nodes.tolist() == [0, 1, 2, 3, 10]
    assert arcs(read(sp.coo_array(([1], ([0], [2])), shape=(3, 3)), parent=parent)) == "0-1 0-2 1-10"


@pytest.mark.parametrize(
    ("first", "second", "last_time"),
    [
        ("25/03/2026", "01/04/2026", "2026-04-01T00:00:00Z"),  # alone, it might be in January
        ("20260331", "20260401", "2026-04-01T00:00:00Z"),
        ("2026/03/25", "2026-04-01T02:00+02:00", "2026-04-01T00:00:00Z"),
        ("5", "2000", "1970-01-01T00:33:20Z"),  # alone, it would be a year
        ("1700000000", "2026-04-01", "2026-04-01T00:00:00Z"),
        ("2023-01-01", "1775001600", "2026-04-01T00:00:00Z"),
    ],
)
def test_times_are_read_as_the_parent_settled(read, first, second, last_time):
    parent = read(f"source,target,time\na,b,{first}\n", time_column="time")
    version = read(f"source,target,time\nb,c,{second}\n", parent=parent, since=second)
    assert (version.report["last_time"], version.report["changes"]["since"], arcs(version)) == (
        last_time, last_time, "b-c",
    )  # fmt: skip


@pytest.mark.parametrize(
    "since", [2, "1970-01-03", date(1970, 1, 3), datetime(1970, 1, 3, tzinfo=UTC), pd.Timestamp("1970-01-03 01:00+01")]
)
def test_since_keeps_events_at_that_very_time(read, since):
    parent = read([("a", "b", 1), ("b", "c", 2), ("c", "d", 3)], time_column="time", time_format="days")
    assert arcs(read(parent=parent, since=since)) == "b-c c-d"


def test_times_in_another_unit_are_warned_of(read):
    parent = read([("a", "b", 1_700_000_000_000)], time_column="time")
    assert "before the parent's begin" in said(read([("b", "c", 1_700_000_001)], parent=parent))


def test_absent_pairs_are_counted(read):
    parent = read([("a", "b"), ("b", "c"), ("c", "d")], directed=True)
    version = read(parent=parent, remove=[("a", "b"), ("c", "b"), ("x", "a"), ("a", "a")])
    assert arcs(version) == "b-c c-d"
    assert "3 of the 4 pairs were ignored" in said(version)
    assert "['c', 'b']" in said(version)


def test_a_pair_that_is_removed_and_added_starts_anew(read):
    parent = read([("a", "b", 5), ("b", "c", 1)], weight_column="weight")
    assert read([("a", "b", 2)], parent=parent, remove=[("b", "a")]).graph.weights.tolist() == [2, 2, 1, 1]


def test_a_listed_node_stays_and_another_takes_its_label_away(read):
    parent = read([("a", "b"), ("b", "c"), ("c", "d")], nodes=["a"], labels={"a": "x", "b": "y", "d": "z"})
    version = read(parent=read([("b", "e")], parent=parent), remove=[("a", "b"), ("c", "d")])
    assert version.nodes.tolist() == ["a", "b", "c", "e"]
    assert version.graph.labels.classes == ["x", "y"]
    assert "took their features or labels with them. The first is 'd'" in said(version)


def test_a_quiet_day_changes_nothing(read):
    parent = read("source,target,time\na,b,2026-01-01\n", time_column="time")
    version = read("source,target,time\n", parent=parent, remove="source,target\n", labels="node,label\n")
    assert (arcs(version), said(version).count("has no rows")) == ("a-b", 3)


def test_a_few_new_cells_take_their_columns_kind(read):
    parent = read(
        [("a", "b"), ("b", "c")],
        features="node,grade,vip,note\na,x,yes,\nb,x,no,\nc,y,no,\n",
        nodes="node,zip,age\na,02134,3\nb,10115,4\n",
    )
    version = read(parent=parent, features="node,note,vip,grade\nc,2021-03-04,1,7\n", nodes="node,age,zip\nb,,75001\n")
    features, attributes = version.graph.features, version.graph.attributes
    assert features.kinds == {"grade": "category", "vip": "flag", "note": "date"}
    assert (features.coded("grade").to_arrow().to_pylist(), features.column("vip").tolist()) == ([*"xx7"], [1, 0, 1])
    assert attributes["zip"].to_arrow().to_pylist() == ["02134", "75001", None]
    assert pd.isna(attributes["age"]).tolist() == [False, True, True]
    assert "1 new nodes have no features" in said(read([("c", "d")], parent=version))


def test_a_model_applies_to_a_version_as_to_the_whole(read):
    edges = list(nx.karate_club_graph().edges)
    model = HONERole(dimensions=8).fit(parent := read(edges[:60]))
    assert (model.transform(read(edges[60:], parent=parent)) == model.transform(edges)).all(axis=None)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (
            "buyer,item,time\na,b,2026-01-02\n",
            {},
            "has 'from', 'to', 'at', and the changes have 'buyer', 'item', 'time'",
        ),
        ("from,to\na,b\n", {}, "has 'from', 'to', 'at', and the changes have 'from', 'to'"),
        ("a,b,2026-01-02\n", {}, "the changes have 'a', 'b', '2026-01-02'. That is their first row"),
        ([("a", "b")], {}, "has 'source', 'target', 'time', and the changes have 'source', 'target'"),
        (None, {"remove": "buyer,item\n1,2\n"}, "In `remove`.* has 'from', 'to', and the changes have 'buyer', 'item'"),
        (None, {"features": "node,height\na,1\n"}, "In `features`.* has 'size', and the changes have 'height'"),
        (None, {"features": "node,size\na,big\n"}, "'size' holds numbers in the parent, and text here"),
        (None, {"nodes": "node,age,land\na,1,DE\n"}, "In `nodes`.* has 'age', and the changes have 'age', 'land'"),
        (None, {"nodes": "node,age\na,old\n"}, "'age' holds numbers in the parent, and text here"),
        (None, {"labels": "node,x,y\na,1,0\n"}, "In `labels`.* has 'label', and the changes have 'x', 'y'"),
        (None, {}, "There are no changes"),
        (None, {"since": "soon"}, "`since` is 'soon', which is not a time"),
        (None, {"since": "2027-01-01"}, "no edge. `since` was read as 2027-01-01T00:00:00Z, and the last event is at"),
        (None, {"remove": [("b", "a")]}, "The changes leave no edge"),
        ([], {"directed": True}, "keeps its parent's `directed`"),
        ([], {"weight_column": "at"}, "The parent has no weights"),
        ([], {"session_column": "from"}, "web logs, which have no versions"),
    ],
)
def test_changes_that_do_not_fit_are_refused(read, source, options, message):
    tables = {"features": "node,size\na,3\nb,4\n", "nodes": "node,age\na,3\n", "labels": "node,label\na,x\n"}
    parent = read("from,to,at\na,b,2026-01-01\n", time_column="at", **tables)
    with pytest.raises(InputError, match=message):
        read(source, parent=parent, **options)


def test_parents_that_cannot_take_a_change(read):
    plain = read([("a", "b")])
    for parent, options, message in (
        (plain, {"since": 5}, "`since` needs a parent with times"),
        (None, {"since": 5}, "Give that as `parent`"),
        ([("a", "b")], {}, "Read it first"),
        (read([(1, 2)], source_type="user", target_type="item"), {"nodes": ["3"]}, "begins `user:` or `item:`"),
        (read(example_log(people=20), session_column="session"), {}, "is a web log"),
        (replace(plain, graph=replace(plain.graph, origin=None)), {}, "earlier release"),
    ):
        with pytest.raises(InputError, match=message):
            read([("b", "c")], parent=parent, **options)
