"""Learn which attributes find a session's owner, so that the short list of candidates holds them.

A browser may say much, and a type of event nothing. Time alone may say most.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.people.directory import SHARES, Directory
from honestone.tasks.stitching.profiles import Profiles

MAX_QUERIES = 1500
LONG_LIST = 64  # candidates for each
MIN_IMPORTANCE = 0.01
PENALTY = 0.01


def fit_importances(directory: Directory, profiles: Profiles, queries: Ints, groups: Ints) -> Floats:
    """The weights of a conditional logit over a long list, which even weights drew up. `queries` is shuffled."""
    even, queries = np.ones((len(profiles.attributes) + 1, len(SHARES)), np.float32), queries[:MAX_QUERIES]
    people, shares = directory.owners(profiles, queries, groups, even, LONG_LIST)
    is_owner = people == directory.people[queries, None]
    is_found = is_owner.any(axis=1)
    roots, is_owner = np.sqrt(shares[is_found]).reshape(-1, LONG_LIST, even.size), is_owner[is_found]

    def objective(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax(roots @ weights.astype(np.float32), axis=1)
        gradient = np.einsum("qc,qcw->w", np.exp(logs) - is_owner, roots)
        return PENALTY * weights @ weights / 2 - logs[is_owner].sum(dtype=np.float64), gradient + PENALTY * weights

    bounds = [(MIN_IMPORTANCE, None)] * even.size
    found = minimize(objective, even.ravel(), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 30})
    return np.asarray(found.x, np.float32).reshape(even.shape)
