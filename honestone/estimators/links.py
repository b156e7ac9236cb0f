"""The links that a graph is likely to be missing."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from honestone.estimators.embedders import OnEmbedding, check_k
from honestone.numerics.arrays import Floats
from honestone.tasks import KINDS
from honestone.tasks.links.missing.serving import Predictor


@dataclass(kw_only=True, eq=False, repr=False)
class LinkPredictor(OnEmbedding):
    """Predict missing links, with a LightGBM model of pairs of nodes.

    Parameters
    ----------
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, whose vectors are among the model's features. By default, `HONERole()`.
    seed : int
        The same graph, parameters and seed give the same result. If it is not given, the embedding's is used.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    summary_ : dict
        The quality on held-out edges, beside simple `baselines`.

    Examples
    --------
    >>> import networkx as nx
    >>> graph = nx.connected_caveman_graph(12, 7)
    >>> graph.remove_edge(10, 11)
    >>> LinkPredictor().fit(graph).links(10, k=1)["node"].tolist()
    [11]
    """

    _kind = KINDS["links"]

    def links(self, node: Hashable, k: int = 10) -> pd.DataFrame:
        """The `k` likeliest links that the node does not have, with their probabilities."""
        ids = self._fitted.input.node_ids
        nodes, scores = self._predictor.suggest(int(ids.locate([node])[0]), check_k(k))
        return pd.DataFrame({"node": ids.at(nodes), "score": scores})

    def score_pairs(self, pairs: Any) -> Floats:
        """The probability that each pair is a missing link, given `summary_["base_rate"]`."""
        return self._predictor.score(self._fitted.input.node_ids.locate_pairs(pairs))

    def explain_pairs(self, pairs: Any) -> list[dict[str, Any]]:
        """For each pair, the features that weigh most and the rarest shared neighbours."""
        ids = self._fitted.input.node_ids
        return [
            explanation.model_dump() | {"shared": ids.at(ids.locate(explanation.shared)).tolist()}
            for explanation in self._predictor.explain(ids.locate_pairs(pairs))
        ]

    @property
    def _predictor(self) -> Predictor:
        return Predictor(self._fitted.input.graph, self._fitted.result)
