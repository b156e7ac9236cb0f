"""A vector for each node. The parameters are those of the `embed` job."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, Literal, Self

import pandas as pd
from numpy.typing import ArrayLike
from sklearn import get_config
from sklearn.base import ClassNamePrefixFeaturesOutMixin

from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.embeddings.options import Method
from honestone.errors import InputError, OptionError
from honestone.estimators.base import Estimator
from honestone.estimators.inputs import Where, read_graph
from honestone.numerics.arrays import Floats
from honestone.search.exact import cosines
from honestone.search.query import Query, query_vector, search, search_by_vector
from honestone.tasks import KINDS
from honestone.tasks.embed.likeness import Embedded, likeness
from honestone.tasks.embed.options import EmbedOptions
from honestone.tasks.kind import Params

_HONE, _HONE_ROLE, _GRAPHSTONE = HoneOptions(), HoneRoleOptions(), GraphstoneOptions()


@dataclass(kw_only=True, eq=False, repr=False)
class Embedder(ClassNamePrefixFeaturesOutMixin, Estimator):  # type: ignore[misc]
    dimensions: int = _HONE.dimensions
    index: bool | None = EmbedOptions().index

    _kind = KINDS["embed"]
    _method: ClassVar[Method]

    @property
    def vectors_(self) -> Floats:
        """A float32 row for each of `nodes_`."""
        return self._fitted.vectors

    def fit_transform(self, graph: Any, y: None = None, **read_options: Any) -> Any:
        """`fit(graph).vectors_`, in the container that `set_output` chose."""
        return self.fit(graph, **read_options)._output()

    def set_output(self, *, transform: Literal["default", "pandas", "polars"] | None = None) -> Self:
        """Choose what `transform` and `fit_transform` return. A pandas frame is indexed by the nodes."""
        # scikit-learn's mixin would index the vectors by the rows of the input, which are edges, and rename `graph`.
        if transform not in (None, "default", "pandas", "polars"):
            raise OptionError("`transform` is one of: default, pandas, polars.")
        if transform is not None:
            self._sklearn_output_config = {"transform": transform}  # the attribute that `clone` copies
        return self

    def neighbours(
        self,
        node: Hashable,
        k: int = 10,
        *,
        among: Self | None = None,
        node_type: str | None = None,
        where: Where = (),
        exclude: Iterable[Hashable] = (),
        exact: bool = False,
        explain: bool = False,
    ) -> pd.DataFrame:
        """The `k` nearest nodes by cosine, best first: here, or `among` another graph that this was applied to.

        `where` keeps the nodes whose attributes meet conditions such as `"age>=70"`, and `exclude` leaves out ids.
        `exact` scans every vector even if there is an `index`. `explain` adds a column, `explanation`, with the traits
        that the two nodes share, and their largest difference.
        """
        searched = (self if among is None else among)._fitted
        if searched.summary.get("space") != self.summary_["space"]:
            raise InputError(
                "These are separate fits, whose vectors cannot be compared. Apply one to the other's graph."
            )
        (row,) = self._fitted.input.node_ids.locate([node])
        query = Query(
            vector=self._fitted.result.vectors[row],
            k=check_k(k),
            among=searched.input.graph.nodes_of(node_type),
            exclude=row if searched is self._fitted else None,
            exact=exact,
            allowed=searched.input.allowed_by(where, exclude),
        )
        hits = search(searched.result, query)
        frame = pd.DataFrame({"node": searched.input.node_ids.at(hits.nodes), "score": hits.scores})
        if explain:
            here, there = (Embedded(fitted.input.graph, fitted.result) for fitted in (self._fitted, searched))
            same_graph = searched is self._fitted
            frame["explanation"] = pd.Series(
                likeness(here, row, there, hit, same_graph).model_dump() for hit in hits.nodes
            )
        return frame

    def neighbours_of_vector(
        self,
        vector: ArrayLike,
        k: int = 10,
        *,
        node_type: str | None = None,
        where: Where = (),
        exclude: Iterable[Hashable] = (),
        exact: bool = False,
    ) -> pd.DataFrame:
        """As `neighbours`, for any vector of this space, such as the mean of several nodes'."""
        source, result = self._fitted.input, self._fitted.result
        among, allowed = source.graph.nodes_of(node_type), source.allowed_by(where, exclude)
        hits = search_by_vector(result, Query(query_vector(result, vector), check_k(k), among, None, exact, allowed))
        return pd.DataFrame({"node": source.node_ids.at(hits.nodes), "score": hits.scores})

    def score_pairs(self, pairs: Any, *, skip_unknown: bool = False) -> Floats:
        """The cosine of each pair of nodes. With `skip_unknown`, a pair with an unknown id gives NaN."""
        vectors, ids = self._fitted.result.vectors, self._fitted.input.node_ids
        return ids.score_pairs(lambda ends: cosines(vectors[ends[:, 0]], vectors[ends[:, 1]]), pairs, skip_unknown)

    @property
    def _n_features_out(self) -> int:
        return self._fitted.result.dimensions

    def _job_params(self) -> Params:
        return {**super()._job_params(), "method": self._method}

    def _output(self) -> Any:
        vectors, names = self._fitted.copy_vectors(), self.get_feature_names_out()
        match getattr(self, "_sklearn_output_config", {}).get("transform", get_config()["transform_output"]):
            case "pandas":
                return pd.DataFrame(vectors, self.nodes_, names, copy=False)
            case "polars":
                return import_module("polars").DataFrame(vectors, names.tolist(), orient="row")
        return vectors


