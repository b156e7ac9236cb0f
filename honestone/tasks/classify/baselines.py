"""Simple ways to classify, judged on the same folds as the model."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats
from honestone.numerics.sparse import mean_over_neighbours, smooth
from honestone.runtime.threads import blas_pool
from honestone.tasks.classify.ensemble import Plan
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.linear import Squash
from honestone.tasks.classify.splits import Judged, Splits
from honestone.tasks.classify.trees import TreeSize
from honestone.tasks.classify.trials import Trial
from honestone.tasks.node_inputs.columns import Block, Column
from honestone.tasks.node_inputs.features import FeatureRecipe

LINEAR = Plan(linear=True, trees=None)


def baseline_probabilities(
    graph: Graph, features: FeatureRecipe | None, examples: Examples, splits: Splits, seed: int
) -> Iterator[tuple[str, Judged]]:
    shares = examples.flags.mean(axis=0)
    yield "commonest_class", splits.judged([np.tile(shares, (hidden.sum(), 1)) for hidden in splits.hidden])
    for name, plan, inputs in _trained_baselines(graph, features, examples):
        yield name, _cross_validated(plan, inputs, examples, splits, seed)
    among_examples = _links_among(graph, examples)
    yield "neighbours_vote", splits.judged([_vote(among_examples, examples, hidden) for hidden in splits.hidden])


def _trained_baselines(
    graph: Graph, features: FeatureRecipe | None, examples: Examples
) -> Iterator[tuple[str, Plan, Block]]:
    yield "degree", LINEAR, Block([Column("structure", "own", "degree")], graph.degrees[examples.nodes, None] * 1.0)
    if features is None or graph.features is None:
        return
    own = features.own(graph.features)
    yield "features", LINEAR, own.take(examples.nodes)
    has_components = own.columns[0].axis is not None
    finite = own.values if has_components else Squash.fit(own).apply(own.values)
    smoothed = smooth(finite, mean_over_neighbours(graph.indptr, graph.indices))
    yield "smoothed_features", LINEAR, Block(own.columns, smoothed[examples.nodes])
    if size := TreeSize.suiting(*examples.targets.shape):
        yield "trees_on_features", Plan(linear=False, trees=size), own.take(examples.nodes)


def _cross_validated(plan: Plan, inputs: Block, examples: Examples, splits: Splits, seed: int) -> Judged:
    def probabilities(is_hidden: Flags) -> Floats:
        _, scores = Trial(examples, is_hidden, [inputs]).run(plan, seed)
        return examples.classes.probabilities(scores[:, 0])

    with blas_pool() as pool:
        return splits.judged(list(pool.map(probabilities, splits.hidden)))


def _links_among(graph: Graph, examples: Examples) -> sp.csr_array:
    links = sp.csr_array(
        (np.ones(len(graph.indices), np.float32), graph.indices, graph.indptr), (graph.node_count,) * 2
    )
    return links[examples.nodes][:, examples.nodes]


def _vote(links: sp.csr_array, examples: Examples, is_hidden: Flags) -> Floats:
    """Each class's share of the labelled neighbours, with one more vote that is split as the labels are."""
    to_known, flags = links[is_hidden][:, ~is_hidden], examples.flags[~is_hidden]
    return (to_known @ flags + examples.flags.mean(axis=0)) / (to_known.sum(axis=1)[:, None] + 1)  # type: ignore[no-any-return]
