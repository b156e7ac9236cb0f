"""Answer queries from a stored links result."""

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Floats, Ints
from honestone.search.exact import nearest
from honestone.tasks.explanations import Explanation, strongest_evidence
from honestone.tasks.links.missing.candidates import best_candidates, gather_candidates
from honestone.tasks.links.missing.features import FEATURES, new_scratch, pair_features
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.pairs import can_link, shared_neighbours

# The candidates of one query, beyond those that grow with the number of links it asks for.
EXTRA_NEARBY, EXTRA_SIMILAR, EXTRA_HUBS = 300, 20, 20


class Predictor:
    def __init__(self, graph: Graph, result: LinksResult) -> None:
        self._graph = graph
        self._model = result.model
        self._node_features = result.index.node_features
        self._hubs = result.index.hubs

    def score(self, pairs: Ints) -> Floats:
        """The probability that each pair is a missing link. A node scores 0 with itself, and with its own side."""
        return self._model.probabilities(self._features(pairs)) * can_link(self._graph, pairs)

    def explain(self, pairs: Ints) -> list[Explanation]:
        graph, features = self._graph, self._features(pairs)
        linked = are_linked(graph.indptr, graph.indices, pairs).tolist()
        return [
            Explanation(
                linked=linked[row],
                evidence=strongest_evidence(FEATURES, features[row], contributions),
                shared=[graph.ids[node] for node in shared_neighbours(graph, *pairs[row])],
            )
            for row, contributions in enumerate(self._model.contributions(features))
        ]

    def suggest(self, node: int, count: int) -> tuple[Ints, Floats]:
        """The node's likeliest missing links, from more candidates than the table of predictions could afford."""
        graph, node_features = self._graph, self._node_features
        sides = graph.side_ranges
        partner_side = sides[-1] if node in sides[0] else sides[0]
        vectors = node_features.vectors
        similar, _ = nearest(vectors, node_features.norms, vectors[node], count + EXTRA_SIMILAR, partner_side, node)
        hubs = self._hubs[:, : count + EXTRA_HUBS]

        sources, scratch = np.array([node], np.int32), new_scratch(graph)
        candidates = gather_candidates(graph, sources, 2 * count + EXTRA_NEARBY, similar[None], hubs, scratch)
        pairs, scores = best_candidates(graph, node_features, self._model, sources, candidates, count, scratch)
        return pairs[:, 1], scores

    def _features(self, pairs: Ints) -> Floats:
        # Sorted, so that even the rounding is the same in both orders.
        return pair_features(self._graph, self._node_features, np.sort(pairs, axis=1))
