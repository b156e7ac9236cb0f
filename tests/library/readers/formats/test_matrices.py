"""One matrix is one graph, whichever format holds it."""

import numpy as np
import pytest
import scipy.sparse as sp

from tests.support.reading import arcs, edges, error, load, warnings, written

BANNER = "%%MatrixMarket matrix coordinate real "
SYMMETRIC = {
    "npz": written(lambda sink: sp.save_npz(sink, sp.csr_array(np.pad([[0, 2, 3], [2, 0, 5], [3, 5, 0]], (1, 0))))),
    "table": ",1,2,3\n1,0,2,3\n2,2,0,5\n3,3,5,0\n",
    "pajek": "*Vertices 3\n*Matrix\n0 2 3\n2.0 0 5\n3 5e0 0\n",
    "general": BANNER + "general\n3 3 6\n1 2 2\n2 1 2\n1 3 3\n3 1 3\n2 3 5\n3 2 5\n",
    "symmetric": BANNER + "symmetric\n3 3 3\n2 1 2\n3 1 3\n3 2 5\n",
    "symmetric with both halves": BANNER + "symmetric\n3 3 6\n1 2 2\n2 1 2\n1 3 3\n3 1 3\n2 3 5\n3 2 5\n",
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("content", SYMMETRIC.values(), ids=SYMMETRIC)
def test_a_symmetric_matrix_keeps_its_weights_and_points_both_ways(content, directed):
    options = {"weight_column": "weight", "directed": directed}
    assert arcs(content, **options) == {"12": 2, "21": 2, "13": 3, "31": 3, "23": 5, "32": 5}
    report = load(content, **options).report
    assert (report.warnings, report.duplicates_merged) == ([], 0)


def test_the_other_half_of_a_skew_matrix_is_negated():
    content = BANNER + "skew-symmetric\n2 2 1\n2 1 4\n"
    assert arcs(content, weight_column="weight", directed=True) == {"21": 4, "12": -4}


def test_a_symmetric_matrix_of_two_types_has_both_halves():
    content = BANNER + "symmetric\n2 2 1\n2 1 4\n"
    assert edges(content, source_type="a", target_type="b") == {("a:1", "b:2"), ("a:2", "b:1")}


def test_a_pajek_matrix_that_is_not_symmetric_is_directed():
    content = "*Vertices 2\n*Matrix\n0 2\n3 0\n"
    assert arcs(content, weight_column="weight", directed=True) == {"12": 2, "21": 3}
    assert "direction was ignored" in warnings(content)


@pytest.mark.parametrize("zero", ["0", "0.000e+00", "-0.0", "+0", ".0", "0E0"])
@pytest.mark.parametrize("weight_column", [None, "weight"])
def test_a_zero_is_no_edge(zero, weight_column):
    market = f"{BANNER}general\n3 3 2\n1 2 0.01\n2 3 {zero}\n"
    for content in (market, f"*Vertices 3\n*Matrix\n0 0.01 0\n0 0 {zero}\n0 0 0\n"):
        assert edges(content, weight_column=weight_column) == {("1", "2")}
    assert "no edges. The first is on line 4" in warnings(market, weight_column=weight_column)


def test_the_dense_form_of_matrix_market_is_refused_by_name():
    assert "array form" in error("%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0\n")
