"""How right a grouping of sessions is, judged on the known people and corrected to the real base rate."""

from typing import Any, NamedTuple

import numpy as np

from honestone.kernels.joins import join
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.tasks.stitching.examples import Answers

THRESHOLDS = (1.0, 0.995, 0.99, 0.98, 0.96, 0.93, *(twentieths / 20 for twentieths in range(18, 3, -1)))
RESAMPLES = 200
GROUPS = 2000  # many people are resampled in this many groups, which has the same variance
BUSIEST = 5
FEWEST_LAPSES = 0.05  # of sessions without a login, even where the known people seem never to miss one


class _Tally(NamedTuple):
    """Joined pairs of the known people's sessions, in each group of people."""

    right: Floats
    wrong: Floats
    wrong_for_known: Floats


def _neither_logged_in(share: float, login_rate: float) -> float:
    """Of one person's pairs of sessions, the share with no login."""
    return 1 - 2 * share + share * login_rate


def caution_for(share: float, login_rate: float) -> float:
    """How many times the odds must be to give an anonymous session to a known person than to an anonymous one.

    The more surely people log in, the less likely it is that an anonymous session is theirs.
    """
    share = min(share, 0.999)
    return max(1, _neither_logged_in(share, login_rate) / (1 - share) / max(1 - login_rate, FEWEST_LAPSES))


def for_known(threshold: float, caution: float) -> float:
    return round(caution * threshold / (caution * threshold + 1 - threshold), 4)


class Judge:
    """The known people stand in for two kinds of pair that logins do not settle: anonymous ones, and mixed ones."""

    def __init__(self, answers: Answers, login_rate: float, seed: int) -> None:
        self._answers, self._sizes, share = answers, answers.sizes, float(np.clip(answers.share, 1e-9, 0.999))
        # A false pair shows only if two people logged in, and a true one if one did. So each pair that shows stands
        # for this many of each kind.
        self._per_true = np.array([_neither_logged_in(share, login_rate), 2 * share * (1 - login_rate)]) / login_rate
        self._per_false = np.array([(1 - share) ** 2, 2 * share * (1 - share)]) / share
        rng = np.random.default_rng(seed)
        self._group = rng.permutation(len(self._sizes)) % GROUPS
        self._resamples = rng.poisson(1, (RESAMPLES, GROUPS + 1)).astype(float)

    def figures(self, pairs: Ints, to_known: Ints | None = None) -> dict[str, Any]:
        """Of the groups that these pairs link, if only those `to_known` may give a session to a known person.

        Intervals are from the 10th to the 90th percentile of a bootstrap.
        """
        anonymous = self._tally(pairs)
        mixed = anonymous if to_known is None else self._tally(to_known)
        right = self._per_true @ [anonymous.right, mixed.right]
        wrong = self._per_false @ [anonymous.wrong, mixed.wrong_for_known]
        possible = self._per_true.sum() * self._by_group(slice(None), self._sizes * (self._sizes - 1) / 2)
        joined = anonymous.right.sum() + anonymous.wrong.sum()
        precision = right.sum() / max(right.sum() + wrong.sum(), 1e-9) if joined else None

        # A bootstrap of no mistakes would be sure of making none, so it is given one, as large as a usual join.
        found = anonymous.right[anonymous.right > 0]
        wrong[-1] = self._per_false.sum() * (np.sqrt(found.mean()) if len(found) else 1)
        # A few busy bots that were rightly joined say little of the next, so they cannot lift the lower end.
        capped = np.minimum(right, np.sort(right)[-BUSIEST - 1])
        rights, cappeds, wrongs, possibles = (self._resamples @ np.column_stack([right, capped, wrong, possible])).T
        return {
            "precision": precision and round(float(precision), 4),
            "precision_interval": [_interval(cappeds, cappeds + wrongs)[0], _interval(rights, rights + wrongs)[1]],
            "recall": round(float(right.sum() / max(possible.sum(), 1e-9)), 4),
            "recall_interval": _interval(rights, possibles),
            "pairs": int(joined),
        }

    def by_threshold(self, outright: Ints, pairs: Ints, linkages: Floats, caution: float) -> list[dict[str, Any]]:
        def down_to(threshold: float) -> Ints:
            return np.vstack([outright, pairs[linkages >= threshold]])

        return [
            {"threshold": threshold} | self.figures(down_to(threshold), down_to(for_known(threshold, caution)))
            for threshold in THRESHOLDS
        ]

    def _tally(self, pairs: Ints) -> _Tally:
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
        tallies = counts * (counts - 1) / 2, counts * before(counts), to_known
        return _Tally(*(self._by_group(members, own) for own in tallies))

    def _by_group(self, people: Ints | slice, pairs: Array) -> Floats:
        return np.bincount(self._group[people], pairs, GROUPS + 1).astype(float)


def loosest(rows: list[dict[str, Any]], min_precision: float) -> dict[str, Any] | None:
    return next((row for row in reversed(rows) if row["precision_interval"][0] >= min_precision), None)


def _interval(part: Floats, whole: Floats) -> list[float]:
    return np.percentile(part / np.maximum(whole, 1e-9), [10, 90]).round(4).tolist()  # type: ignore[no-any-return]