class TransferableEmbedder(Embedder):
    def apply(self, graph: Any, **read_options: Any) -> Self:
        """A copy that holds another graph's vectors, made with no refit, and so comparable with these."""
        return self._applied(read_graph(graph, **read_options))

    def transform(self, graph: Any, **read_options: Any) -> Any:
        """`apply(graph).vectors_`, in the container that `set_output` chose."""
        return self.apply(graph, **read_options)._output()


@dataclass(kw_only=True, eq=False, repr=False)
class HONERole(TransferableEmbedder):
    """Diffused motif counts. Nodes with equal roles get equal vectors, in one graph or in several.

    Parameters
    ----------
    dimensions : int
        The length of each vector.
    use_features : bool
        Diffuse the graph's `features` too.
    index : bool, optional
        Build an index, which makes `neighbours` quicker on 50,000 nodes or more, and approximate.
    seed : int
        Has no effect, since this method draws nothing at random.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    vectors_ : ndarray of shape (nodes, dimensions)
        A row for each of `nodes_`.
    summary_ : dict
        The `rank` of the vectors, their `space`, and the `index` if one was asked for.

    Examples
    --------
    >>> model = HONERole().fit([("Ana", "Bo"), ("Bo", "Cy"), ("Cy", "Di")])
    >>> model.neighbours("Ana", k=1)
      node  score
    0   Di    1.0
    """

    use_features: bool = _HONE_ROLE.use_features

    _method = "hone-role"


@dataclass(kw_only=True, eq=False, repr=False)
class HONE(Embedder):
    """The HONE paper's method. Vectors reflect where a node is as well as its role, and hold for one graph only.

    Parameters
    ----------
    dimensions : int
        The length of each vector.
    variant : {"W", "P", "L", "L_norm", "L_rw"}
        The matrix made from each motif graph: its weights, its transition probabilities, or one of three Laplacians.
    steps : int
        Each motif graph's powers 1 to `steps` are factored.
    motifs : tuple of str
        Edge orbits, or whole graphlets, whose orbits are then summed.
    delta : int
        A motif graph keeps the edges with at least this count.
    local_dimensions : int
        The singular vectors that are taken for each motif and step.
    diffusion : bool
        Also diffuse each node's motif counts, and any features, along each motif graph.
    diffuse_by : {"variant", "L_norm"}
        The matrix that diffuses. The normalised Laplacian turns `diffusion` on.
    diffuse_into : {"Y", "Z"}
        Factor the diffused columns with the rest, or append them to the vectors, which turns `diffusion` on.
    nonnegative : bool
        Keep every factor at or above zero, so that a vector is a mixture. Needs `variant` W or P.
    loss : {"squared", "poisson"}
        What the factors minimise. Poisson factors are always non-negative.
    motif_degree : {"out", "in", "total"}, optional
        In a directed graph, follow the edges forwards, backwards or both ways. By default, direction is ignored.
    max_sampled_degree : int, optional
        Estimate the motif counts at nodes with more neighbours than this. By default, every count is exact.
    index : bool, optional
        Build an index, which makes `neighbours` quicker on 50,000 nodes or more, and approximate.
    seed : int
        The same graph, parameters and seed give the same vectors.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    vectors_ : ndarray of shape (nodes, dimensions)
        A row for each of `nodes_`.
    summary_ : dict
        The `rank` of the vectors, the `motif_weights` that the global factor chose, and the `absent_motifs` that the
        graph does not have. It has `estimated` if some counts are estimates.

    Examples
    --------
    >>> model = HONE(dimensions=4, motifs=("edge", "triangle")).fit([(1, 2), (2, 3), (3, 4)])
    >>> model.vectors_.shape, model.summary_["absent_motifs"]
    ((4, 4), ['triangle'])
    """

    variant: str = _HONE.variant
    steps: int = _HONE.steps
    motifs: tuple[str, ...] = _HONE.motifs
    delta: int = _HONE.delta
    local_dimensions: int = _HONE.local_dimensions
    diffusion: bool = _HONE.diffusion
    diffuse_by: str = _HONE.diffuse_by
    diffuse_into: str = _HONE.diffuse_into
    nonnegative: bool = _HONE.nonnegative
    loss: str = _HONE.loss
    motif_degree: str | None = _HONE.motif_degree
    max_sampled_degree: int | None = _HONE.max_sampled_degree

    _method = "hone"


