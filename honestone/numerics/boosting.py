"""A LightGBM binary classifier, for pairs of nodes or for one class of nodes."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from honestone.kernels.forest import sum_trees
from honestone.numerics.arrays import Flags, Floats
from honestone.numerics.lightgbm_text import parse_trees

if TYPE_CHECKING:
    import lightgbm  # at run time only where it is needed: it loads scikit-learn, and scoring needs neither

SETTINGS = {
    "objective": "binary",
    "min_data_in_leaf": 20,
    "lambda_l2": 10,
    "feature_fraction": 0.6,
    "max_bin": 127,
    "deterministic": True,
    "force_col_wise": True,
    # OpenMP's barriers are very slow on a busy machine, so callers fit several models at once instead.
    "num_threads": 1,
    "verbosity": -1,
}
# Where many small models are fitted, binning their features more finely would take half of the time.
COARSE_BINS: dict[str, Any] = {"max_bin": 63, "bin_construct_sample_cnt": 20_000}
MIN_LEAVES, MAX_LEAVES = 4, 24  # between these, a tree grows with the square root of the number of true pairs
TOTAL_LEARNING_RATE = 15  # shared among the rounds, so that fewer rounds take larger steps
MAX_LEARNING_RATE = 0.25
PATIENCE = 20  # rounds without a gain on the validation rows before training stops
SEED_RANGE = 2**31  # LightGBM takes an int32
CACHED_MODELS = 64  # a classifier has one for each class


@dataclass(frozen=True)
class BoostedTrees:
    text: str  # LightGBM's own format, which its later releases read

    @classmethod
    def fit(
        cls,
        features: Floats,
        is_true: Flags,
        is_validation: Flags,
        rounds: int,
        seed: int,
        weights: Floats | None = None,
        **overrides: Any,
    ) -> Self:
        """Validation rows are not trained on: they only decide when to stop. `overrides` are LightGBM's parameters."""
        import lightgbm

        settings = {
            **SETTINGS,
            "num_leaves": int(np.clip(np.sqrt(is_true.sum()) / 5, MIN_LEAVES, MAX_LEAVES)),
            "learning_rate": min(TOTAL_LEARNING_RATE / rounds, MAX_LEARNING_RATE),
            "seed": seed % SEED_RANGE,
            **overrides,
        }
        labels = is_true.astype(np.float32)
        training_weights = None if weights is None else weights[~is_validation]
        training = lightgbm.Dataset(features[~is_validation], labels[~is_validation], weight=training_weights)
        if is_validation.any():
            validation = lightgbm.Dataset(features[is_validation], labels[is_validation], reference=training)
            stopping = lightgbm.early_stopping(PATIENCE, verbose=False)
            booster = lightgbm.train(settings, training, rounds, valid_sets=[validation], callbacks=[stopping])
        else:
            booster = lightgbm.train(settings, training, rounds)
        return cls(booster.model_to_string())

    @classmethod
    def fit_each(cls, features: Floats, targets: Flags, rounds: int, seed: int, **overrides: Any) -> list[Self]:
        """One for each column of `targets`. They share the binned features, which cost more than small trees do."""
        import lightgbm

        settings = {**SETTINGS, "seed": seed % SEED_RANGE, **overrides}
        training = lightgbm.Dataset(features, np.zeros(len(features)), params=settings).construct()
        return [
            cls(lightgbm.train(settings, training.set_label(is_true.astype(np.float32)), rounds).model_to_string())
            for is_true in targets.T
        ]

    @classmethod
    def fit_values(cls, features: Floats, values: Floats, rounds: int, seed: int, **overrides: Any) -> Self:
        """A regression by least squares, on every feature. `log_odds` then gives its estimates."""
        import lightgbm

        settings = {**SETTINGS, "objective": "regression", "feature_fraction": 1, "seed": seed % SEED_RANGE}
        return cls(lightgbm.train(settings | overrides, lightgbm.Dataset(features, values), rounds).model_to_string())

    def log_odds(self, features: Floats) -> Floats:
        """Each row's log odds of being true, which is LightGBM's raw score.

        It uses one thread, so API processes and thread pools can call it. It does not copy rows in C or Fortran order.
        """
        features = np.asarray(features, np.float64 if features.dtype == np.float64 else np.float32)
        trees = _parsed(self.text, features.dtype)
        if features.shape[1] != trees.feature_count:
            raise ValueError(f"The model takes {trees.feature_count} features, and was given {features.shape[1]}.")
        totals = np.zeros(len(features))
        if len(features):
            row_stride, column_stride = (1, len(features)) if features.flags.f_contiguous else (trees.feature_count, 1)
            sum_trees(trees.forest, features.ravel("A"), row_stride, column_stride, totals)
        return totals

    def contributions(self, features: Floats) -> Floats:
        """What each feature adds to each row's log odds."""
        if len(features) == 0:
            return np.empty(features.shape)
        contributions = np.asarray(_booster(self.text).predict(features, pred_contrib=True, num_threads=1))
        return contributions[:, :-1]  # the last column is the bias


_parsed = lru_cache(CACHED_MODELS)(parse_trees)


@lru_cache(CACHED_MODELS)
def _booster(text: str) -> "lightgbm.Booster":
    import lightgbm

    return lightgbm.Booster(model_str=text)
