"""A LightGBM model for each fold of people, trained without that fold.

So no pair is scored by a model that was trained on its person. Anonymous sessions are spread over the folds too,
which makes their scores comparable with those of the held-out people.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.numerics.boosting import COARSE_BINS, BoostedTrees
from honestone.runtime.threads import blas_pool

# A higher value of these features may never lower a score. Otherwise the trees learn the quirks of a few people.
_MONOTONE_SUFFIXES = ("shared_rarity", "rarest_shared", "_cosine", "first_score", "agreement_of_candidates")


@dataclass(frozen=True)
class FoldModels:
    trees: list[str]  # each fold's model, in LightGBM's text format
    offset: float  # turns log odds among the training rows into log odds among all sessions

    @classmethod
    def fit(
        cls, rows: Floats, names: list[str], is_true: Flags, folds: Ints, odds_factor: float, rounds: int, seed: int
    ) -> Self:
        """`folds` has the folds of each pair's two sessions. `odds_factor` undoes the rows' excess of true pairs."""
        fold_count = int(folds.max(initial=1)) + 1
        monotone = [int(name.endswith(_MONOTONE_SUFFIXES) and name != "embedding_cosine") for name in names]

        def fit_without(fold: int) -> str:
            is_used = (folds != fold).all(axis=1)
            no_validation = np.zeros(np.count_nonzero(is_used), bool)
            return BoostedTrees.fit(
                rows[is_used],
                is_true[is_used],
                no_validation,
                rounds,
                seed,
                monotone_constraints=monotone,
                **COARSE_BINS,
            ).text

        with blas_pool() as pool:
            trees = list(pool.map(fit_without, range(fold_count)))
        # Leaving out a fold drops more false pairs, which have two people, than true pairs, which have one.
        return cls(trees, float(np.log(odds_factor * (fold_count - 1) / fold_count)))

    def log_odds(self, rows: Floats, folds: Ints) -> Floats:
        log_odds = np.empty(len(rows))
        for fold, text in enumerate(self.trees):
            in_fold = folds % len(self.trees) == fold
            log_odds[in_fold] = BoostedTrees(text).log_odds(rows[in_fold]) + self.offset
        return log_odds

    def contributions(self, row: Floats, fold: int) -> Floats:
        """What each feature adds to one pair's log odds."""
        return BoostedTrees(self.trees[fold % len(self.trees)]).contributions(row[None])[0]  # type: ignore[no-any-return]
