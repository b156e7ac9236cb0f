import numpy as np
import pyarrow as pa
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

from honestone.data.digests import digests_of
from honestone.data.names import Names
from honestone.kernels.joins import join
from honestone.kernels.overlap import overlaps, pair_min_max
from honestone.tasks.stitching.candidates import best_products
from honestone.tasks.stitching.clustering import MIN_LINKAGE, average_linkage
from honestone.tasks.stitching.profiles import kernel_arrays
from tests.support import oracles

seeds = st.integers(0, 1000).map(np.random.default_rng)


def random_rows(rng):
    return (rng.random((12, 6)) * (rng.random((12, 6)) < 0.4)).astype(np.float32)


@given(st.lists(st.text(), min_size=1, unique=True))
def test_digests(texts):
    names, _ = Names.encode(pa.chunked_array([texts]))
    assert digests_of(names).tolist() == [oracles.digest(text) for text in sorted(texts, key=str.encode)]


@given(seeds)
def test_overlaps_and_extremes(rng):
    dense, kinds, rarities = random_rows(rng), rng.integers(2, size=6).astype(np.int8), rng.random(6, np.float32)
    pairs = rng.integers(12, size=(20, 2)).astype(np.int32)
    actual = overlaps(*kernel_arrays(sp.csr_array(dense)), kinds, rarities, pairs, 2)
    products = dense[pairs].prod(axis=1)[:, None] * (kinds == np.arange(2)[:, None])
    shared = (products > 0) * rarities
    assert actual == pytest.approx(np.stack([shared.sum(2), shared.max(2), products.sum(2)], axis=2), abs=1e-5)
    assert np.array_equal(pair_min_max(dense, pairs), np.sort(dense[pairs], axis=1).transpose(0, 2, 1))


@given(seeds)
def test_best_products(rng):
    dense = random_rows(rng)
    products = np.column_stack([dense @ dense.T * (1 - np.eye(12)), np.zeros(12)])
    actual = best_products(sp.csr_array(dense), sp.csr_array(dense), 8)
    assert np.take_along_axis(products, actual, 1) == pytest.approx(-np.sort(-products)[:, :8], rel=1e-3)


@given(seeds)
def test_join(rng):
    pairs, people = rng.integers(10, size=(12, 2)).astype(np.int32), rng.choice([0, 0, 0, 1, 3], 10)
    assert join(pairs, people)[0].tolist() == oracles.joined(pairs.tolist(), people.tolist())


@given(seeds)
def test_merges_are_those_of_average_linkage(rng):
    pairs = np.transpose(np.triu_indices(12, 1))
    scores = rng.uniform(0.02, 1, len(pairs)) * (rng.random(len(pairs)) < 0.5)
    expected = 1 - linkage(1 - scores, "average")[:, 2]
    assert average_linkage(pairs, scores, 12).linkages == pytest.approx(expected[expected >= MIN_LINKAGE])
