"""Choose among the columns of a log that has too many, by how well each tells one visitor from another."""

from collections.abc import Collection

import numpy as np

from honestone.numerics.arrays import Ints
from honestone.readers.logs.attributes import Attribute, pairs_in_groups
from honestone.readers.logs.cells import EMPTY
from honestone.readers.tables.vocabulary import names_a_time, words

MAX_CHOSEN = 20
MIN_PAIRS, MAX_PAIRS = 30, 20_000  # of one visitor's sessions, to measure a column on
MIN_INFORMATION = 0.02  # nats
MIN_SAME_SHARE = 0.98  # two columns that split the sessions this nearly alike are one

Reasons = dict[str, str]


def reasons_to_pass_over(
    candidates: dict[str, Attribute], labels: dict[str, str], needed: Collection[str], visitors: list[Ints]
) -> Reasons:
    """Why each column that is not chosen is not. Those in `needed` are always chosen.

    Each array of `visitors` numbers the sessions that are known to be one visitor's, by a login or an identifier.
    """
    reasons: Reasons = {}
    pairs = np.vstack([pairs_in_groups(groups) for groups in visitors])
    pairs = pairs[:: len(pairs) // MAX_PAIRS + 1]
    information = {}
    for name, attribute in candidates.items():
        if name in needed:
            continue
        if not attribute.visits.nnz:
            reasons[name] = "it has one value nearly everywhere" if attribute.too_common else "it is empty"
        elif names_a_time(labels[name]) or "tstamp" in words(labels[name]):
            reasons[name] = "it is a further time"
        else:
            information[name] = _information(attribute, pairs)

    chosen = {name: candidates[name].commonest_values() for name in candidates if name in needed}
    for name in sorted(information, key=lambda name: -information[name]):
        if information[name] < MIN_INFORMATION:
            reasons[name] = "it says little about who the visitor is"
        elif len(chosen) >= MAX_CHOSEN:
            reasons[name] = "other columns say more"
        else:
            values = candidates[name].commonest_values()
            if twin := next((other for other in chosen if _split_alike(values, chosen[other])), None):
                reasons[name] = f"it repeats {labels[twin]!r}"
            else:
                chosen[name] = values
    return reasons


def _information(attribute: Attribute, pairs: Ints) -> float:
    """How often two sessions of one visitor share a value, times the log of how much oftener than strangers do.

    With too few such pairs, any session whose value recurs is taken to share it with its visitor's others.
    """
    visits, counts = attribute.visits, attribute.sessions_per_value.astype(float)
    session_count = visits.shape[0]
    pairs_sharing = (counts * (counts - 1)).sum()
    if not pairs_sharing:
        return 0
    by_chance = -np.expm1(-pairs_sharing / (session_count * (session_count - 1)))
    if len(pairs) >= MIN_PAIRS:
        by_visitor = np.mean((visits[pairs[:, 0]] * visits[pairs[:, 1]]).sum(axis=1) > 0)
    else:
        by_visitor = np.mean(visits @ (counts > 1).astype(int) > 0)
    return float(by_visitor * np.log(max(by_visitor / by_chance, 1)))


def _split_alike(values: Ints, others: Ints) -> bool:
    """Whether each column all but determines the other, as a country's name and its code do."""
    step = len(values) // MAX_PAIRS + 1
    values, others = values[::step] - EMPTY, others[::step] - EMPTY
    together = len(np.unique(values.astype(np.int64) << 32 | others))
    repeats = len(values) - min(len(np.unique(values)), len(np.unique(others)))
    return together - (len(values) - repeats) <= (1 - MIN_SAME_SHARE) * min(together, repeats)
