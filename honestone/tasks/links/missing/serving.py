"""Answer queries from a stored links result."""

from typing import NamedTuple

import numpy as np

from honestone.data.graph import Graph
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Flags, Floats, Ints, highest
from honestone.search.exact import nearest, nearest_allowed
from honestone.search.filters import within
from honestone.tasks.explanations import Explanation, strongest_evidence
from honestone.tasks.links.missing.candidates import best_candidates, nearby_nodes
from honestone.tasks.links.missing.features import FEATURES, new_scratch, pair_features
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.pairs import can_link, partner_side, shared_neighbours, widened

# The candidates of one query, beyond those that grow with the number of links it asks for.
EXTRA_NEARBY, EXTRA_SIMILAR, EXTRA_HUBS = 300, 20, 20
MAX_SCORED_IN_FULL = 1000  # if no more nodes pass a filter, each is a candidate


class Source(NamedTuple):
    """A node to find candidates for, which the result may lack."""

    node: int
    vector: Floats
    side: int  # that of its partners
    links: Graph  # with its own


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
        source = Source(node, self._node_features.vectors[node], partner_side(graph, graph.ids[node]), graph)
        candidates = self.candidates(source, count, allowed, scratch)[None]
        pairs, scores = best_candidates(graph, self._node_features, self._model, sources, candidates, count, scratch)
        return pairs[:, 1], scores

    def candidates(self, source: Source, count: int, allowed: Flags | None, scratch: Ints) -> Ints:
        """With repeats, and -1 for none.

        The similar nodes and the hubs are chosen among those that pass, so there are enough however few are near.
        """
        graph = self._graph
        side, nearby_count = graph.side_ranges[source.side], 2 * count + EXTRA_NEARBY
        if allowed is None:
            hubs = self._hubs[source.side, : count + EXTRA_HUBS]
        else:
            allowed = within(allowed, side)
            allowed[source.node : source.node + 1] = allowed[source.links.neighbours(source.node)] = False
            passing = np.flatnonzero(allowed)
            if len(passing) <= max(MAX_SCORED_IN_FULL, count + EXTRA_HUBS):
                return passing
            hubs = passing[highest(graph.degrees[passing], count + EXTRA_HUBS)]
            nearby_count = widened(nearby_count, allowed, side)
        nearby = nearby_nodes(source.links, bool(graph.sides), source.node, nearby_count, scratch)
        candidates = np.concatenate([nearby, self._similar(source, count + EXTRA_SIMILAR, allowed), hubs])
        return candidates if allowed is None else np.where(allowed[candidates], candidates, -1)

    def _similar(self, source: Source, count: int, allowed: Flags | None) -> Ints:
        vectors, norms = self._node_features.vectors, self._node_features.norms
        if not self._model.searches_vectors:
            return np.empty(0, np.int64)
        if allowed is None:
            return nearest(vectors, norms, source.vector, count, self._graph.side_ranges[source.side], source.node)[0]
        return nearest_allowed(vectors, norms, source.vector, count, allowed, source.node)[0]

    def _features(self, pairs: Ints) -> Floats:
        # Sorted, so that even the rounding is the same in both orders.
        return pair_features(self._graph, self._node_features, np.sort(pairs, axis=1))
