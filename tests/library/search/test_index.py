"""What only large graphs reach: the neighbour index, and factors on disk."""

import numpy as np
import pytest

from honestone.data.result import Result
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.methods import embed
from honestone.kernels.hashing import digest_rows
from honestone.kernels.ranking import spread_weights
from honestone.numerics.arrays import unit_rows
from honestone.runtime.progress import silent
from honestone.runtime.spill import workspace
from honestone.search.index import _true_neighbours, add_index
from honestone.search.query import search, search_if_quick
from tests.support.graphs import numbered, random_edges, star

NODES = 60_000


def indexed(result):
    add_index(result, silent)
    return result


def nearest(result, node, exact):
    return search(result, result.vectors[node], 10, range(len(result.vectors)), node, exact)


def test_the_index_has_the_recall_that_it_reports():
    result = indexed(embed(numbered(random_edges(NODES)), HoneRoleOptions()))
    found, best = ([nearest(result, node, exact) for node in range(0, NODES, 500)] for exact in (False, True))
    assert {exact for *_, exact in found} == {False}
    recall = np.mean([own[1] >= true[1][-1] for own, true in zip(found, best, strict=True)])
    assert recall == pytest.approx(result.summary["index"]["recall"], abs=0.02)
    assert recall > 0.97


def test_only_a_short_read_of_the_index_is_a_glance(monkeypatch):
    result = indexed(embed(numbered(random_edges(NODES)), HoneRoleOptions()))

    def glanced(count=10, among=range(NODES), exact=False):
        return search_if_quick(result, result.vectors[7], count, among, 7, exact)

    assert glanced()[0].tolist() == nearest(result, 7, exact=False)[0].tolist()
    assert [glanced(count=51), glanced(among=range(100)), glanced(exact=True)] == [None, None, None]
    monkeypatch.setattr("honestone.search.query.GLANCE_BYTES", 1000)
    assert glanced() is None


def test_a_huge_tie_is_indexed_once_and_falls_to_the_lowest_ids():
    result = indexed(embed(numbered(star(NODES)), HoneRoleOptions()))
    assert result.summary["index"]["distinct_vectors"] < 10  # two, but for rounding
    assert nearest(result, 3, exact=False)[0].tolist() == [1, 2, *range(4, 12)]


def test_vectors_that_do_not_cluster_are_scanned():
    vectors = np.random.default_rng(0).standard_normal((NODES, 64), np.float32)
    result = indexed(Result.of_vectors(numbered(star(NODES - 1)).ids, vectors, {}))
    assert (result.summary["index"]["used"], nearest(result, 0, exact=False)[2]) == (False, True)


def test_spilling_changes_no_vector(tmp_path):
    graph, options = numbered(random_edges(500)), HoneOptions(diffusion=True)
    with workspace(tmp_path, memory=1000):
        spilled = embed(graph, options)
    held = embed(graph, options)
    assert (spilled.summary["spilled_to_disk"], held.summary["spilled_to_disk"]) == (True, False)
    assert np.array_equal(spilled.vectors, held.vectors)


def test_rows_have_equal_digests_when_they_are_equal():
    rows = np.random.default_rng(0).integers(-2, 2, (500, 4)).astype(np.float32)
    digests, largest = digest_rows(rows)
    assert np.array_equal(digests[:, None] == digests, (rows[:, None] == rows).all(axis=2))
    assert np.array_equal(largest, abs(rows).max(axis=0))


def test_weights_are_spread_to_both_entries_of_an_edge():
    weights = np.empty(4, np.float32)
    spread_weights(np.array([5, 7], np.float32), np.array([0, 0, 1, 1], np.int32), weights)
    assert weights.tolist() == [5, 5, 7, 7]


def test_recall_is_measured_against_the_true_neighbours():
    rows = unit_rows(np.random.default_rng(0).standard_normal((9000, 8)))
    queries = rows[[0, 4000, 8999]]
    assert np.array_equal(_true_neighbours(rows, queries, 11), np.argsort(queries @ rows.T)[:, -11:])
