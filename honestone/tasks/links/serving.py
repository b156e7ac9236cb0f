"""Answer queries from a stored links result."""

from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.kernels.pairs import are_linked
from honestone.numerics.arrays import Floats, Ints
from honestone.search.exact import nearest
from honestone.tasks.explanations import strongest_evidence
from honestone.tasks.links.candidates import best_partners
from honestone.tasks.links.features import FEATURES, Scene
from honestone.tasks.links.model import PairModel
from honestone.tasks.links.sampling import can_link

SHOWN_NEIGHBOURS = 10


class Predictor:
    def __init__(self, graph: Graph, result: Result) -> None:
        self._graph, self._hubs = graph, result.index["hubs"]
        self._scene, self._model = Scene(graph, **result.index["scene"]), PairModel(**result.model)

    def score(self, pairs: Ints) -> Floats:
        """A node with itself, or with one of its own type, scores 0."""
        return self._model.probabilities(self._features(pairs)) * can_link(self._graph, pairs)

    def explain(self, pairs: Ints) -> list[dict[str, Any]]:
        graph, features = self._graph, self._features(pairs)
        linked = are_linked(graph.indptr, graph.indices, pairs).tolist()
        return [
            {
                "linked": linked[row],
                "evidence": strongest_evidence(FEATURES, features[row], effects),
                "shared": [graph.ids[node] for node in self._shared(*pairs[row])],
            }
            for row, effects in enumerate(self._model.effects(features))
        ]

    def suggest(self, node: int, count: int) -> tuple[Ints, Floats]:
        """The node's likeliest missing links, from more candidates than the table of predictions could afford."""
        graph, scene, sources = self._graph, self._scene, np.array([node], np.int32)
        among = graph.side_ranges[-1 if node in graph.side_ranges[0] else 0]
        alike, _ = nearest(scene.vectors, scene.norms, scene.vectors[node], count + 20, among, node)
        busiest, by_paths = self._hubs[:, : count + 20], 300 + 2 * count
        pairs, scores = best_partners(
            scene, self._model, sources, alike[None], busiest, by_paths, count, scene.scratch()
        )
        return pairs[:, 1], scores

    def _features(self, pairs: Ints) -> Floats:
        return self._scene.features(np.sort(pairs, axis=1))

    def _shared(self, one: int, other: int) -> Ints:
        """Those of lowest degree, which say the most."""
        fewer, more = sorted(map(self._graph.neighbours, (one, other)), key=len)
        shared: Ints = fewer[more.take(np.searchsorted(more, fewer), mode="clip") == fewer]
        return shared[np.argsort(-self._scene.inverse_degrees[shared], kind="stable")[:SHOWN_NEIGHBOURS]]
