"""Boosted trees that tell true pairs from false ones."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import lightgbm
import numpy as np

from honestone.numerics.arrays import Flags, Floats

SETTINGS = {
    "objective": "binary",
    "min_data_in_leaf": 20,
    "lambda_l2": 10,
    "feature_fraction": 0.6,
    "max_bin": 127,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,  # OpenMP's barriers crawl on a busy machine, so callers fit several models at once instead
    "verbosity": -1,
}


@dataclass(frozen=True)
class BoostedTrees:
    text: str  # LightGBM's own format, which its later releases read

    @classmethod
    def fit(cls, features: Floats, true: Flags, checked: Flags, rounds: int, seed: int, **settings: Any) -> Self:
        """Rows that are `checked` only say when to stop. Fewer `rounds` take larger steps."""
        leaves = int(np.clip(np.sqrt(true.sum()) / 5, 4, 24))
        chosen = (
            SETTINGS | {"num_leaves": leaves, "learning_rate": min(15 / rounds, 0.25), "seed": seed % 2**31} | settings
        )
        training = lightgbm.Dataset(features[~checked], true[~checked].astype(np.float32))
        stopping: dict[str, Any] = {}
        if checked.any():
            checking = lightgbm.Dataset(features[checked], true[checked].astype(np.float32), reference=training)
            stopping = {"valid_sets": [checking], "callbacks": [lightgbm.early_stopping(20, verbose=False)]}
        return cls(lightgbm.train(chosen, training, rounds, **stopping).model_to_string())

    def log_odds(self, features: Floats) -> Floats:
        """On one thread, so that API processes and pools of threads can call it."""
        if len(features) == 0:
            return np.empty(0)
        return np.asarray(_parsed(self.text).predict(features, raw_score=True, num_threads=1))

    def contributions(self, features: Floats) -> Floats:
        """What each feature adds to each row's log odds."""
        if len(features) == 0:
            return np.empty(features.shape)
        return np.asarray(_parsed(self.text).predict(features, pred_contrib=True, num_threads=1))[:, :-1]


@lru_cache(16)
def _parsed(text: str) -> lightgbm.Booster:
    return lightgbm.Booster(model_str=text)
