"""Direction, the other diffusions, and the weights that the global factor reports."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import orth

from honestone import HONE, load
from honestone.data.features import Features
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.methods import embed, vector_width
from honestone.errors import InputError
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered

SMALL = nx.gnp_random_graph(9, 0.55, seed=3)  # under 16 nodes, every local factor is exact
MOTIFS = ["edge", "triangle"]
FEATURE = np.linspace(-1, 1, 9)[:, None] ** 3
FEATURED = replace(from_networkx(SMALL), features=Features(["x"], FEATURE.astype(np.float32)))


def diffused_feature(motif, variant):
    weights = oracles.motif_weights(SMALL, [motif])
    column = oracles.matrix_function(weights, variant, 2) @ oracles.matrix_function(weights, variant, 1) @ FEATURE
    return column[:, 0] / np.linalg.norm(column)


@pytest.mark.parametrize(("degree", "has_vector"), [("out", "ab"), ("in", "bc"), ("total", "abc"), (None, "abc")])
def test_a_node_is_described_by_the_arcs_that_the_degree_counts(degree, has_vector):
    model = HONE(motif_degree=degree).fit([("a", "b"), ("b", "c")], directed=True)
    assert "".join(model.nodes_[model.vectors_.any(axis=1)]) == has_vector


def test_in_degree_is_the_out_degree_of_the_reversed_graph():
    arcs = np.array(nx.gnp_random_graph(40, 0.1, seed=0, directed=True).edges)
    inward, reversed_outward, outward = (
        embed(numbered(edges, directed=True), HoneOptions(motif_degree=degree)).vectors
        for edges, degree in [(arcs, "in"), (arcs[:, ::-1], "out"), (arcs, "out")]
    )
    assert np.array_equal(inward, reversed_outward)
    assert abs(inward - outward).max() > 0.1


def test_a_degree_needs_a_directed_graph():
    with pytest.raises(InputError, match="needs a directed graph"):
        embed(FEATURED, HoneOptions(motif_degree="out"))


@pytest.mark.parametrize(("diffuse_by", "variant"), [("variant", "P"), ("L_norm", "L_norm")])
def test_diffusing_into_z_appends_the_dense_products_to_the_plain_vectors(diffuse_by, variant):
    options = HoneOptions(motifs=MOTIFS, dimensions=4, diffuse_by=diffuse_by, diffuse_into="Z")
    result = embed(FEATURED, options)
    plain, appended = np.split(result.vectors, [4], axis=1)
    assert np.array_equal(plain, embed(FEATURED, HoneOptions(motifs=MOTIFS, dimensions=4)).vectors)
    assert result.summary.appended_columns == appended.shape[1] <= vector_width(FEATURED, options) - 4
    np.testing.assert_allclose(np.linalg.norm(appended, axis=0), 1, atol=1e-5)
    for motif, block in zip(MOTIFS, np.split(appended, 2, axis=1), strict=True):
        np.testing.assert_allclose(block[:, -1], diffused_feature(motif, variant), atol=1e-5)


def test_diffusing_into_y_factors_the_same_columns():
    into_y, into_z = (
        embed(FEATURED, HoneOptions(motifs=MOTIFS, diffuse_by="L_norm", diffuse_into=into)).vectors for into in "YZ"
    )
    assert into_y.shape == (9, 128)
    np.testing.assert_allclose(into_y @ into_y.T, into_z @ into_z.T, atol=2e-3)


def test_non_negative_vectors_split_a_signed_column_in_two():
    options = HoneOptions(motifs=["edge"], nonnegative=True, diffuse_by="L_norm", diffuse_into="Z")
    vectors, column = embed(FEATURED, options).vectors, diffused_feature("edge", "L_norm")
    assert vectors.min() == 0
    assert vectors.shape[1] <= vector_width(FEATURED, options)
    for part in (np.maximum(column, 0), np.maximum(-column, 0)):
        assert abs(vectors - part[:, None]).max(axis=0).min() < 1e-5


def test_a_choice_of_diffusion_turns_it_on_and_survives_saving(tmp_path):
    assert HoneOptions(diffuse_by="L_norm").diffusion
    assert not HoneOptions(diffuse_by="variant", diffuse_into="Y").diffusion
    with pytest.raises(ValueError, match="need diffusion"):
        HoneOptions(diffuse_into="Z", diffusion=False)
    model = HONE(diffuse_into="Z").fit(SMALL)
    model.save(tmp_path / "saved")
    assert np.array_equal(load(tmp_path / "saved").fit(SMALL).vectors_, model.vectors_)


def test_motif_weights_are_those_of_the_dense_factorisation():
    graph, motifs = nx.lollipop_graph(4, 8), ["edge", "triangle", "paw_tail"]
    local = {
        (motif, step): orth(oracles.matrix_function(oracles.motif_weights(graph, [motif]), "P", step), 1e-6)
        for motif in motifs
        for step in (1, 2)
    }
    energies, left = np.linalg.eigh(sum(factor @ factor.T for factor in local.values()))
    dimensions = 5 + np.argmax(-np.diff(energies[::-1])[4:])  # at a gap, so that Z's span is well defined
    z = left[:, -dimensions:]
    expected = {key: np.square(z.T @ factor).sum() / energies[-dimensions:].sum() for key, factor in local.items()}

    summary = embed(from_networkx(graph), HoneOptions(motifs=motifs, dimensions=dimensions)).summary
    found = {(entry.motif, entry.step): entry.weight for entry in summary.motif_weights}
    assert found == pytest.approx(expected, abs=1e-4)
    assert max(found.values()) > 1.5 * min(found.values())


@pytest.mark.parametrize("options", [{}, {"loss": "poisson"}])
def test_diffused_attributes_have_a_weight_too(options):
    weights = embed(FEATURED, HoneOptions(motifs=["edge"], diffusion=True, **options)).summary.motif_weights
    assert [entry.step for entry in weights] == [1, 2, None]
    assert sum(entry.weight for entry in weights) == pytest.approx(1, abs=1e-5)
    assert weights[2].weight > 0.5  # forty columns of length 1, against nine for each step
