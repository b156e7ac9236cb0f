"""The likeliest missing links of a node with new edges.

The path kernels read any row within two steps of a candidate, so they get a copy of the links with the new ones put in.
"""

import numpy as np

from honestone.data.arrival import Arrival
from honestone.embeddings.hone.arrival import Placed
from honestone.kernels import paths
from honestone.motifs.catalogue import NODE_ORBITS
from honestone.numerics.arrays import Flags, highest
from honestone.tasks.explanations import strongest_evidence
from honestone.tasks.links.missing.features import FEATURES, PROFILE_ORBITS, NodeFeatures, joined_features, new_scratch
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.missing.serving import Predictor, Source
from honestone.tasks.links.pairs import Suggestions, partner_side


def suggest(
    arrival: Arrival, placed: Placed, result: LinksResult, count: int, allowed: Flags | None, explain: bool
) -> Suggestions:
    graph, stored, links = arrival.graph, result.index.node_features, arrival.spliced()
    source, scratch = (
        Source(arrival.node, placed.vector, partner_side(arrival.graph, arrival.id), links),
        new_scratch(links),
    )
    targets = np.setdiff1d(Predictor(graph, result).candidates(source, count, allowed, scratch), arrival.neighbours)
    side = graph.side_ranges[source.side]
    targets = targets[(targets >= side.start) & (targets < side.stop) & (targets != arrival.node)]

    pairs = np.column_stack([np.full(len(targets), arrival.node), targets]).astype(np.int32)
    path_features = paths.count_paths(links.indptr, links.indices, pairs, scratch)

    # The other features are read from a table of only these nodes, in which the source is first.
    profile = placed.orbits[[NODE_ORBITS.index(orbit) for orbit in PROFILE_ORBITS]]
    profiles = np.vstack([profile, stored.profiles[targets]], dtype=np.float32)
    few = NodeFeatures(profiles, np.vstack([placed.vector, stored.vectors[targets]]), np.empty(0))
    if graph.sides:
        target_is_first = np.full(len(targets), source.side == 0)
    else:
        sorts_before = targets < graph.ids.insertion_point(arrival.id)
        target_is_first = np.where(few.degrees[1:] == arrival.degree, sorts_before, few.degrees[1:] < arrival.degree)
    rows = np.column_stack([np.zeros(len(targets)), np.arange(1, 1 + len(targets))]).astype(np.int32)
    features = joined_features(path_features, few, rows, target_is_first)

    scores = result.model.probabilities(features)
    best = highest(scores, count)
    if not explain:
        return Suggestions(targets[best], scores[best])
    effects = result.model.contributions(features[best])
    evidence = [strongest_evidence(FEATURES, *pair) for pair in zip(features[best], effects, strict=True)]
    return Suggestions(targets[best], scores[best], evidence)
