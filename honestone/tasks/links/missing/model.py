"""From a pair's features to the probability that it is a missing link.

Uniformly drawn non-edges are so easy that a model trained on them alone cannot rank nearby pairs. So the model also
trains on the ends of short random walks, which biases its odds. The chance that a walk draws a pair follows from that
pair's features, so the bias is known exactly. Removing it leaves probabilities at the graph's real base rate.
"""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from scipy.special import expit

from honestone.data.graph import Graph
from honestone.numerics.arrays import Floats, reciprocal
from honestone.numerics.boosting import BoostedTrees
from honestone.tasks.links.missing.features import WITHOUT_EMBEDDING, feature_column
from honestone.tasks.links.pairs import count_possible_pairs

MISSING_SHARE = 0.1  # probabilities assume that there is one missing link for every ten edges


def base_rate(graph: Graph) -> float:
    """The share of the graph's non-edges that are assumed to be missing links."""
    return MISSING_SHARE * graph.edge_count / (count_possible_pairs(graph) - graph.edge_count)


@dataclass(frozen=True)
class PairModel:
    """A LightGBM model of pairs, and the rates at which its training pairs were sampled."""

    trees: str  # in LightGBM's text format
    uniform_rate: float  # how often uniform sampling was expected to draw any one non-edge
    two_step_rate: float  # walks of two steps from each node
    three_step_rate: float  # walks of three steps from each node
    trained_share: float  # edges hidden for training, divided by the links that are assumed to be missing
    uses_embedding: bool = True
    searches_vectors: bool = True  # whether the nodes with the nearest vectors are among a node's candidates
    screen: str | None = None  # trees that pick the candidates to score: see `screen.py`
    # Of the graph that it was fitted on. A model of format 1 has neither.
    sides: list[str] = field(default_factory=list)
    feature_names: list[str] | None = None  # the columns of `features` that the embedding used

    def rescaled(self, base_rate_ratio: float, mean_degree_ratio: float) -> Self:
        """The model for another graph, given the ratios of that graph's figures to this model's graph's.

        The trees tell edges from sampled non-edges, and training draws a fixed number of those for each hidden edge.
        So these are the rates at which training would have sampled the other graph.
        """
        return replace(
            self,
            uniform_rate=self.uniform_rate * base_rate_ratio,
            two_step_rate=self.two_step_rate * mean_degree_ratio,
            three_step_rate=self.three_step_rate * mean_degree_ratio,
        )

    def probabilities(self, features: Floats) -> Floats:
        inputs = features if self.uses_embedding else features[:, WITHOUT_EMBEDDING]
        correction = np.log(self._expected_draws(features) / self.trained_share)
        log_odds: Floats = BoostedTrees(self.trees).log_odds(inputs) + correction
        return expit(log_odds)

    def contributions(self, features: Floats) -> Floats:
        """What each feature adds to each pair's log odds.

        The correction for the walks is shared between the two path features that it is computed from.
        """
        contributions = BoostedTrees(self.trees).contributions(features)
        walk_draws = self._expected_walk_draws(features)
        correction = np.log(self._expected_draws(features) / self.uniform_rate)
        correction_per_draw = correction * reciprocal(sum(walk_draws.values(), np.zeros(1)))
        for name, draws in walk_draws.items():
            feature_column(contributions, name)[:] += correction_per_draw * draws
        return contributions

    def _expected_draws(self, features: Floats) -> Floats:
        """How often training was expected to draw each pair, if it is a non-edge."""
        return sum(self._expected_walk_draws(features).values(), np.array(self.uniform_rate))

    def _expected_walk_draws(self, features: Floats) -> dict[str, Floats]:
        """The draws by walks of each length, under the name of the feature that counts paths of that length."""
        # A walk may start at either node, and its first step takes a given edge with a chance of 1 / degree.
        first, second = feature_column(features, "first_degree"), feature_column(features, "second_degree")
        first_step = (reciprocal(first) + reciprocal(second)).astype(np.float64)
        rates = {"resource_allocation": self.two_step_rate, "paths_of_3": self.three_step_rate}
        return {name: rate * first_step * feature_column(features, name) for name, rate in rates.items()}
