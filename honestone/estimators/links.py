"""The links that a graph is likely to be missing."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.estimators.embedders import HONERole, OnEmbedding, positive
from honestone.numerics.arrays import Floats
from honestone.runtime.progress import Progress
from honestone.tasks.links.serving import Predictor
from honestone.tasks.links.train import predict_links


@dataclass(kw_only=True, eq=False, repr=False)
class LinkPredictor(OnEmbedding):
    """A model of pairs, with an embedding, by default `HONERole()`, among its features.

    `summary_` has its quality on held-out edges beside baselines, and `table()` the best links of every node.
    """

    def _compute(self, graph: Graph, progress: Progress, fitted: Result | None) -> Result:
        return predict_links(graph, self._method(HONERole), progress)

    def links(self, node: Hashable, k: int = 10) -> pd.DataFrame:
        """The `k` likeliest links that the node does not have, with their probabilities."""
        ids = self._given.node_ids
        nodes, scores = self._predictor.suggest(int(ids.locate([node])[0]), positive(k))
        return pd.DataFrame({"node": ids.at(nodes), "score": scores})

    def score_pairs(self, pairs: Any) -> Floats:
        """The probability that each pair is a missing link, given `summary_["base_rate"]`."""
        return self._predictor.score(self._given.node_ids.locate_pairs(pairs))

    def explain_pairs(self, pairs: Any) -> list[dict[str, Any]]:
        """For each pair, the features that weigh most and the rarest shared neighbours."""
        ids = self._given.node_ids
        explanations = self._predictor.explain(ids.locate_pairs(pairs))
        return [own | {"shared": ids.at(ids.locate(own["shared"])).tolist()} for own in explanations]

    @property
    def _predictor(self) -> Predictor:
        return Predictor(self._given.graph, self._result)
