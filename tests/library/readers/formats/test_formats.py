import json

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import mmwrite

from tests.support.reading import FILES, WRITERS, edges, error, ids, load, warnings, written, zipped

AWKWARD = [
    "007",
    "7",
    "7.0",
    "NA",
    "null",
    "1e5",
    "9007199254740993",
    "Zoë",
    "東京",
    "a,b",
    "a;b",
    "=1+1",
    "<b>&amp;",
    "x#y",
]
SPACED = ["Latimer, Louise R.", 'say "hi"', "a  b", "50% off"]


def graphs(names):
    return st.lists(st.lists(names, min_size=2, max_size=2, unique=True), min_size=1, max_size=8).map(nx.Graph)


def as_set(graph):
    return {tuple(sorted(edge, key=str.encode)) for edge in graph.edges}


@pytest.mark.parametrize("kind", WRITERS)
@settings(max_examples=25)
@given(graph=graphs(st.sampled_from(AWKWARD + SPACED)))
def test_awkward_ids_come_back(kind, graph):
    assert edges(WRITERS[kind](graph)) == as_set(graph)


@given(graphs(st.sampled_from(AWKWARD)))
def test_adjacency_lists(graph):
    assert edges(written(lambda sink: nx.write_adjlist(graph, sink)), "g.adjlist", separator="spaces") == as_set(graph)


@given(graphs(st.integers(0, 9)), st.sampled_from(["csr", "csc", "coo"]))
def test_sparse_matrices(graph, layout):
    matrix = nx.to_scipy_sparse_array(nx.compose(nx.empty_graph(10), graph), format=layout)
    assert edges(written(lambda sink: sp.save_npz(sink, matrix))) == as_set(nx.relabel_nodes(graph, str))
    from_one = nx.relabel_nodes(graph, lambda node: str(node + 1))
    assert edges(written(lambda sink: mmwrite(sink, matrix))) == as_set(from_one)


@pytest.mark.parametrize("kind", ["json-lines", "parquet", "xlsx", "graphml", "gexf", "node-link"])
def test_a_file_that_is_cut_off_is_refused(kind):
    assert "cut off" in error(FILES[kind][:-12])


def test_labels_name_the_nodes_unless_one_repeats():
    gml = 'graph [ directed 1 node [ id 1 label "Ann" ] node [ id 2 label "{}" ] edge [ source 1 target 2 value 3 ] ]'
    assert edges(gml.format("Bo")) == {("Ann", "Bo")}
    assert edges(gml.format("Ann")) == edges(gml.format("Bo"), id_attribute="id") == {("1", "2")}
    for said in ("Several nodes have the label 'Ann'", "were ignored: 'value'", "direction was ignored"):
        assert said in warnings(gml.format("Ann"))
    assert load(gml.format("Bo"), weight_column="value").graph.weights.tolist() == [3, 3]


def test_links_may_refer_to_nodes_by_position():
    document = {"nodes": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}], "links": [{"source": 2, "target": 0}]}
    assert edges(json.dumps(document)) == {("Ann", "Cy")}
    assert ids(load(json.dumps(document)).graph) == ["Ann", "Bo", "Cy"]


def test_a_rectangular_matrix_has_two_types_of_node():
    content = written(lambda sink: sp.save_npz(sink, sp.csr_array([[1, 0, 0], [0, 0, 1]])))
    assert edges(content) == {("column:0", "row:0"), ("column:2", "row:1")}
    assert load(content, source_type="user", target_type="item").report.node_types == ["user", "item"]
    assert edges("%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 1\n") == {("column:1", "row:1")}


def test_a_square_of_bare_numbers_is_not_guessed_at():
    content = "0,1,0\n1,0,1\n0,1,0\n"
    assert "Set `format`" in error(content)
    assert edges(content, format="adjacency-matrix") == {("1", "2"), ("2", "3")}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            '<?xml version="1.0"?>\n<!DOCTYPE g [<!ENTITY a "aaaa">]>\n<graphml><graph/></graphml>',
            "Line 2 declares an XML entity",
        ),
        ("<!DOCTYPE html><html></html>", "web page"),
        (written(lambda sink: np.savez(sink, format=np.array([{}], object))), "not a sparse matrix"),
        (written(lambda sink: sp.save_npz(sink, sp.coo_array(([1], ([0], [1])), shape=(10**10, 10**10)))), "claims"),
        ("*Vertices 9000000000\n*Edges\n1 2\n", "claims 9000000000 vertices"),
        ("*Vertices 2\n*Edges\n1 3\n", "Line 3 names vertex '3'"),
        ('{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}', "'b', which is not among"),
        (zipped("a,b", "c,d"), "holds 2 files"),
    ],
    ids=range(8),
)
def test_faults_are_named(content, said):
    assert said in error(content)
