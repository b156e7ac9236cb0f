from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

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


def setting(widths, fused_only, graph):
    rng, step = np.random.default_rng(0), averaging(from_networkx(graph))
    inputs = [lanes.panel_of(rng.standard_normal((len(graph), width))) for width in widths]
    views = [(own, step.multiply(own, lanes.panel(*own.shape))) for own in inputs]
    return network.initial_weights(widths, 7, rng, fused_only), views, step, rng


@SHAPES
def test_the_gradient_equals_finite_differences(widths, fused_only):
    weights, views, step, rng = setting(widths, fused_only, nx.barabasi_albert_graph(900, 3, seed=0))
    weights = {name: values.astype(float) for name, values in weights.items()}
    batch, pool = next(training.batches(step, rng)), ThreadPoolExecutor(2)
    _, gradient = network.loss_and_gradient(weights, views, batch, pool)
    for name, values in weights.items():
        nudge = 1e-7 * rng.standard_normal(values.shape)
        up, down = (
            network.loss_and_gradient(weights | {name: values + n}, views, batch, pool)[0] for n in (nudge, -nudge)
        )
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
    assert 0 not in touched[columns[3:]]
    np.testing.assert_allclose(values, [1, 1, 1] + [0.05] * 20, rtol=1e-6)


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


def test_training_grows_with_the_graph():
    assert [training.default_steps(nodes, featured=True) for nodes in (3000, 192_000)] == [1000, 2000]


@pytest.mark.parametrize("dimensions", [1, 2, 3, 600])
@pytest.mark.parametrize("featured", [False, True])
def test_one_edge_and_a_lone_node_get_unit_vectors(dimensions, featured):
    graph = replace(numbered([(0, 1)], 3), features=Features(["x"], np.zeros((3, 1), np.float32)))
    result = model.fit(graph, GraphstoneOptions(dimensions=dimensions, use_features=featured, training_steps=5))
    assert result.vectors.shape == (3, dimensions)
    np.testing.assert_allclose(np.linalg.norm(result.vectors, axis=1), 1, rtol=1e-5)
