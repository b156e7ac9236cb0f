"""The probability that two sessions are one person's, in two stages.

The first stage scores the first candidates by their profiles alone. The second stage scores any pair, and also sees
the first scores around it and the pools that they make.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.batches import map_batches
from honestone.tasks.stitching.context import FIRST_SCORE_COLUMN, NOT_A_CANDIDATE
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.fold_models import FoldModels
from honestone.tasks.stitching.pair_keys import pairs_of
from honestone.tasks.stitching.profiles import Profiles


def first_scores(models: FoldModels, profiles: Profiles, keys: Ints, folds: Ints) -> Floats:
    def score(batch: slice) -> Floats:
        pairs = pairs_of(keys[batch])
        return expit(models.log_odds(profiles.features(pairs), folds[pairs[:, 0]]))

    return map_batches(score, len(keys))


@dataclass(frozen=True)
class Scorer:
    limits: dict[str, float]  # for each attribute, the most sessions that a value may be in and still count
    sessions: int  # the size of the training log, which the limits are relative to
    first: FoldModels  # the first stage
    near: FoldModels  # the second stage, for candidates
    far: FoldModels  # the second stage, for any other pair
    ceiling: float = 1  # the share of true pairs that the training labels showed to be true; divides every score
    uses_embedding: bool = True

    def probabilities(self, rows: Floats, folds: Ints) -> Floats:
        """From rows of features, and the fold of each pair's first session."""
        is_candidate = rows[:, FIRST_SCORE_COLUMN] != NOT_A_CANDIDATE
        log_odds = np.empty(len(rows))
        for models, chosen in ((self.near, is_candidate), (self.far, ~is_candidate)):
            log_odds[chosen] = models.log_odds(rows[chosen], folds[chosen])
        return np.minimum(expit(log_odds) / self.ceiling, 1)

    def score(self, features: PairFeatures, pairs: Ints) -> Floats:
        """The first session of each pair must be the earlier."""
        return self.probabilities(features.compute(pairs), features.folds[pairs[:, 0]])

    def score_candidates(self, features: PairFeatures) -> Floats:
        keys = features.context.keys
        return map_batches(lambda batch: self.score(features, pairs_of(keys[batch])), len(keys))

    def contributions(self, row: Floats, fold: int) -> Floats:
        """What each feature adds to one pair's log odds."""
        models = self.far if row[FIRST_SCORE_COLUMN] == NOT_A_CANDIDATE else self.near
        return models.contributions(row, fold)
