from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from honestone import read_graph
from honestone.tasks.classify.examples import Classes, Examples
from honestone.tasks.classify.hiding import GROUPS
from honestone.tasks.classify.neighbour_labels import PRIOR_WEIGHTS, NeighbourLabels
from honestone.tasks.classify.splits import deal, stratified_order
from honestone.tasks.node_inputs.columns import Block, Column

NODES = np.arange(400)
GRAPH = read_graph(nx.barabasi_albert_graph(len(NODES), 3, seed=0)).graph
LABELS = NeighbourLabels(GRAPH, Block([Column("structure", "own", "degree")], GRAPH.degrees[:, None] * 1.0), seed=0)


def random_examples(classes):
    flags = np.eye(classes, dtype=bool)[np.random.default_rng(0).integers(classes, size=300)]
    return Examples(Classes(list("abcdefg"[:classes]), True), NODES[:300], flags)


@pytest.mark.parametrize("classes", [2, 7])
def test_shares_equal_those_of_dense_walks_that_skip_the_nodes_group(classes):
    examples = random_examples(classes)
    recipe, block = LABELS.fit(examples, np.zeros(len(examples), bool), NODES)
    group_of = deal(stratified_order(examples, np.random.default_rng(0)), GROUPS)
    step = np.zeros((len(NODES), len(NODES)))
    step[GRAPH.rows, GRAPH.indices] = 1 / GRAPH.degrees[GRAPH.rows]
    walks = {
        "mean": GRAPH.degrees[:, None] * step,
        "two_steps": GRAPH.degrees[:, None] * step @ step,
        "far": sum(np.linalg.matrix_power(step, length) for length in (3, 4, 5)),
    }
    for view, walk in walks.items():
        found, prior = block.values[:, [column.view == view for column in block.columns]], PRIOR_WEIGHTS[view]
        for node in NODES[::7]:
            weights = walk[node, :300] * (group_of != (group_of[node] if node < 300 else -1))
            expected = (weights @ examples.targets + prior * recipe.priors) / (weights.sum() + prior)
            np.testing.assert_allclose(found[node], expected, atol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_hidden_labels_change_no_column(classes):
    examples, is_hidden = random_examples(classes), NODES[:300] % 4 == 0
    changed = replace(examples, flags=np.where(is_hidden[:, None], np.roll(examples.flags, 1, 1), examples.flags))
    (recipe, before), (_, after) = (LABELS.fit(given, is_hidden, NODES) for given in (examples, changed))
    assert (recipe.messages is not None) == (classes == 2)
    np.testing.assert_array_equal(before.values, after.values)
