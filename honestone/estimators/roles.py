"""A role for each node."""

from dataclasses import dataclass
from typing import Any, Self

from honestone.estimators.embedders import OnEmbedding
from honestone.estimators.inputs import read_graph
from honestone.numerics.arrays import Ints
from honestone.tasks import KINDS
from honestone.tasks.roles.options import RolesOptions


@dataclass(kw_only=True, eq=False, repr=False)
class Roles(OnEmbedding):
    """Cluster an embedding into roles, and describe each role by its motifs.

    Parameters
    ----------
    roles : int, optional
        How many. By default, as many as are clear-cut, or else as many as are useful.
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, whose vectors are clustered. By default, `HONERole()`. If they are non-negative,
        `table("memberships")` gives each node a mixture of roles.
    seed : int
        The embedding's seed. If it is not given, the embedding keeps the one that it has.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    labels_ : ndarray of shape (nodes,)
        The role of each of `nodes_`. Role 0 is the largest.
    summary_ : dict
        Its `roles` give each role's name, description, size, stability and typical nodes. `coarse_roles` and
        `fine_roles` are a coarser and a finer grouping, which `table()` gives for each node.

    Examples
    --------
    >>> Roles().fit_predict([("hub", leaf) for leaf in "abc"]).tolist()
    [0, 0, 0, 1]
    """

    roles: int | None = RolesOptions().roles

    _kind = KINDS["roles"]

    @property
    def labels_(self) -> Ints:
        return self._fitted.result.column("roles", "role")[self._fitted.input.node_ids.order]

    def fit_predict(self, graph: Any, y: None = None, **read_options: Any) -> Ints:
        return self.fit(graph, **read_options).labels_

    def apply(self, graph: Any, **read_options: Any) -> Self:
        """A copy that holds another graph's roles, which keep their numbers and names.

        Its `table("moves")` lists the nodes whose roles differ from those here.
        """
        return self._applied(read_graph(graph, **read_options))

    def predict(self, graph: Any, **read_options: Any) -> Ints:
        """`apply(graph).labels_`."""
        return self.apply(graph, **read_options).labels_
