from typing import get_args

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from honestone.embeddings.hone.motif_graph import edge_directions, motif_graphs
from honestone.embeddings.hone.operators import matrix_functions
from honestone.embeddings.hone.options import MotifDegree, Variant
from honestone.kernels import lanes
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import count_orbits
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered, small_graphs, star

GRAPHLETS = {
    "path": ["path_end", "path_center"],
    "paw": ["paw_tail", "paw_base", "paw_side"],
    "diamond": ["diamond_rim", "diamond_chord"],
}


def dense(operator, rows):
    identity = lanes.panel_of(np.eye(rows))
    return operator.apply(identity, lanes.panel(rows, rows), lanes.panel(rows, rows))[:, :rows]


def assert_equal_matrix(operator_and_transpose, expected, census, weighted):
    nodes = census.order if weighted.nodes is None else census.order[weighted.nodes]
    for operator, matrix in zip(operator_and_transpose, (expected, expected.T), strict=True):
        found = np.zeros_like(matrix)
        found[np.ix_(nodes, nodes)] = dense(operator, len(nodes))
        np.testing.assert_allclose(found, matrix, atol=1e-5)


@pytest.mark.parametrize("variant", get_args(Variant))
@given(small_graphs(8), st.sampled_from([*EDGE_ORBITS, *GRAPHLETS]), st.integers(1, 5), st.integers(1, 2))
def test_operator_and_transpose_equal_the_dense_matrix(variant, graph, motif, power, delta):
    census = count_orbits(from_networkx(graph))
    weights = oracles.motif_weights(graph, GRAPHLETS.get(motif, [motif]), delta)
    weighted = motif_graphs(census, [motif], delta).get(motif)
    assert (weighted is None) == (not weights.any())
    assume(weighted)

    *_, operators = matrix_functions(weighted.matrix(), variant, power)
    assert_equal_matrix(operators, oracles.matrix_function(weights, variant, power), census, weighted)


@pytest.mark.parametrize("variant", get_args(Variant))
@given(
    small_graphs(7),
    st.sampled_from(["edge", "wedge", "triangle", "paw_tail"]),
    st.sampled_from(get_args(MotifDegree)),
    st.integers(1, 4),
    st.randoms(),
)
def test_directed_operators_equal_the_dense_matrix(variant, graph, motif, degree, power, random):
    arcs = [arc for u, v in graph.edges for arc in random.choice([[(u, v)], [(v, u)], [(u, v), (v, u)]])]
    directed = numbered(arcs, len(graph), directed=True)
    census = count_orbits(directed)
    weighted = motif_graphs(census, [motif], directions=edge_directions(directed, census)).get(motif)
    assume(weighted)

    is_arc = np.zeros((len(graph), len(graph)))
    is_arc[*np.transpose(arcs)] = 1
    outward = is_arc * oracles.motif_weights(graph, [motif])
    weights = {"out": outward, "in": outward.T, "total": outward + outward.T}[degree]
    matrix, transposed = weighted.matrix_and_transpose(degree)
    *_, operators = matrix_functions(matrix, variant, power, transposed)
    assert_equal_matrix(operators, oracles.matrix_function(weights, variant, power), census, weighted)


def test_a_huge_hub_does_not_underflow_a_small_component():
    small = np.array(nx.star_graph(3).edges) + 200_000
    weighted = motif_graphs(count_orbits(numbered(np.vstack([star(100_000), small]))), ["star"])["star"]
    rows = len(weighted)
    *_, (operator, _) = matrix_functions(weighted.matrix(), "P", 16)
    sums = operator.apply(lanes.panel_of(np.ones((rows, 1))), lanes.panel(rows, 1), lanes.panel(rows, 1))[:, 0]
    assert np.count_nonzero(abs(sums - 1) < 1e-5) == 100_001 + 4
