"""How right a grouping of sessions is, judged on the known people and corrected to the real base rate."""

from typing import Any

import numpy as np

from honestone.arrays import Floats, Ints
from honestone.kernels.joins import join
from honestone.stitching.examples import Answers

THRESHOLDS = (1.0, 0.995, 0.99, 0.98, 0.96, 0.93, *(twentieths / 20 for twentieths in range(18, 3, -1)))
RESAMPLES = 200
GROUPS = 2000  # many people are resampled in this many groups, which has the same variance


class Judge:
    def __init__(self, answers: Answers, login_rate: float, seed: int) -> None:
        self._answers, self._sizes, share = answers, answers.sizes, float(np.clip(answers.share, 1e-9, 0.999))
        # A false pair shows only if two people logged in, and a true one if one did. The pairs that count are
        # those that logins do not settle. So each false pair that shows stands for this many, against a true one.
        self._false_weight = login_rate / share * (1 - share**2) / (1 - share * login_rate)
        self._known_share = 2 * share / (1 + share)  # of those false pairs, the ones with a logged-in end
        rng = np.random.default_rng(seed)
        self._group = rng.permutation(len(self._sizes)) % GROUPS
        self._resamples = rng.poisson(1, (RESAMPLES, GROUPS + 1)).astype(float)

    def figures(self, pairs: Ints) -> dict[str, Any]:
        """Of the groups that these pairs link. Intervals are from the 10th to the 90th percentile of a bootstrap."""
        people = self._answers.people
        groups = join(pairs, np.zeros(len(people), np.int64))[0][people >= 0]
        keys, counts = np.unique(groups << 32 | people[people >= 0], return_counts=True)
        order = np.lexsort((-counts, keys >> 32))
        groups, members, counts = keys[order] >> 32, keys[order] & 0xFFFFFFFF, counts[order]

        def before(values: Ints) -> Ints:
            """Summed over those in the group who have more sessions there. A false pair is put down to the lesser."""
            sums = np.cumsum(values) - values
            return sums - sums[np.searchsorted(groups, groups)]

        # A session that is wrongly given to a known person is joined to all of theirs, in this group or not.
        wholes = self._sizes[members]
        to_known = (counts * before(wholes) + wholes * before(counts)) / 2
        false_pairs = (1 - self._known_share) * counts * before(counts) + self._known_share * to_known
        right, wrong = (
            np.bincount(self._group[members], own, GROUPS + 1) for own in (counts * (counts - 1) / 2, false_pairs)
        )
        possible = np.bincount(self._group, self._sizes * (self._sizes - 1) / 2, GROUPS + 1)
        joined = right.sum() + counts @ before(counts)
        precision = right.sum() / (right.sum() + self._false_weight * wrong.sum()) if joined else None

        # A bootstrap of no mistakes would be sure of making none, so it is given one, as large as a usual join.
        wrong[-1] = np.sqrt(right[right > 0].mean()) if right.any() else 1
        rights, wrongs, possibles = (self._resamples @ np.column_stack([right, wrong, possible])).T
        return {
            "precision": precision and round(float(precision), 4),
            "precision_interval": _interval(rights, rights + self._false_weight * wrongs),
            "recall": round(float(right.sum() / max(possible.sum(), 1)), 4),
            "recall_interval": _interval(rights, possibles),
            "pairs": int(joined),
        }

    def by_threshold(self, outright: Ints, pairs: Ints, linkages: Floats) -> list[dict[str, Any]]:
        return [
            {"threshold": threshold} | self.figures(np.vstack([outright, pairs[linkages >= threshold]]))
            for threshold in THRESHOLDS
        ]


def loosest(rows: list[dict[str, Any]], min_precision: float) -> dict[str, Any] | None:
    return next((row for row in reversed(rows) if row["precision_interval"][0] >= min_precision), None)


def _interval(part: Floats, whole: Floats) -> list[float]:
    return np.percentile(part / np.maximum(whole, 1e-9), [10, 90]).round(4).tolist()  # type: ignore[no-any-return]
