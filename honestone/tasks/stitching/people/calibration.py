"""Turn the candidates' scores into probabilities, with "none of them" as one more choice."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from honestone.numerics.arrays import Flags, Floats

PENALTY = 0.1  # keeps the shift finite where no anonymous session seems to be a known person's
MIN_SCALE = 0.2


@dataclass(frozen=True)
class Calibration:
    """A softmax over `scale * log_odds + shift` for each candidate, and 0 for none of them."""

    scale: float = 1
    shift: float = 0

    @classmethod
    def fit(cls, log_odds: Floats, is_owner: Flags, weights: Floats) -> Self:
        """A row for each session, which counts as `weights` of them."""
        finite = np.where(np.isfinite(log_odds), log_odds, 0)
        is_chosen = np.column_stack([is_owner, ~is_owner.any(axis=1)])

        def objective(parameters: Floats) -> tuple[float, Floats]:
            logs = log_softmax(cls(*parameters)._choices(log_odds), axis=1)
            slopes = weights[:, None] * (np.exp(logs[:, :-1]) - is_owner)
            offsets = parameters - (1, 0)
            loss = PENALTY * offsets @ offsets / 2 - weights @ logs[is_chosen]
            return loss, np.array([(slopes * finite).sum(), slopes.sum()]) + PENALTY * offsets

        found = minimize(objective, [1, 0], jac=True, method="L-BFGS-B", bounds=[(MIN_SCALE, None), (None, None)])
        return cls(*found.x.tolist())

    def probabilities(self, log_odds: Floats) -> Floats:
        return softmax(self._choices(log_odds), axis=1)[:, :-1]

    def _choices(self, log_odds: Floats) -> Floats:
        return np.pad(self.scale * log_odds.astype(np.float64) + self.shift, [(0, 0), (0, 1)])