@dataclass(kw_only=True, eq=False, repr=False)
class GraphSTONE(TransferableEmbedder):
    """A small network on structural topics and any `features`. Nodes that are close get similar vectors.

    Parameters
    ----------
    dimensions : int
        The length of each vector.
    topics : int
        How many structural topics to find.
    walks : int
        The random walks from each node.
    walk_length : int
        The nodes in each walk. Shorter walks separate roles better.
    aggregator : {"topic", "mean"}
        Weigh a node's neighbours by the topics that they share with it, or equally.
    use_features : bool
        Use the graph's `features`, if it has any. Setting this to True on a graph with none gives a warning.
    smoothing : bool
        Blend in the features smoothed over the graph. False is the method as published.
    training_steps : int, optional
        By default, 1,000, or 500 with features.
    learning_rate : float
        That of the Adam optimiser, at its peak.
    index : bool, optional
        Build an index, which makes `neighbours` quicker on 50,000 nodes or more, and approximate.
    seed : int
        The same graph, parameters and seed give the same vectors.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    vectors_ : ndarray of shape (nodes, dimensions)
        A row of length one for each of `nodes_`.
    summary_ : dict
        The training losses, and the `topics` with their commonest walks.

    Examples
    --------
    >>> model = GraphSTONE(topics=2, training_steps=5).fit([("hub", leaf) for leaf in "abc"])
    >>> model.table("topics").columns.tolist()
    ['node', 'mixture_0', 'mixture_1']
    """

    topics: int = _GRAPHSTONE.topics
    walks: int = _GRAPHSTONE.walks
    walk_length: int = _GRAPHSTONE.walk_length
    aggregator: str = _GRAPHSTONE.aggregator
    use_features: bool = _GRAPHSTONE.use_features
    smoothing: bool = _GRAPHSTONE.smoothing
    training_steps: int | None = _GRAPHSTONE.training_steps
    learning_rate: float = _GRAPHSTONE.learning_rate

    _method = "graphstone"


EMBEDDERS: dict[Method, type[Embedder]] = {embedder._method: embedder for embedder in (HONERole, HONE, GraphSTONE)}


@dataclass(kw_only=True, eq=False, repr=False)
class OnEmbedding(Estimator):
    """An estimator that fits an embedding on the way. Its `seed`, if it was given one, is the embedding's too."""

    embedding: Embedder | None = None

    def _job_params(self) -> Params:
        if not isinstance(self.embedding, Embedder | None):
            raise OptionError("`embedding` is an estimator: HONERole(), HONE() or GraphSTONE().")
        inner = self.embedding._job_params() if self.embedding else {}
        params = {**inner, **super()._job_params()}
        return {name: value for name, value in params.items() if name not in ("embedding", "index")}


def check_k(k: int) -> int:
    if k < 1:
        raise OptionError("`k` is at least 1.")
    return k
