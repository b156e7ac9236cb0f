import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import mmwrite

from honestone.readers.options import ReadLimits
from tests.support.reading import edges, error, ids, load, warnings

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


def written(write):
    sink = io.BytesIO()
    write(sink)
    return sink.getvalue()


def frame(graph):
    return pd.DataFrame(list(graph.edges), columns=["source", "target"])


def workbook(table, **options):
    engine = {"engine": "xlsxwriter", "engine_kwargs": {"options": {"strings_to_formulas": False}}}
    return written(lambda sink: table.to_excel(sink, **engine, **options))


def pajek(graph):
    number = {node: position for position, node in enumerate(graph, 1)}
    vertices = [f"{position} {json.dumps(node, ensure_ascii=False)}" for node, position in number.items()]
    return "\n".join(
        [f"*Vertices {len(graph)}", *vertices, "*Edges", *(f"{number[u]} {number[v]}" for u, v in graph.edges)]
    )


WRITERS = {
    "csv": lambda graph: frame(graph).to_csv(index=False),
    "quoted tsv": lambda graph: frame(graph).to_csv(sep="\t", quoting=csv.QUOTE_ALL),
    "json-lines": lambda graph: frame(graph).to_json(orient="records", lines=True),
    "parquet": lambda graph: frame(graph).to_parquet(),
    "xlsx": lambda graph: workbook(frame(graph), startrow=2, startcol=1),
    "graphml": lambda graph: written(lambda sink: nx.write_graphml(graph, sink)),
    "gexf": lambda graph: written(lambda sink: nx.write_gexf(graph, sink)),
    "gml": lambda graph: written(lambda sink: nx.write_gml(graph, sink)),
    "pajek": pajek,
    "node-link": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")),
    "adjacency matrix": lambda graph: nx.to_pandas_adjacency(graph, dtype=int).to_csv(),
}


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


def zipped(*contents):
    def write(sink):
        with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, content in enumerate(contents):
                archive.writestr(f"folder/{number}", content)

    return written(write)


PATH = nx.path_graph("abc")
FILES = {
    kind: content.encode() if isinstance(content := write(PATH), str) else content for kind, write in WRITERS.items()
}


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
@pytest.mark.parametrize("kind", ["csv", "graphml", "parquet", "xlsx"])
def test_packed_files(pack, kind):
    assert edges(pack(FILES[kind])) == {("a", "b"), ("b", "c")}
    assert "cut off" in error(pack(FILES[kind])[:-20])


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


def test_limits_on_what_a_file_unpacks_to():
    limits = ReadLimits(max_unpacked_bytes=10_000, max_whole_bytes=100)
    for pack in (gzip.compress, zipped):
        assert "`max_unpacked_bytes`" in error(pack(b"a,b\n" * 5000), limits=limits)
    for kind in ("graphml", "gml", "node-link"):
        assert "`max_whole_bytes`" in error(FILES[kind], limits=limits)
