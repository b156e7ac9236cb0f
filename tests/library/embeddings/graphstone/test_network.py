from dataclasses import replace
from itertools import islice

import networkx as nx
import numpy as np
import pytest

from honestone.data.features import Features
from honestone.embeddings.graphstone import model, network, training
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.kernels import lanes
from honestone.kernels.adam import adam_step
from honestone.kernels.batches import sample_rows, walk_ends
from honestone.numerics.sparse import mean_over_neighbours
from tests.support.graphs import from_networkx, numbered, star

SHAPES = pytest.mark.parametrize(("widths", "fused_only"), [([16], False), ([16, 32], False), ([16, 16], True)])


def averaging(graph):
    return mean_over_neighbours(graph.indptr, graph.indices)


def nodes_of(batch):
    return batch.touched[batch.gather[::2].indices]


def setting(widths, fused_only, graph):
    rng, step = np.random.default_rng(0), averaging(from_networkx(graph))
    inputs = [lanes.panel_of(rng.standard_normal((len(graph), width))) for width in widths]
    views = [(own, step.multiply(own, lanes.panel(*own.shape))) for own in inputs]
    return network.initial_weights(widths, 7, rng, fused_only), views, step, rng


@SHAPES
def test_the_gradient_equals_finite_differences(widths, fused_only):
    weights, views, step, rng = setting(widths, fused_only, nx.barabasi_albert_graph(900, 3, seed=0))
    weights = {name: values.astype(float) for name, values in weights.items()}
    batch = next(training.batches(step, rng))
    _, gradient = network.loss_and_gradient(weights, views, batch)
    for name, values in weights.items():
        nudge = 1e-7 * rng.standard_normal(values.shape)
        up, down = (network.loss_and_gradient(weights | {name: values + n}, views, batch)[0] for n in (nudge, -nudge))
        assert (up - down) / 2 == pytest.approx((gradient[name] * nudge).sum(), rel=1e-3)


def test_the_forward_pass_equals_the_formula():
    graph = nx.karate_club_graph()
    weights, views, step, _ = setting([16, 32], False, graph)
    mean = nx.to_numpy_array(graph, weight=None)
    mean /= mean.sum(axis=1, keepdims=True)
    outputs = []
    for view, (own, _) in enumerate(views):
        hidden = np.maximum(np.hstack([own, mean @ own]) @ weights[f"inner_{view}"], 0)
        outputs.append(np.hstack([hidden, mean @ hidden]) @ weights[f"outer_{view}"])
    parts = outputs[0], np.tanh(np.hstack(outputs)) @ weights["fusion"] + weights["bias"]
    expected = np.hstack([part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts])
    np.testing.assert_allclose(network.forward(weights, views, step), expected, atol=1e-5)


def test_a_batch_holds_each_node_and_a_bounded_mean_of_its_neighbours():
    step, scratch = averaging(numbered(star(50))), np.full(51, -1, np.int32)
    touched, starts, columns, values = sample_rows(
        step.indptr, step.indices, step.weights, np.array([7, 0]), 20, 0, scratch
    )
    assert (starts.tolist(), touched[columns[:3]].tolist(), set(scratch)) == ([0, 1, 2, 3, 23], [7, 0, 0], {-1})
    assert len(set(touched[columns[3:]]) - {0}) == 20
    np.testing.assert_allclose(values, [1, 1, 1] + [0.05] * 20, rtol=1e-6)


def test_every_neighbour_of_a_hub_is_sampled_as_often():
    step, scratch = averaging(numbered(star(10))), np.full(11, -1, np.int32)
    touched, _, columns, _ = sample_rows(step.indptr, step.indices, step.weights, np.zeros(5000, int), 3, 0, scratch)
    np.testing.assert_allclose(np.bincount(touched[columns])[1:] / 5000, 0.3, atol=0.03)


