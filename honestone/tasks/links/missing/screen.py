"""A cheap first stage for a large graph, which picks the candidates that are worth scoring in full.

A pair's features cost a walk from its target. The screen is a few small trees that guess the pair model's log
probability from the clues that finding the candidate has already given.
"""

import numpy as np

from honestone.kernels.reach import CLUES
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.boosting import BoostedTrees
from honestone.tasks.links.missing.candidates import Candidates, find_hubs, gather_candidates
from honestone.tasks.links.missing.features import new_scratch
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.missing.view import View

MIN_SCREENED_NODES = 20_000  # a smaller graph can afford to score every candidate
TOTAL_SCREENED = 6_000_000  # candidates, shared among the graph's nodes within the next two limits for each
MIN_SCREENED, MAX_SCREENED = 36, 100
MIN_TRAINING_PAIRS, TRAINING_PAIRS = 500, 50_000
ROUNDS, LEAVES, LEARNING_RATE = 10, 16, 0.6
MIN_PROBABILITY = 1e-12


def screened_counts(node_count: int) -> tuple[int, int]:
    """How many nearby nodes and how many hubs each node has as candidates, before the screen."""
    count = int(np.clip(TOTAL_SCREENED // node_count, MIN_SCREENED, MAX_SCREENED))
    return count - count // 10, count // 10


def fit_screen(view: View, model: PairModel, seed: int, rng: np.random.Generator) -> str | None:
    """Trees in LightGBM's text format. They learn from the model's scores, and so see no edge that it has not."""
    graph = view.graph
    if graph.node_count < MIN_SCREENED_NODES:
        return None
    linked = np.flatnonzero(graph.degrees)
    nearby_count, hub_count = screened_counts(graph.node_count)
    source_count = min(TRAINING_PAIRS // (nearby_count + hub_count), len(linked))
    sources = np.sort(rng.choice(linked, source_count, replace=False)).astype(np.int32)
    nodes, clues = gather_candidates(graph, sources, nearby_count, find_hubs(graph, hub_count), new_scratch(graph))
    rows, columns = np.nonzero(nodes >= 0)
    if len(rows) < MIN_TRAINING_PAIRS:
        return None
    probabilities = model.probabilities(view.pair_features(np.column_stack([sources[rows], nodes[rows, columns]])))
    targets = np.log(np.maximum(probabilities, MIN_PROBABILITY))
    return BoostedTrees.fit_values(
        clues[:, rows, columns].T, targets, ROUNDS, seed, num_leaves=LEAVES, learning_rate=LEARNING_RATE
    ).text


def shortlist(screen: str, candidates: Candidates, count: int) -> Ints:
    """The `count` likeliest of each row of candidates, padded with -1."""
    nodes, clues = candidates
    guesses: Floats = BoostedTrees(screen).log_odds(clues.reshape(len(CLUES), -1).T).reshape(nodes.shape)
    surprises = np.where(nodes >= 0, np.abs(np.minimum(guesses, 0)), np.inf).astype(np.float32)
    # A float's bits sort as it does unless it is negative. With the column below them, NumPy's quickest sort is stable.
    keys = np.sort(surprises.view(np.int32).astype(np.int64) << 32 | np.arange(nodes.shape[1]), axis=1)
    return np.take_along_axis(nodes, keys[:, :count] & 0xFFFFFFFF, axis=1)
