"""Whatever holds the graph, each row of a result belongs to the id that the user thinks it does."""

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse as sp

from honestone import InputError, count_motifs, read_graph

# Twelve nodes, so that the order of their digits is not the order of the numbers.
EDGES = [(10, leaf) for leaf in (0, 1, 3, 4, 5, 6, 7, 8, 9)] + [(10, 2), (2, 11)]
DEGREES = dict(sorted(nx.Graph(EDGES).degree))
FRAME = pd.DataFrame(EDGES, columns=["from", "to"])
MATRIX = nx.to_scipy_sparse_array(nx.Graph(EDGES), nodelist=range(12))


def degrees(source, **options):
    orbits = count_motifs(source, **options).node_orbits
    return list(zip(orbits["node"], orbits["degree"], strict=True))


@pytest.mark.parametrize(
    "source",
    [
        EDGES,
        np.array(EDGES),
        FRAME,
        pd.DataFrame(EDGES),
        FRAME.set_index("from"),
        FRAME.astype("category"),
        pa.Table.from_pandas(FRAME),
        MATRIX,
        sp.csr_matrix(MATRIX),
        MATRIX.toarray(),
    ],
)
def test_integers_stay_integers_in_their_own_order(source):
    assert degrees(source) == list(DEGREES.items())


def test_a_file_gives_text(tmp_path):
    FRAME.to_csv(tmp_path / "edges.csv", index=False)
    assert degrees(str(tmp_path / "edges.csv")) == sorted((str(node), degree) for node, degree in DEGREES.items())


def test_networkx_keeps_its_nodes_and_their_order():
    graph = nx.Graph([((1, 2), "b"), ("b", 7)])
    graph.add_node("alone", label="not its id")
    assert degrees(graph) == [((1, 2), 1), ("b", 2), (7, 1), ("alone", 0)]
    with pytest.raises(InputError, match="Several nodes have the id '1'"):
        read_graph(nx.Graph([(1, "1")]))


def test_a_frame_may_mix_types_or_be_an_adjacency_matrix():
    assert degrees(pd.DataFrame({"source": ["007", 7], "target": ["NA", "NA"]})) == [("007", 1), ("7", 1), ("NA", 2)]
    assert degrees(nx.to_pandas_adjacency(nx.path_graph("abc"), dtype=int)) == [("a", 1), ("b", 2), ("c", 1)]


def test_a_rectangular_matrix_gives_its_rows_and_then_its_columns():
    nodes = read_graph(sp.csr_array(np.ones((11, 2)))).nodes
    assert nodes.tolist() == [*(f"row:{row}" for row in range(11)), "column:0", "column:1"]


@pytest.mark.parametrize(
    "features",
    [
        np.arange(12)[:, None] * 2.0,
        pd.DataFrame({"node": range(12), "double": range(0, 24, 2)})[::-1],
        pd.DataFrame({"double": range(0, 24, 2)}).rename_axis("person")[::-1],
        pd.Series({node: 2 * node for node in DEGREES}),
    ],
)
def test_features_go_with_their_nodes(features):
    graph = read_graph(MATRIX, features=features).graph
    assert graph.features.values[:, 0].tolist() == [2 * int(node) for node in graph.ids.to_arrow().to_pylist()]


def test_what_is_ignored_is_warned_of():
    with pytest.warns(UserWarning, match="marked as directed"):
        read_graph(nx.DiGraph(EDGES))
    with pytest.warns(UserWarning, match="ignored: 'weight'"):
        read_graph([("a", "b", 2.5)])


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (42, {}, "int cannot be read as a graph"),
        (np.eye(2), {}, "may list edges or be a matrix"),
        (pd.DataFrame({"source": ["a", None], "target": ["b", "c"]}), {}, "Row 2, column 'source' is empty"),
        (EDGES, {"features": np.ones((12, 2))}, "needs ids"),
        (EDGES, {"features": pd.DataFrame({"person": range(12), "age": 1})}, "unclear where `features` has its ids"),
        (MATRIX, {"session_column": "a"}, "A web log is a file or a table"),
    ],
)
def test_bad_input(source, options, message):
    with pytest.raises(InputError, match=message):
        read_graph(source, **options)
