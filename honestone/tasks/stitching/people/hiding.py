"""The ways in which a session comes to be anonymous, and how common each is in a log.

A person may have skipped this one login, or may never log in on this device, or may have no profile at all. Hiding
the same logins from a logged-in session makes it look as such a session would. How well the anonymous sessions match
the profiles then tells which mixture of the three they are.
"""

import numpy as np

from honestone.data.digests import combine
from honestone.data.weblog import Log
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import Hiding

LOG_ODDS_EDGES = np.arange(-4.0, 5)  # of the bins that sessions are counted in, by their best match
MIXTURE_ROUNDS = 200


def groups_by_hiding(sessions: Sessions, logins: PersonLabels, log: Log) -> dict[Hiding, Ints]:
    """For each way of hiding, each session's group. A group's logins are hidden together.

    Only an identifier names a device. With their user agent hidden, people cannot be told from strangers.
    """
    alone = np.arange(len(sessions), dtype=np.int32)
    groups: dict[Hiding, Ints] = {"session": alone}
    if attribute := log.meanings.get("identifier"):
        devices = sessions.commonest_values(attribute)
        keys = np.where(devices == 0, -alone, combine(logins.people.astype(np.int64), devices))
        groups["device"] = np.unique(keys, return_inverse=True)[1].astype(np.int32)
    return groups | {"person": logins.people}


def bins_of(log_odds: Floats) -> Ints:
    return np.asarray(np.digitize(log_odds.max(axis=1), LOG_ODDS_EDGES))


def mixture(hidden_counts: Floats, anonymous_counts: Floats) -> Floats:
    """Each way's likeliest share, by expectation-maximisation.

    The counts are by way and bin, and by bin. Both may have a first axis of resamples.
    """
    densities = (hidden_counts + 0.01) / (hidden_counts + 0.01).sum(axis=-1, keepdims=True)
    observed = anonymous_counts / np.maximum(anonymous_counts.sum(axis=-1, keepdims=True), 1)
    shares = np.full(densities.shape[:-1], 1 / densities.shape[-2])
    for _ in range(MIXTURE_ROUNDS):
        expected = np.einsum("...w,...wb->...b", shares, densities)
        shares = shares * np.einsum("...wb,...b->...w", densities, observed / np.maximum(expected, 1e-12))
    return shares
