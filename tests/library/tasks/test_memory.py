"""Estimates against the peaks that `benchmarks.memory` measured, and their terms against what NumPy allocates."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import honestone
from honestone.data.feature_encoding import compressing_bytes
from honestone.data.features import Features
from honestone.data.graph import Labels
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.graphstone.topics import Topics, fitting_bytes
from honestone.embeddings.hone.motif_graph import motif_graphs
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import count_orbits
from honestone.motifs.prevalence import expected_motifs_per_node
from honestone.numerics.pca import PCA
from honestone.runtime.peak_memory import IDLE_BYTES, THREADS
from honestone.tasks.stitching.features import PairFeatures, feature_count
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.sessions import Sessions
from tests.support.graphs import numbered, random_edges, shaded_network
from tests.support.jobs import task_of


def traced_peak(work):
    work()  # once for its imports and kernels
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


@pytest.mark.skipif(THREADS != 2, reason="The peaks were measured with two threads.")
@pytest.mark.parametrize(
    ("kind", "nodes", "params", "megabytes"),
    [
        ("embed", 1000, {"method": "hone", "steps": 16, "local_dimensions": 39}, 377),
        ("embed", 25_000, {"method": "graphstone", "walks": 2000, "walk_length": 15}, 870),
        ("classify", 10_000, {}, 854),
        ("links", 10_000, {}, 396),
    ],
)
def test_an_estimate_is_near_the_measured_peak(kind, nodes, params, megabytes):
    labels = Labels([f"c{number:04}" for number in range(1000)], np.arange(nodes // 2), np.arange(nodes // 2) % 1000)
    task = task_of(kind, replace(numbered(random_edges(nodes)), labels=labels), **params)
    assert 0.6 < 1e6 * megabytes / (IDLE_BYTES + task.peak_bytes(20e9)) < 1.15


def test_finding_topics_takes_what_its_estimate_says(monkeypatch):
    monkeypatch.setattr("honestone.embeddings.graphstone.topics.WALKS_AT_ONCE", 20_000)
    monkeypatch.setattr("honestone.embeddings.graphstone.topics.VOCABULARY", 50)
    graph, options = numbered(random_edges(200)), GraphstoneOptions(walks=2000, walk_length=15)
    assert traced_peak(lambda: Topics.fit(graph, options)) == pytest.approx(fitting_bytes(200, options), rel=0.15)


def test_wide_features_are_compressed_with_one_copy(monkeypatch):
    monkeypatch.setattr("honestone.numerics.pca.PIECE_CELLS", 10_000)
    features = Features(list(map(str, range(500))), np.random.default_rng(0).random((2000, 500), np.float32))
    assert traced_peak(lambda: PCA.fit(features.values, 16)) == pytest.approx(compressing_bytes(features, 16), rel=0.2)


@pytest.mark.parametrize("edges", [random_edges(5000), shaded_network(5000)], ids=["even", "hubs"])
def test_the_rows_of_the_motif_graphs_are_foreseen(edges):
    graph = numbered(edges)
    census = count_orbits(graph)
    rows = sum(map(len, motif_graphs(census, EDGE_ORBITS).values()))
    assert expected_motifs_per_node(graph, EDGE_ORBITS) * graph.node_count == pytest.approx(rows, rel=0.2)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_stitchers_features_are_counted_before_they_are_made():
    sessions = Sessions.of(honestone.read_graph(honestone.example_log(20), session_column="session").graph, 0)
    profiles = Profiles.of(sessions, dict.fromkeys(sessions.attributes, np.inf))
    assert len(PairFeatures(profiles, None, None, None).names) == feature_count(len(sessions.attributes))
