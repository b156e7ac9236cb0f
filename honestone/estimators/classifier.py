"""A probability for each node and class, and the reasons for it."""

import warnings
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from honestone.errors import InputError
from honestone.estimators.embedders import OnEmbedding
from honestone.estimators.inputs import GraphInput, read_graph
from honestone.tasks import KINDS
from honestone.tasks.classify.labels import labels_by_name
from honestone.tasks.classify.options import ClassifyOptions
from honestone.tasks.classify.serving import class_of


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(OnEmbedding):
    """Learn from the labelled nodes, and give every node a probability for each class.

    It blends boosted trees and a linear model, on all that the graph has: features, their summaries over neighbours,
    role vectors, the edges' times, directions and signs, and other nodes' labels.

    Parameters
    ----------
    train_share : float
        The rest of the labels are held out for the F1 scores. The final fit uses them all.
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, whose vectors are then the only inputs.
    seed : int
        The same graph, parameters and seed give the same result. If it is not given, the embedding's is used.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    probabilities_ : pandas.DataFrame
        A row for each of `nodes_`, and a column for each class. A labelled node's are from a model that never saw its
        label. With over 20 classes, all but a node's likeliest 20 are 0.
    summary_ : dict
        The `classes`, which are text, and out-of-fold figures for each, beside simple `baselines`.

    Examples
    --------
    >>> stars = [(f"hub{star}", f"leaf{star}.{leaf}") for star in range(60) for leaf in range(3)]
    >>> known = {f"hub{star}": "hub" for star in range(50)} | {f"leaf{star}.0": "leaf" for star in range(50)}
    >>> classifier = Classifier().fit(stars, known)
    >>> classifier.probabilities_.idxmax(axis=1)[["hub59", "leaf59.1"]].tolist()
    ['hub', 'leaf']
    >>> classifier.explain("hub59")["label"]
    'hub'
    """

    train_share: float = ClassifyOptions().train_share

    _kind = KINDS["classify"]

    def fit(self, graph: Any, y: Any = None, **read_options: Any) -> Self:
        """`y` gives nodes a class, or a list of classes: as a dict, as a Series, or in the order of `nodes_`.

        A missing value means that a node is unlabelled. Without `y`, the graph's `labels` are used.
        """
        return self._fit(_with_labels(read_graph(graph, **read_options), y))._with_warnings()

    def apply(self, graph: Any, y: Any = None, **read_options: Any) -> Self:
        """A copy that predicts every node of another graph, with no training. No node's label affects its own row."""
        return self._applied(_with_labels(read_graph(graph, **read_options), y))._with_warnings()

    @property
    def probabilities_(self) -> pd.DataFrame:
        wide = self.table("probabilities").pivot(index="node", columns="label", values="probability")
        return wide.reindex(index=self.nodes_, columns=self.summary_["classes"]).fillna(0)

    def explain(self, node: Hashable, label: Hashable | None = None) -> dict[str, Any]:
        """The node's likeliest `label`, or the one that is asked about, with its `probability` and `reasons`."""
        source, result = self._fitted.input, self._fitted.result
        position = int(source.node_ids.locate([node])[0])
        return class_of(source.graph, result, position, None if label is None else str(label)).model_dump()

    def _with_warnings(self) -> Self:
        for warning in self.summary_["warnings"]:
            warnings.warn(warning, stacklevel=3)
        return self


def _with_labels(source: GraphInput, y: Any) -> GraphInput:
    if y is None:
        return source
    if not isinstance(y, Mapping | pd.Series):
        if len(y) != len(source.nodes):
            raise InputError(f"`y` has {len(y)} labels for {len(source.nodes)} nodes. Give a dict from node to class.")
        y = dict(zip(source.nodes, y, strict=True))
    known = pd.Series(y).dropna().convert_dtypes()  # so that 1 is not read as 1.0 beside a missing value
    classes_of = {
        str(node).strip(): [str(name) for name in classes] if pd.api.types.is_list_like(classes) else str(classes)
        for node, classes in known.items()
    }
    return replace(source, graph=replace(source.graph, labels=labels_by_name(source.graph, classes_of)))