def test_the_loss_equals_the_formula():
    weights, views, step, rng = setting([16], False, nx.cycle_graph(30))  # where no neighbour is left out
    batch = next(training.batches(step, rng))
    batch = replace(batch, importance=rng.random(len(batch.importance)))
    vectors = network.forward(weights, list(views), step)[nodes_of(batch)]
    expected = []
    for node in range(training.PAIRS):
        partner, softplus = node + training.PAIRS, np.logaddexp(0, vectors @ vectors[node])
        negatives = np.average(
            np.delete(softplus, [node, partner]), weights=np.delete(batch.importance, [node, partner])
        )
        expected.append(np.logaddexp(0, -vectors[node] @ vectors[partner]) + 8 * negatives)
    assert network.loss_and_gradient(weights, views, batch)[0] == pytest.approx(np.mean(expected), rel=1e-5)


def test_negatives_count_by_their_degrees():
    graph = from_networkx(nx.disjoint_union_all([nx.star_graph(8), nx.lollipop_graph(4, 3), nx.empty_graph(1)]))
    counted = np.zeros(graph.node_count)
    for batch in islice(training.batches(averaging(graph), np.random.default_rng(0)), 200):
        np.add.at(counted, nodes_of(batch), batch.importance)
    np.testing.assert_allclose(counted / counted.sum(), graph.degrees**0.75 / (graph.degrees**0.75).sum(), rtol=0.1)


def test_partners_lie_one_to_five_steps_away():
    path = from_networkx(nx.path_graph(21))
    assert set(walk_ends(path.indptr, path.indices, np.full(2000, 10), 5, 0)) == set(range(5, 16))


def test_adam_follows_its_formula():
    weights, moments, expected, mean, square = np.ones(1, np.float32), np.zeros((2, 1), np.float32), 1, 0, 0
    for step, slope in enumerate([0.5, -2, 0.1], start=1):
        adam_step(weights, np.float32([slope]), moments, step, 0.1)
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        expected -= 0.1 * mean / (1 - 0.9**step) / np.sqrt(square / (1 - 0.999**step))
    assert weights[0] == pytest.approx(expected, rel=1e-5)


def test_the_learning_rate_rises_to_its_value_and_falls_but_no_step_is_idle():
    shares = [training.rate_share(step, 100) for step in range(1, 101)]
    np.testing.assert_allclose(shares, [*np.arange(1, 6) / 5, *np.ones(55), *np.arange(40, 0, -1) / 40])
    assert training.rate_share(1, 1) == 1


def test_the_untrained_network_puts_neighbours_together():
    graph = nx.random_regular_graph(4, 500, seed=0)
    _, views, step, rng = setting([64], False, graph)
    vectors = network.forward(network.initial_weights([64], 32, rng, False), views, step)
    linked = np.vecdot(*vectors[np.transpose(graph.edges)])
    assert np.mean(linked > np.median(vectors @ vectors.T)) > 0.8


def test_the_vectors_are_the_same_on_one_thread(monkeypatch):
    graph, options = from_networkx(nx.karate_club_graph()), GraphstoneOptions(training_steps=5, walk_length=5)
    vectors = model.fit(graph, options).vectors
    monkeypatch.setattr(training, "thread_count", lambda: 1)
    np.testing.assert_array_equal(model.fit(graph, options).vectors, vectors)


@pytest.mark.parametrize("dimensions", [1, 2, 3, 600])
@pytest.mark.parametrize("featured", [False, True])
def test_one_edge_and_a_lone_node_get_unit_vectors(dimensions, featured):
    graph = replace(numbered([(0, 1)], 3), features=Features(["x"], np.zeros((3, 1), np.float32)))
    result = model.fit(
        graph, GraphstoneOptions(dimensions=dimensions, use_features=featured, training_steps=5, walk_length=5)
    )
    assert result.vectors.shape == (3, dimensions)
    np.testing.assert_allclose(np.linalg.norm(result.vectors, axis=1), 1, rtol=1e-5)
