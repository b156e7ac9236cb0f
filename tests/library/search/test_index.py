"""The neighbour index, which only large graphs get."""

import faiss
import numpy as np
import pytest

from honestone.numerics.arrays import unit_rows
from honestone.runtime.machine import in_new_thread
from honestone.search.distinct import Distinct
from honestone.search.index import _serialised_index, _true_neighbours, build_index
from honestone.search.query import Query, search, search_by_vector, search_if_quick
from tests.support.graphs import numbered, random_edges, star
from tests.support.jobs import run_job

NODES = 60_000


@pytest.fixture(scope="module")
def indexed():
    return run_job("embed", numbered(random_edges(NODES)), index=True)


def query(result, node, **changes):
    return Query(result.vectors[node], 10, range(len(result.vectors)), node, exact=False)._replace(**changes)


def test_the_index_has_the_recall_that_it_reports(indexed):
    nodes = range(0, NODES, 500)
    found, best = ([search(indexed, query(indexed, node, exact=exact)) for node in nodes] for exact in (False, True))
    assert {hits.exact for hits in found} == {False}
    recall = np.mean([hits.scores >= true.scores[-1] for hits, true in zip(found, best, strict=True)])
    assert recall == pytest.approx(indexed.summary.index.recall, abs=0.02)
    assert recall > 0.97


def test_only_a_short_read_of_the_index_is_quick(indexed, monkeypatch):
    def quickly(**changes):
        return search_if_quick(indexed, query(indexed, 7, **changes))

    assert quickly().nodes.tolist() == search(indexed, query(indexed, 7)).nodes.tolist()
    assert [quickly(k=51), quickly(among=range(100)), quickly(exact=True)] == [None, None, None]
    monkeypatch.setattr("honestone.search.query.QUICK_BYTES", 1000)
    assert quickly() is None


def test_a_huge_tie_is_indexed_once_and_falls_to_the_lowest_ids():
    result = run_job("embed", numbered(star(NODES)), index=True)
    assert result.summary.index.distinct_vectors < 10  # two, but for rounding
    assert search(result, query(result, 3)).nodes.tolist() == [1, 2, *range(4, 12)]
    filtered = search(result, query(result, 3, allowed=np.arange(len(result.vectors)) % 3 == 0))
    assert (filtered.nodes.tolist(), filtered.exact) == (list(range(6, 36, 3)), False)


def test_vectors_that_do_not_cluster_get_no_index():
    vectors = np.random.default_rng(0).standard_normal((NODES, 64), np.float32)
    index, report = build_index(vectors, np.linalg.norm(vectors, axis=1))
    assert (index, report.used, report.recall < 0.5) == (None, False, True)


def test_recall_is_measured_against_the_true_neighbours():
    rows = unit_rows(np.random.default_rng(0).standard_normal((9000, 8), np.float32))
    queries = rows[[0, 4000, 8999]]
    found = _true_neighbours(Distinct.of(rows, np.ones(9000, np.float32)), queries, 11)
    assert np.array_equal(found, np.argsort(-queries @ rows.T)[:, :11])


def test_equal_vectors_are_grouped_in_the_order_of_their_first_members():
    vectors = np.array([[3, 0, 4], [0, 0, 0], [3, 0, 4], [0, 0, 2], [0, 0, 0]], np.float32)
    distinct = Distinct.of(vectors, np.linalg.norm(vectors, axis=1))
    assert [group.tolist() for group in np.split(distinct.members, distinct.starts[1:-1])] == [[0, 2], [1, 4], [3]]
    np.testing.assert_allclose(distinct.unit_rows(slice(None)), [[0.6, 0.8], [0, 0], [0, 1]], rtol=1e-6)


def test_the_stored_index_has_the_bytes_that_faiss_would_write():
    rows = unit_rows(np.random.default_rng(0).standard_normal((500, 5), np.float32))
    centres = faiss.IndexFlatL2(5)
    centres.add(np.vstack([rows[:20], np.full((1, 5), 9)]))  # the last list stays empty
    by_faiss = faiss.IndexIVFFlat(centres, 5, 21)
    in_new_thread(by_faiss.add, rows)
    lists = in_new_thread(centres.search, rows, 1)[1][:, 0]
    stored = _serialised_index(Distinct.of(rows, np.ones(500, np.float32)), centres, lists)
    assert stored.tobytes() == faiss.serialize_index(by_faiss).tobytes()


@pytest.mark.parametrize("name", ["nine in ten", "a tenth", "a thousandth", "far from the query"])
def test_a_filter_keeps_the_recall(indexed, name):
    draws, degrees = np.random.default_rng(0).random(NODES), numbered(random_edges(NODES)).degrees
    filters = {"nine in ten": draws < 0.9, "a tenth": draws < 0.1, "a thousandth": draws < 0.001}
    allowed = filters.get(name, degrees >= 14)
    queries = [query(indexed, node, allowed=allowed) for node in range(0, NODES, 1000)]
    found, best = ([search(indexed, each._replace(exact=exact)) for each in queries] for exact in (False, True))
    assert {hits.exact for hits in found} == {name == "a thousandth"}
    assert all(allowed[hits.nodes].all() for hits in found)
    assert np.mean([hits.scores >= true.scores[-1] for hits, true in zip(found, best, strict=True)]) > 0.95
    assert search_if_quick(indexed, queries[0]) is None


def test_a_type_of_node_is_searched_through_the_index(indexed):
    queries = [query(indexed, node, among=range(20_000, 40_000)) for node in range(0, NODES, 2000)]
    found, best = ([search(indexed, each._replace(exact=exact)) for each in queries] for exact in (False, True))
    assert {hits.exact for hits in found} == {False}
    assert {node // 20_000 for hits in found for node in hits.nodes} == {1}
    assert np.mean([hits.scores >= true.scores[-1] for hits, true in zip(found, best, strict=True)]) > 0.95


def test_a_vector_far_from_every_node_keeps_the_recall(indexed):
    queries = [query(indexed, node, vector=-indexed.vectors[node], exclude=None) for node in range(0, NODES, 2000)]
    found = [search_by_vector(indexed, each) for each in queries]
    best = [search(indexed, each._replace(exact=True)) for each in queries]
    assert {hits.exact for hits in found} == {False}
    assert np.mean([hits.scores >= true.scores[-1] for hits, true in zip(found, best, strict=True)]) > 0.95
