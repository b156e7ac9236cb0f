"""From a pair's features to the probability that it is a missing link.

Uniform non-edges are so easy that a model trained on them alone cannot rank nearby pairs. So it also trains on the
ends of short walks. The chance that a walk draws a pair is one of that pair's features, so this bias is known
exactly and is taken out again here, which leaves probabilities at the graph's real base rate.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from honestone.numerics.arrays import Floats, reciprocal
from honestone.numerics.boosting import BoostedTrees
from honestone.tasks.links.features import WITHOUT_EMBEDDING, column


@dataclass(frozen=True)
class PairModel:
    trees: str
    # How many training rows any one non-edge was expected to give: from uniform draws, and per unit of its walks.
    uniform_rate: float
    two_step_rate: float
    three_step_rate: float
    trained_share: float  # edges hidden for training, as a share of those that are assumed to be missing
    uses_embedding: bool = True

    def probabilities(self, features: Floats) -> Floats:
        used = features if self.uses_embedding else features[:, WITHOUT_EMBEDDING]
        log_odds: Floats = BoostedTrees(self.trees).log_odds(used) + np.log(self._draws(features) / self.trained_share)
        return expit(log_odds)

    def effects(self, features: Floats) -> Floats:
        """What each feature adds to the log odds. What the walks' correction adds is put down to their paths."""
        effects, walked = BoostedTrees(self.trees).contributions(features), self._walked(features)
        gain = np.log(self._draws(features) / self.uniform_rate) * reciprocal(sum(walked.values(), np.zeros(1)))
        for name, rate in walked.items():
            column(effects, name)[:] += gain * rate
        return effects

    def _walked(self, features: Floats) -> dict[str, Floats]:
        starts = reciprocal(column(features, "first_degree")) + reciprocal(column(features, "second_degree"))
        rates = {"resource_allocation": self.two_step_rate, "paths_of_3": self.three_step_rate}
        return {name: rate * starts.astype(np.float64) * column(features, name) for name, rate in rates.items()}

    def _draws(self, features: Floats) -> Floats:
        return sum(self._walked(features).values(), np.array(self.uniform_rate))
