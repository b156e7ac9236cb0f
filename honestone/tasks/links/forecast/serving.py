"""Answer queries from a stored forecast."""

from dataclasses import replace

import numpy as np

from honestone.data.graph import Graph
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.explanations import Explanation, strongest_evidence
from honestone.tasks.links.forecast.candidates import QUERY_CANDIDATES, candidate_pairs
from honestone.tasks.links.forecast.features import layout_of, pair_features
from honestone.tasks.links.forecast.result import ForecastResult
from honestone.tasks.links.pairs import can_link, has_edge, on_first_side, partner_side, shared_neighbours, widened

CANDIDATES_PER_FILTERED_LINK = 5  # popular nodes get at least a fifth of the candidates' places


class Forecaster:
    def __init__(self, graph: Graph, result: ForecastResult) -> None:
        self._graph, self._model = graph, result.model
        self._snapshot, self._odds = result.index.snapshot, result.index.odds

    def score(self, pairs: Ints) -> Floats:
        """The probability that each pair links within the horizon. A node scores 0 with itself or its own side."""
        oriented = self._oriented(pairs)
        order = np.argsort(oriented[:, 0], kind="stable")  # a source's paths are then found once
        scores = np.empty(len(pairs))
        scores[order] = self._probabilities(oriented[order])
        return scores * can_link(self._graph, pairs)

    def explain(self, pairs: Ints) -> list[Explanation]:
        graph, setup = self._graph, self._model.setup
        # As given, where it can be, so that the evidence's source and target are the caller's.
        features = pair_features(self._snapshot, pairs if setup.symmetric else self._oriented(pairs))
        contributions, linked = self._model.contributions(features), has_edge(graph, pairs, setup.directed).tolist()
        return [
            Explanation(
                linked=linked[row],
                evidence=strongest_evidence(layout_of(setup).names, features[:, row], contributions[:, row]),
                shared=[graph.ids[node] for node in shared_neighbours(graph, *pair)],
            )
            for row, pair in enumerate(pairs)
        ]

    def suggest(self, node: int, count: int, allowed: Flags | None = None) -> tuple[Ints, Floats]:
        """The node's likeliest next links. For an item, those are users."""
        graph = self._graph
        target_side = partner_side(graph, graph.ids[node])
        popular, candidate_count = self.pool(len(graph.neighbours(node)), count, target_side, allowed)
        pairs = candidate_pairs(
            replace(self._snapshot, popular=[popular]), np.array([node]), candidate_count, target_side
        )
        pairs = pairs if allowed is None else pairs[allowed[pairs[:, 1]]]
        scores = self._probabilities(pairs[:, ::-1] if target_side == 0 else pairs)
        best = np.argsort(-scores, kind="stable")[:count]
        return pairs[best, 1], scores[best]

    def pool(self, degree: int, count: int, target_side: int, allowed: Flags | None) -> tuple[Ints, int]:
        """The popular candidates of a node, and how many candidates to draw in all.

        They are chosen among the nodes that pass, so there are enough however few are near.
        """
        snapshot, side, count = self._snapshot, self._graph.side_ranges[target_side], min(count, self._graph.node_count)
        popular = snapshot.popular[target_side]
        if allowed is None:
            return popular, max(QUERY_CANDIDATES, 2 * count)
        candidate_count = max(QUERY_CANDIDATES, CANDIDATES_PER_FILTERED_LINK * count)
        popular = popular[allowed[popular]]
        if len(popular) <= candidate_count + degree:  # its partners may be passed over
            popular = snapshot.most_popular(side.start + np.flatnonzero(allowed[side.start : side.stop]))
        return popular, widened(candidate_count, allowed, side)

    def _probabilities(self, pairs: Ints) -> Floats:
        return self._model.calibrated(self._model.scores(pair_features(self._snapshot, pairs), pairs, self._odds))

    def _oriented(self, pairs: Ints) -> Ints:
        if self._model.setup.two_sided:
            return np.where(on_first_side(self._graph, pairs[:, :1]), pairs, pairs[:, ::-1])
        # Sorted, so that even the rounding is the same in both orders.
        return pairs if self._model.setup.directed else np.sort(pairs, axis=1)
