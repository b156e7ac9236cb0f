"""A class for each unlabelled node."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from honestone.errors import InputError
from honestone.estimators.embedders import OnEmbedding
from honestone.estimators.inputs import GraphInput, read_graph
from honestone.tasks import KINDS
from honestone.tasks.classify.labels import labels_by_name
from honestone.tasks.classify.options import ClassifyOptions


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(OnEmbedding):
    """Fit logistic regression on the labelled nodes' vectors, and predict the other nodes.

    Parameters
    ----------
    train_share : float
        The rest of the labels are held out for the report. The final fit uses them all.
    embedding : HONERole, HONE or GraphSTONE, optional
        An unfitted estimator, whose vectors are the classifier's inputs. By default, `HONERole()`.
    seed : int
        The same graph, parameters and seed give the same result. If it is not given, the embedding's is used.
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    nodes_ : pandas.Index
        The nodes' ids.
    summary_ : dict
        The `classes`, which are text, and the F1 scores on held-out labels beside simple `baselines`.

    Examples
    --------
    >>> stars = [(hub, f"{hub}{leaf}") for hub in "abcd" for leaf in range(3)]
    >>> known = {"a": "hub", "b": "hub", "c": "hub", "a0": "leaf", "b0": "leaf", "c0": "leaf"}
    >>> predicted = Classifier().fit(stars, known).table().set_index("node")["label"]
    >>> predicted["d"], predicted["d1"]
    ('hub', 'leaf')
    """

    train_share: float = ClassifyOptions().train_share

    _kind = KINDS["classify"]

    def fit(self, graph: Any, y: Any = None, **read_options: Any) -> Self:
        """`y` gives nodes a class, or a list of classes: as a dict, as a Series, or in the order of `nodes_`.

        A missing value means that a node is unlabelled. Without `y`, the graph's `labels` are used.
        """
        return self._fit(_with_labels(read_graph(graph, **read_options), y))

    def apply(self, graph: Any, y: Any = None, **read_options: Any) -> Self:
        """A copy that predicts every node of another graph, with no training. Labels only score the predictions."""
        return self._applied(_with_labels(read_graph(graph, **read_options), y))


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
