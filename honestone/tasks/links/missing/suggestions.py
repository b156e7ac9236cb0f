"""The likeliest missing links of many nodes at once, in batches."""

from functools import partial

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import PerThread, stream_parts
from honestone.runtime.progress import Progress, silent
from honestone.search.all_nodes import roughly_alike
from honestone.tasks.links.missing.candidates import best_candidates, find_hubs, gather_candidates
from honestone.tasks.links.missing.features import NodeFeatures, new_scratch
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.missing.screen import MIN_SCREENED_NODES, screened_counts, shortlist
from honestone.tasks.links.pairs import on_first_side

LINKS_PER_NODE = 10
TOTAL_CANDIDATES = 2_000_000  # shared among the graph's nodes, within the next two limits for each
MIN_CANDIDATES, MAX_CANDIDATES = 20, 100
BATCH_NODES = 2048


def suggest_links(
    graph: Graph, node_features: NodeFeatures, model: PairModel, sources: Ints, progress: Progress = silent
) -> tuple[Ints, Floats]:
    """Each source's best pairs, and their probabilities."""
    # Eight tenths of a node's candidates are nearby, a tenth may have a similar vector, and a tenth are hubs.
    candidate_count = int(np.clip(TOTAL_CANDIDATES // graph.node_count, MIN_CANDIDATES, MAX_CANDIDATES))
    similar: Ints = np.empty((graph.node_count, 0), np.int32)
    if model.searches_vectors:
        sides = on_first_side(graph, np.arange(graph.node_count)) if graph.sides else None
        similar = roughly_alike(node_features.vectors, candidate_count // 10, sides)
    nearby_count, hub_count = 8 * candidate_count // 10, candidate_count // 10
    screen = model.screen if graph.node_count >= MIN_SCREENED_NODES else None
    if screen:  # which affords more candidates, of which a quarter are scored
        nearby_count, hub_count = screened_counts(graph.node_count)
    hubs = find_hubs(graph, hub_count)
    per_thread = PerThread(partial(new_scratch, graph))

    def suggest_for(batch: slice) -> tuple[Ints, Floats]:
        nodes, scratch = sources[batch], per_thread.get()
        found = gather_candidates(graph, nodes, nearby_count, hubs, scratch)
        kept = shortlist(screen, found, max((nearby_count + hub_count) // 4, LINKS_PER_NODE)) if screen else found.nodes
        candidates = np.hstack([kept, similar[nodes]])  # the screen's clues say nothing of vectors
        return best_candidates(graph, node_features, model, nodes, candidates, LINKS_PER_NODE, scratch)

    pairs: list[Ints] = []
    scores: list[Floats] = []
    for batch_pairs, batch_scores in stream_parts(suggest_for, len(sources), BATCH_NODES):
        progress("predicting", len(pairs) * BATCH_NODES / max(len(sources), 1))
        pairs.append(batch_pairs)
        scores.append(batch_scores)
    return np.concatenate(pairs), np.concatenate(scores)
