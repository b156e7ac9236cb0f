"""What a fitted model needs of any graph that it is applied to."""

from dataclasses import dataclass, field, replace
from typing import Self

from honestone.data.feature_encoding import FeatureEncoding
from honestone.data.features import Features
from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.numerics.arrays import Floats


@dataclass(frozen=True)
class Requirements:
    directed: bool = False
    weighted: bool = False
    features: list[str] = field(default_factory=list)  # the names of the columns
    timed: bool = False
    signed: bool = False  # whether it knows negative weights. Such a model applies to a graph without any, too
    encoding: FeatureEncoding | None = None  # of `features`. A model of format 1 has none, and takes only numbers

    def check(self, graph: Graph) -> None:
        if self.directed and graph.directions is None:
            raise InputError("The model was fitted on a directed graph. Read this one with `directed` too.")
        if self.weighted and graph.weights is None:
            raise InputError("The model was fitted on a weighted graph. Read this one with `weight_column` too.")
        self.check_signs(graph)
        if self.timed and graph.events is None:
            raise InputError("The model was fitted on a timed graph. Read this one with `time_column` too.")
        if self.timed and not graph.has_history:
            raise InputError(
                "The model was fitted on a timed graph, and all of this one's events have the same time. "
                "Check its `time_column`, or use a model that was fitted without times."
            )
        if self.features:
            self._check_features(graph.features)

    def check_signs(self, graph: Graph) -> None:
        if self.weighted and not self.signed and graph.is_signed:
            raise InputError(
                "The model was fitted on a graph with no negative weights, and this one has some. "
                "Fit a model on a graph that has them too, or leave those edges out."
            )

    def with_features(self, features: Features | None) -> Self:
        """These requirements, for a model that is fitted to these features too."""
        if features is None:
            return self
        return replace(self, features=features.names, encoding=FeatureEncoding.fit(features))

    def feature_values(self, graph: Graph) -> Floats:
        """The graph's features as the finite matrix that the model takes."""
        return self.encode(graph.features)

    def encode(self, features: Features | None) -> Floats:
        if features is None:
            raise InputError("This graph has no features. Give it a `features` table.")
        return (self.encoding or FeatureEncoding.of_numbers(self.features)).encode_finite(features)

    def _check_features(self, features: Features | None) -> None:
        missing = sorted(name for name in self.features if not (features and features.has(name)))
        known = {*self.features, *(self.encoding.left_out if self.encoding else [])}
        extra = sorted(set(features.names) - known) if features else []
        if missing or extra:
            differences = [f"{verb} {names[:5]}" for verb, names in (("lacks", missing), ("adds", extra)) if names]
            raise InputError(
                f"The model was fitted on other feature columns: this graph {' and '.join(differences)}. "
                "Give it the same columns in `features`."
            )
        if self.encoding:
            self.encoding.check(features)
