import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.reading import error, ids, load, warnings

PATH = "a,b\nb,c\n"


def parquet(**columns):
    sink = io.BytesIO()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue()


@pytest.mark.parametrize(
    "nodes",
    [
        "node\na\nNew York\n",
        "a\nNew York\n",
        "Our places\n\n ID \na\n\nNew York\n",
        "Label,Id\nx,a\ny,New York\n",
        ",node\n0,a\n1,New York\n",
        parquet(node=["a", "New York"]),
    ],
)
def test_listed_nodes_exist_without_edges(nodes):
    assert ids(load(PATH, tables={"nodes": nodes}).graph) == ["New York", "a", "b", "c"]


@pytest.mark.parametrize(
    "features",
    [
        "node,x,y\nc,3,0\na,1,0.5\nb,2,-1000\n",
        "x;ID;y\n3;c;0\n1;a;0,5\n2;b;-1.000\n",
        "Measured in May\n\nprotein\tx\ty\nc\t3\t0\na\t1\t.5\nb\t2\t-1e3\n",
        ",x,y\nc,3,0\na,1,0.5\nb,2,-1000\n",
        ",protein,x,y\n0,c,3,0\n1,a,1,0.5\n2,b,2,-1000\n",
        parquet(node=["c", "a", "b"], x=[3, 1, 2], y=[0, 0.5, -1000]),
        parquet(x=[3, 1, 2], y=[0, 0.5, -1000], __index_level_0__=["c", "a", "b"]),
    ],
)
def test_features_follow_the_nodes(features):
    found = load(PATH, tables={"features": features}).graph.features
    assert (found.names, found.values.tolist()) == (["x", "y"], [[1, 0.5], [2, -1000], [3, 0]])


def test_a_column_of_vectors_is_spread_out():
    table = parquet(node=["a", "b", "c"], vector=[[1, 2], [3, 4], [5, 6]])
    assert load(PATH, tables={"features": table}).graph.features.values.tolist() == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize(
    ("features", "said"),
    [
        ("node,x\na,1\nb,2\nc,3\nb,2\n", "Line 5, column 'node' ('b') names a node that already has a row"),
        ("node,x\na,1\nb,tall\nc,3\n", "Line 3, node 'b', column 'x' ('tall') is not a finite number"),
        ("node,x\na,1\nb,-inf\nc,\n", "node 'b', column 'x'"),
        ("node,x\na,1\nb,1e99\nc,3\n", "node 'b', column 'x'"),
        (parquet(node=["a", "b", "c"], x=[1, float("inf"), 3]), "Row 2, node 'b', column 'x'"),
        ("node,x\nA,1\n", "No id in column 'node' is a node"),
        (parquet(node=["a"])[:-9], "cut off"),
    ],
)
def test_bad_features_name_the_node_and_the_column(features, said):
    message = error(PATH, tables={"features": features})
    assert message.startswith("In `features`")
    assert said in message


def test_rows_for_unknown_nodes_are_counted():
    assert "2 rows were ignored" in warnings(PATH, tables={"features": "node,x\na,1\nb,2\nc,3\ny,4\nz,5\n"})


def test_one_class_a_node():
    labels = load(PATH, tables={"labels": "node,kind\nc,NA\nb,\na,bot\n"}).graph.labels
    assert (labels.classes, labels.nodes.tolist(), labels.values.tolist()) == (["NA", "bot"], [0, 2], [1, 0])


@pytest.mark.parametrize(
    ("cells", "classes", "said"),
    [
        (["0", "1", "NA"], ["0", "1"], "Nodes whose class is 'NA' count as unlabelled"),
        (["yes", "no", "unknown"], ["no", "yes"], "Nodes whose class is 'unknown' count as unlabelled"),
        (["bot", "human", "N/A"], ["N/A", "bot", "human"], "'N/A' was read as a class"),
        (["bot", "spam", "none"], ["bot", "none", "spam"], ""),
        (["1", "1.0", "0.0"], ["0", "1"], ""),
        (["1.1", "1.10", "2.0"], ["1.1", "1.10", "2.0"], ""),
    ],
)
def test_what_is_a_class(cells, classes, said):
    loaded = load(PATH, tables={"labels": "node,label\na,{}\nb,{}\nc,{}\n".format(*cells)})
    assert loaded.graph.labels.classes == classes
    assert [said in warning for warning in loaded.report.warnings] == ([True] if said else [])


def test_a_row_of_gaps_among_several_classes_is_unlabelled():
    labels = load(PATH, tables={"labels": "node,red,big\nc,yes,No\nb,NA,\na,0.0,1\n"}).graph.labels
    assert (labels.nodes.tolist(), labels.values.tolist()) == ([0, 2], [[False, True], [True, False]])
    assert "node 'c', column 'red' has no value" in error(PATH, tables={"labels": "node,red,big\nc,,1\n"})


def test_several_classes_a_node():
    labels = load(PATH, tables={"labels": "node,red,big\nc,1,TRUE\na,0,1\n"}).graph.labels
    assert (labels.classes, labels.values.tolist()) == (["red", "big"], [[False, True], [True, True]])
    assert "not 0 or 1" in error(PATH, tables={"labels": "node,red,big\nc,1,2\n"})


def test_classes_are_found_among_other_columns():
    loaded = load(PATH, tables={"labels": "node,note,Class\na,seen,bot\nb,seen,human\n"})
    assert loaded.graph.labels.classes == ["bot", "human"]
    assert "from column 'Class', and the others were ignored" in loaded.report.warnings[-1]
    assert "call it `label`" in error(PATH, tables={"labels": "node,note,kind\na,seen,bot\n"})
