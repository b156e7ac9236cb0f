"""Answer queries from a stored links result."""

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Flags, Floats, Ints, highest
from honestone.search.exact import nearest, nearest_allowed
from honestone.search.filters import within
from honestone.tasks.explanations import Explanation, strongest_evidence
from honestone.tasks.links.missing.candidates import best_candidates, gather_candidates
from honestone.tasks.links.missing.features import FEATURES, new_scratch, pair_features
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.pairs import can_link, partner_side, shared_neighbours, widened

# The candidates of one query, beyond those that grow with the number of links it asks for.
EXTRA_NEARBY, EXTRA_SIMILAR, EXTRA_HUBS = 300, 20, 20
MAX_SCORED_IN_FULL = 1000  # if no more nodes pass a filter, each is a candidate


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

    def suggest(self, node: int, count: int, allowed: Flags | None = None) -> tuple[Ints, Floats]:
        """The node's likeliest missing links, from more candidates than the table of predictions could afford."""
        graph, sources, scratch = self._graph, np.array([node], np.int32), new_scratch(self._graph)
        if allowed is None:
            candidates = self._candidates(node, count, scratch)
        else:
            candidates = self._allowed_candidates(node, count, allowed, scratch)
        pairs, scores = best_candidates(graph, self._node_features, self._model, sources, candidates, count, scratch)
        return pairs[:, 1], scores

    def _candidates(self, node: int, count: int, scratch: Floats) -> Ints:
        graph, vectors, norms = self._graph, self._node_features.vectors, self._node_features.norms
        similar, _ = nearest(vectors, norms, vectors[node], count + EXTRA_SIMILAR, partner_side(graph, node), node)
        sources, hubs = np.array([node], np.int32), self._hubs[:, : count + EXTRA_HUBS]
        return gather_candidates(graph, sources, 2 * count + EXTRA_NEARBY, similar[None], hubs, scratch)

    def _allowed_candidates(self, node: int, count: int, allowed: Flags, scratch: Floats) -> Ints:
        """The similar nodes and the hubs are chosen among those that pass, so there are enough however few are near."""
        graph, vectors, norms = self._graph, self._node_features.vectors, self._node_features.norms
        side = partner_side(graph, node)
        allowed = within(allowed, side)
        allowed[node] = allowed[graph.neighbours(node)] = False
        passing = np.flatnonzero(allowed)
        if len(passing) <= max(MAX_SCORED_IN_FULL, count + EXTRA_HUBS):
            return passing[None]

        similar, _ = nearest_allowed(vectors, norms, vectors[node], count + EXTRA_SIMILAR, allowed, node)
        hubs = passing[highest(graph.degrees[passing], count + EXTRA_HUBS)]
        nearby_count = widened(2 * count + EXTRA_NEARBY, allowed, side)
        sources, hubs_of_each_side = np.array([node], np.int32), np.stack([hubs, hubs])
        candidates = gather_candidates(graph, sources, nearby_count, similar[None], hubs_of_each_side, scratch)
        return np.where(allowed[candidates], candidates, -1)

    def _features(self, pairs: Ints) -> Floats:
        # Sorted, so that even the rounding is the same in both orders.
        return pair_features(self._graph, self._node_features, np.sort(pairs, axis=1))
