"""The links that a graph is likely to gain, or to be missing."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from honestone.estimators.embedders import OnEmbedding, check_k
from honestone.estimators.inputs import Where, read_graph
from honestone.numerics.arrays import Floats
from honestone.tasks import KINDS
from honestone.tasks.links.options import LinksOptions
from honestone.tasks.links.serving import LinkServer, predictor_for


@dataclass(kw_only=True, eq=False, repr=False)
class LinkPredictor(OnEmbedding):
    """Predict links with a LightGBM model of pairs: the next ones of a timed graph, or the missing ones of another.

    Parameters
    ----------
    horizon_days : float, optional
        On a timed graph, how far ahead to predict. By default, the time that the last 5% of the events took.
    repeats : bool
        On a timed graph, also rank the pairs that have met before.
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
        The quality on the last window of time, or on held-out edges, beside simple `baselines`.

    Examples
    --------
    >>> import networkx as nx
    >>> graph = nx.connected_caveman_graph(12, 7)
    >>> graph.remove_edge(10, 11)
    >>> LinkPredictor().fit(graph).links(10, k=1)["node"].tolist()
    [11]
    """

    horizon_days: float | None = LinksOptions().horizon_days
    repeats: bool = LinksOptions().repeats

    _kind = KINDS["links"]

    def apply(self, graph: Any, **read_options: Any) -> Self:
        """A copy that holds a newer graph's links, predicted with no training."""
        return self._applied(read_graph(graph, **read_options))

    def links(
        self, node: Hashable, k: int = 10, *, where: Where = (), exclude: Iterable[Hashable] = ()
    ) -> pd.DataFrame:
        """The `k` likeliest links of the node, with their probabilities.

        `where` keeps the nodes whose attributes meet conditions such as `"stock>0"`, and `exclude` leaves out ids.
        """
        ids, allowed = self._fitted.input.node_ids, self._fitted.input.allowed_by(where, exclude)
        nodes, scores = self._predictor.suggest(int(ids.locate([node])[0]), check_k(k), allowed)
        return pd.DataFrame({"node": ids.at(nodes), "score": scores})

    def score_pairs(self, pairs: Any, *, skip_unknown: bool = False) -> Floats:
        """The probability that each pair links within the horizon, or on an untimed graph that it is a missing link.

        With `skip_unknown`, a pair with an unknown id gives NaN.
        """
        return self._fitted.input.node_ids.score_pairs(self._predictor.score, pairs, skip_unknown)

    def explain_pairs(self, pairs: Any) -> list[dict[str, Any]]:
        """For each pair, the features that weigh most and the rarest shared neighbours."""
        ids = self._fitted.input.node_ids
        return [
            explanation.model_dump() | {"shared": ids.at(ids.locate(explanation.shared)).tolist()}
            for explanation in self._predictor.explain(ids.locate_pairs(pairs))
        ]

    @property
    def _predictor(self) -> LinkServer:
        return predictor_for(self._fitted.input.graph, self._fitted.result)
