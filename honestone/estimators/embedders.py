"""A vector for each node. The parameters are those of the `embed` job, which `docs/embedding.md` describes."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.methods import MethodOptions, apply, embed
from honestone.embeddings.requirements import check_transfers
from honestone.errors import InputError
from honestone.estimators.base import Estimator
from honestone.estimators.inputs import read_graph
from honestone.numerics.arrays import Floats
from honestone.runtime.progress import Progress
from honestone.search.exact import cosines, nearest

_HONE, _ROLE, _GRAPHSTONE = HoneOptions(), HoneRoleOptions(), GraphstoneOptions()


@dataclass(kw_only=True, eq=False, repr=False)
class Embedder(Estimator):
    dimensions: int = _HONE.dimensions

    _options_type: ClassVar[type[MethodOptions]]

    def _options(self, seed: int) -> MethodOptions:
        params = self.get_params() | {"seed": seed}
        del params["verbose"]
        return self._options_type(**params)

    def _compute(self, graph: Graph, progress: Progress, fitted: Result | None) -> Result:
        if fitted:
            check_transfers(fitted.model, graph)
            result = apply(graph, fitted.model, progress)
        else:
            result = embed(graph, self._options(self.seed), progress)
        own_space = hashlib.sha256(result.vectors[:: 1 + len(result.vectors) // 1000].tobytes()).hexdigest()[:16]
        result.summary["space"] = fitted.summary["space"] if fitted else own_space
        return result

    @property
    def vectors_(self) -> Floats:
        """A float32 row for each of `nodes_`."""
        return self._result.vectors[self._given.node_ids.order]

    def fit_transform(self, graph: Any, y: None = None, **read_options: Any) -> Floats:
        return self.fit(graph, **read_options).vectors_

    def neighbours(
        self, node: Hashable, k: int = 10, *, among: Self | None = None, node_type: str | None = None
    ) -> pd.DataFrame:
        """The `k` nearest nodes by cosine, best first: here, or `among` another graph that this was applied to."""
        searched = self if among is None else among
        if searched.summary_.get("space") != self.summary_["space"]:
            raise InputError(
                "These are separate fits, whose vectors cannot be compared. Apply one to the other's graph."
            )
        (row,), result = self._given.node_ids.locate([node]), searched._result
        allowed, itself = searched._given.graph.nodes_of(node_type), row if searched is self else None
        query = self._result.vectors[row]
        nodes, scores = nearest(result.vectors, result.index["norms"], query, positive(k), allowed, itself)
        return pd.DataFrame({"node": searched._given.node_ids.at(nodes), "score": scores})

    def score_pairs(self, pairs: Any) -> Floats:
        """The cosine of each pair of nodes."""
        return cosines(*np.moveaxis(self._result.vectors[self._given.node_ids.locate_pairs(pairs)], 1, 0))


class Transferable(Embedder):
    def apply(self, graph: Any, **read_options: Any) -> Self:
        """A copy that holds another graph's vectors, made with no refit, and so comparable with these."""
        return self._applied(read_graph(graph, **read_options))

    def transform(self, graph: Any, **read_options: Any) -> Floats:
        """`apply(graph).vectors_`."""
        return self.apply(graph, **read_options).vectors_


@dataclass(kw_only=True, eq=False, repr=False)
class HONERole(Transferable):
    """Diffused motif counts. Nodes with equal roles get equal vectors, in one graph or in several.

    >>> model = HONERole().fit([("Ana", "Bo"), ("Bo", "Cy"), ("Cy", "Di")])
    >>> model.neighbours("Ana", k=1)
      node  score
    0   Di    1.0
    """

    use_features: bool = _ROLE.use_features

    _options_type = HoneRoleOptions


@dataclass(kw_only=True, eq=False, repr=False)
class HONE(Embedder):
    """The HONE paper's method. Vectors reflect where a node is as well as its role, and hold for one graph only."""

    variant: str = _HONE.variant
    steps: int = _HONE.steps
    motifs: tuple[str, ...] = _HONE.motifs
    delta: int = _HONE.delta
    local_dimensions: int = _HONE.local_dimensions
    diffusion: bool = _HONE.diffusion

    _options_type = HoneOptions


@dataclass(kw_only=True, eq=False, repr=False)
class GraphSTONE(Transferable):
    """A small network on structural topics and any `features`. Nodes that are close get similar vectors."""

    topics: int = _GRAPHSTONE.topics
    walks: int = _GRAPHSTONE.walks
    walk_length: int = _GRAPHSTONE.walk_length
    aggregator: str = _GRAPHSTONE.aggregator
    use_features: bool = _GRAPHSTONE.use_features
    smoothing: bool = _GRAPHSTONE.smoothing
    training_steps: int | None = _GRAPHSTONE.training_steps
    learning_rate: float = _GRAPHSTONE.learning_rate

    _options_type = GraphstoneOptions


@dataclass(kw_only=True, eq=False, repr=False)
class OnEmbedding(Estimator):
    """An estimator that fits an embedding of its own, with its own `seed`."""

    embedding: Embedder | None = None

    def _method(self, default: type[Embedder]) -> MethodOptions:
        if not isinstance(self.embedding, Embedder | None):
            raise InputError("`embedding` is an estimator: HONERole(), HONE() or GraphSTONE().")
        return (self.embedding or default())._options(self.seed)


def positive(k: int) -> int:
    if k < 1:
        raise InputError("`k` is at least 1.")
    return k
