"""What a fitted model needs of any graph that it is applied to."""

from dataclasses import dataclass, field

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

    def check(self, graph: Graph) -> None:
        if self.directed and graph.directions is None:
            raise InputError("The model was fitted on a directed graph. Read this one with `directed` too.")
        if self.weighted and graph.weights is None:
            raise InputError("The model was fitted on a weighted graph. Read this one with `weight_column` too.")
        if self.weighted and not self.signed and graph.is_signed:
            raise InputError(
                "The model was fitted on a graph with no negative weights, and this one has some. "
                "Fit a model on a graph that has them too, or leave those edges out."
            )
        if self.timed and graph.events is None:
            raise InputError("The model was fitted on a timed graph. Read this one with `time_column` too.")
        if self.timed and not graph.has_history:
            raise InputError(
                "The model was fitted on a timed graph, and all of this one's events have the same time. "
                "Check its `time_column`, or use a model that was fitted without times."
            )
        present = graph.features.names if graph.features else []
        if self.features and sorted(present) != sorted(self.features):
            missing, extra = sorted(set(self.features) - set(present)), sorted(set(present) - set(self.features))
            differences = [f"{verb} {names[:5]}" for verb, names in (("lacks", missing), ("adds", extra)) if names]
            raise InputError(
                f"The model was fitted on other feature columns: this graph {' and '.join(differences)}. "
                "Give it the same columns in `features`."
            )

    def feature_values(self, graph: Graph) -> Floats:
        """The graph's features, with their columns in the model's order."""
        if graph.features is None:
            raise InputError("This graph has no features. Give it a `features` table.")
        if graph.features.names == self.features:
            return graph.features.values
        position_of = {name: position for position, name in enumerate(graph.features.names)}
        return graph.features.values[:, [position_of[name] for name in self.features]]
