"""Train the pair model to tell hidden edges from non-edges.

Each fold hides its edges, and computes every feature and the embedding from what is left. No feature has therefore
seen the edge that it describes.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from honestone.embeddings.options import MethodOptions
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.boosting import BoostedTrees
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool
from honestone.tasks.links.missing.features import WITHOUT_EMBEDDING
from honestone.tasks.links.missing.model import MISSING_SHARE, PairModel
from honestone.tasks.links.missing.node_features import used_feature_names
from honestone.tasks.links.missing.sampling import (
    EVALUATION_SHARE,
    VALIDATION_HASH_LIMIT,
    NonEdgeSampler,
    pair_hash,
    without_edges,
)
from honestone.tasks.links.missing.screen import fit_screen
from honestone.tasks.links.missing.split import MAX_FOLDS, MAX_HIDDEN_EDGES, EdgeSplit, fold_size_for
from honestone.tasks.links.missing.view import View
from honestone.tasks.links.pairs import count_possible_pairs

UNIFORM_NON_EDGES = 3  # for each hidden edge
# Scoring every node's candidates is the largest cost on a large graph, and is proportional to the number of trees.
LARGE_GRAPH_NODES = 100_000
BOOSTING_ROUNDS, LARGE_GRAPH_BOOSTING_ROUNDS = 300, 60
# With this many examples, fewer and larger steps fit as well.
MANY_EXAMPLES, MANY_EXAMPLES_BOOSTING_ROUNDS = 200_000, 120
# In a graph of more nodes, those in the same role are strangers, so searching the vectors finds no links.
MAX_SEARCHED_ROLES = 20_000


@dataclass(frozen=True)
class _Tries:
    """How many times each fold tries to draw a non-edge in each way."""

    uniform: int
    two_step: int
    three_step: int


class Trained(NamedTuple):
    model: PairModel
    model_without_embedding: PairModel  # a baseline that is trained on the same pairs
    last_fold: View


def train(split: EdgeSplit, embedding_options: MethodOptions, rng: np.random.Generator, progress: Progress) -> Trained:
    graph, sampler = split.whole, NonEdgeSampler(split.whole, rng)
    fold_size = len(split.folds[0])
    uniform_tries = sampler.tries_for(UNIFORM_NON_EDGES * fold_size)
    if graph.sides:  # a walk of two steps ends on the side where it began
        tries = _Tries(uniform_tries, two_step=0, three_step=2 * fold_size)
    else:
        tries = _Tries(uniform_tries, two_step=fold_size, three_step=fold_size)

    examples = []
    for position, hidden in enumerate(split.folds):
        progress("training", position / len(split.folds))
        view = View.of(without_edges(split.visible, hidden), embedding_options)
        examples.append(_fold_examples(view, hidden, sampler, tries, split.hash_seed))
    features, is_edge, is_validation = (np.concatenate(parts) for parts in zip(*examples, strict=True))
    del examples

    rounds = _boosting_rounds(graph.node_count, len(features))

    def fit_trees(inputs: Floats) -> str:
        return BoostedTrees.fit(inputs, is_edge, is_validation, rounds, embedding_options.seed).text

    with blas_pool() as pool:
        trees, trees_without_embedding = pool.map(fit_trees, [features, features[:, WITHOUT_EMBEDDING]])

    # Every fold makes the same tries, and drops the non-edges that are kept for the evaluation.
    effective_folds = len(split.folds) * (1 - EVALUATION_SHARE)
    feature_names = used_feature_names(graph, embedding_options)
    holds_only_roles = embedding_options.method == "hone-role" and not feature_names
    model = PairModel(
        trees,
        uniform_rate=effective_folds * tries.uniform / count_possible_pairs(graph),
        two_step_rate=effective_folds * tries.two_step / graph.node_count,
        three_step_rate=effective_folds * tries.three_step / graph.node_count,
        trained_share=int(is_edge.sum()) / (MISSING_SHARE * graph.edge_count),
        searches_vectors=graph.node_count < MAX_SEARCHED_ROLES or not holds_only_roles,
        sides=graph.sides,
        feature_names=feature_names,
    )
    model_without_embedding = replace(model, trees=trees_without_embedding, uses_embedding=False)
    screen = fit_screen(view, model, embedding_options.seed, rng)
    return Trained(replace(model, screen=screen), model_without_embedding, view)


def example_count(edges: int) -> int:
    """The most pairs that all the folds have together."""
    hidden = min(MAX_FOLDS * fold_size_for(edges), MAX_HIDDEN_EDGES)
    by_walks = 2
    return hidden * (1 + UNIFORM_NON_EDGES + by_walks)


def _boosting_rounds(node_count: int, examples: int) -> int:
    if node_count >= LARGE_GRAPH_NODES:
        return LARGE_GRAPH_BOOSTING_ROUNDS
    return BOOSTING_ROUNDS if examples < MANY_EXAMPLES else MANY_EXAMPLES_BOOSTING_ROUNDS


def _fold_examples(
    view: View, hidden: Ints, sampler: NonEdgeSampler, tries: _Tries, hash_seed: int
) -> tuple[Floats, Flags, Flags]:
    """For each of one fold's pairs: its features, whether it is an edge, and whether it is for validation."""
    two_step = sampler.by_walks(view.graph, 2, tries.two_step)
    three_step = sampler.by_walks(view.graph, 3, tries.three_step)
    non_edges = np.vstack([sampler.uniform(tries.uniform), two_step, three_step])
    non_edges = non_edges[pair_hash(non_edges, hash_seed) >= EVALUATION_SHARE]

    pairs = np.vstack([hidden, non_edges])
    is_edge = np.arange(len(pairs)) < len(hidden)
    # The edges' hashes are squeezed into the range that the non-edges' have, so that both give validation one share.
    hashes = pair_hash(pairs, hash_seed)
    hashes[is_edge] = hashes[is_edge] * (1 - EVALUATION_SHARE) + EVALUATION_SHARE
    return view.pair_features(pairs), is_edge, hashes < VALIDATION_HASH_LIMIT
