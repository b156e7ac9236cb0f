"""A score for each node: how odd it is, or how much it resembles known examples."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

from honestone.errors import InputError
from honestone.estimators.base import Estimator
from honestone.estimators.inputs import read_graph, read_ids
from honestone.numerics.arrays import Floats
from honestone.tasks import KINDS
from honestone.tasks.anomalies.result import explain


@dataclass(kw_only=True, eq=False, repr=False)
class AnomalyDetector(Estimator):
    """Score how odd each node is, or how much it resembles some known bad nodes, and say why.

    Parameters
    ----------
    seed : int
        The same graph, examples and seed give the same result. Oddness does not depend on it.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    scores_ : ndarray of shape (nodes,)
        The score of each of `nodes_`. Higher is odder, or more like the examples.
    summary_ : dict
        The `top` nodes with their reasons. With examples, also `auc` and more on held-out ones, and `baselines`.

    Examples
    --------
    >>> street = [(house, house + 1) for house in range(299)]
    >>> ring = [(a, b) for a in range(0, 250, 25) for b in range(0, a, 25)]
    >>> detector = AnomalyDetector().fit(street + ring)
    >>> pattern = detector.explain(25)["patterns"][0]
    >>> pattern["pattern"], sorted(map(int, pattern["nodes"]))
    ('near_clique', [0, 50, 75, 100, 125, 150, 175, 200, 225])
    """

    _kind = KINDS["anomalies"]

    def fit(self, graph: Any, y: None = None, *, like: Any = None, **read_options: Any) -> Self:
        """`like` names known bad nodes: as a list of ids, or as a file of them. Without it, oddness is scored."""
        if y is not None:
            raise InputError("An `AnomalyDetector` takes no labels. Give the ids of the known bad nodes as `like`.")
        return self._fit(read_graph(graph, **read_options), like=read_ids("like", like))

    def apply(self, graph: Any, *, like: Any = None, **read_options: Any) -> Self:
        """A copy that holds another graph's scores, on the same scale. `like` names the known examples there."""
        return self._applied(read_graph(graph, **read_options), like=read_ids("like", like))

    @property
    def scores_(self) -> Floats:
        return self._fitted.result.column("anomalies", "score")[self._fitted.input.node_ids.order]

    def explain(self, node: Hashable) -> dict[str, Any]:
        """The node's `score`, `rank`, `reasons` and `patterns`. Ids are given as text."""
        source, result = self._fitted.input, self._fitted.result
        return explain(source.graph, result.model, result.index, int(source.node_ids.locate([node])[0])).model_dump()
