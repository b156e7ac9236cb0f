"""How well scores rank the nodes of one class above the rest, with 95% intervals."""

import math
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from honestone.numerics.arrays import Flags, Floats

Interval: TypeAlias = tuple[float, float]

Z = 1.96  # standard deviations, for 95%
_AUC_GRID = np.linspace(0, 1, 2001)


@dataclass(frozen=True)
class Ranking:
    """It needs at least one positive and one negative. Ties count as scikit-learn counts them."""

    scores: Floats  # rising
    positive_scores: Floats  # rising

    @classmethod
    def of(cls, scores: Floats, is_positive: Flags) -> Self:
        return cls(np.sort(scores), np.sort(scores[is_positive]))

    @property
    def positives(self) -> int:
        return len(self.positive_scores)

    @property
    def negatives(self) -> int:
        return len(self.scores) - self.positives

    def auc(self) -> float:
        below, up_to = (np.searchsorted(self.scores, self.positive_scores, side) for side in ("left", "right"))
        rank_sum = (below + up_to + 1).sum() / 2
        return float((rank_sum - self.positives * (self.positives + 1) / 2) / (self.positives * self.negatives))

    def auc_interval(self) -> Interval:
        """Newcombe's: every AUC from which the measured one is within Z of that AUC's own deviations.

        Unlike a bootstrap, it does not shrink to a point when a few nodes are ranked perfectly.
        """
        grid, mean_size = _AUC_GRID, len(self.scores) / 2
        spread = 1 + (mean_size - 1) * ((1 - grid) / (2 - grid) + grid / (1 + grid))
        variance = grid * (1 - grid) * spread / (self.positives * self.negatives)
        auc = self.auc()
        plausible = np.append(grid[abs(grid - auc) <= Z * np.sqrt(variance)], auc)
        return float(plausible.min()), float(plausible.max())

    def average_precision(self) -> float:
        flagged = len(self.scores) - np.searchsorted(self.scores, self.positive_scores)
        correct = self.positives - np.searchsorted(self.positive_scores, self.positive_scores)
        return float((correct / flagged).mean())

    def average_precision_interval(self) -> Interval:
        """It is a mean over the positives, so it is treated as a share of them."""
        return share_interval(self.average_precision(), self.positives)

    def counts_from(self, threshold: float) -> tuple[int, int]:
        """How many nodes score at least this, and how many of those are positive."""
        flagged = len(self.scores) - np.searchsorted(self.scores, threshold)
        return int(flagged), int(self.positives - np.searchsorted(self.positive_scores, threshold))

    def score_at(self, rank: int) -> float:
        """The score of the `rank`th best node, from 1."""
        return float(self.scores[-rank])


def share_interval(share: float, count: int) -> Interval:
    """Wilson's, for a share of this many cases."""
    weight = Z**2 / count
    centre, reach = share + weight / 2, math.sqrt(weight * (share * (1 - share) + weight / 4))
    return max((centre - reach) / (1 + weight), 0), min((centre + reach) / (1 + weight), 1)
