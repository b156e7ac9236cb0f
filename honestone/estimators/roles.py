"""A role for each node."""

from dataclasses import dataclass
from typing import Any, Self

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.methods import embed
from honestone.embeddings.requirements import check_transfers
from honestone.estimators.embedders import HONERole, OnEmbedding
from honestone.estimators.inputs import read_graph
from honestone.numerics.arrays import Ints
from honestone.runtime.progress import Progress
from honestone.tasks.roles.discover import find_roles
from honestone.tasks.roles.options import RolesOptions


@dataclass(kw_only=True, eq=False, repr=False)
class Roles(OnEmbedding):
    """Cluster an embedding, by default `HONERole()`, into `roles` roles or as many as describe it best.

    >>> Roles().fit_predict([("hub", leaf) for leaf in "abc"]).tolist()
    [0, 0, 0, 1]
    """

    roles: int | None = RolesOptions().roles

    def _compute(self, graph: Graph, progress: Progress, fitted: Result | None) -> Result:
        options = RolesOptions(roles=self.roles, seed=self.seed)
        if fitted:
            check_transfers(fitted.model["embedding"], graph)
            return find_roles(graph, options, progress, model=fitted.model)
        embedded = None if self.embedding is None else embed(graph, self._method(HONERole), progress)
        return find_roles(graph, options, progress, embedded)

    @property
    def labels_(self) -> Ints:
        """The role of each of `nodes_`. `summary_["roles"]` describes them."""
        return self._result.column("roles", "role")[self._given.node_ids.order]

    def fit_predict(self, graph: Any, y: None = None, **read_options: Any) -> Ints:
        return self.fit(graph, **read_options).labels_

    def apply(self, graph: Any, **read_options: Any) -> Self:
        """A copy that holds another graph's roles, which keep their numbers and meanings."""
        return self._applied(read_graph(graph, **read_options))

    def predict(self, graph: Any, **read_options: Any) -> Ints:
        """`apply(graph).labels_`."""
        return self.apply(graph, **read_options).labels_
