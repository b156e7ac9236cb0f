"""Estimate the precision and recall of joins from the known people, corrected to the real base rate."""

from typing import NamedTuple

import numpy as np

from honestone.kernels.joins import join
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching.clustering import Merges
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.summary import JoinQuality, JoinQualityAtThreshold

# Strictest first. The steps are finer at both ends, where the precision changes fastest.
THRESHOLDS = (
    *(1.0, 0.995, 0.99, 0.98, 0.96, 0.93),
    *(thousandths / 1000 for thousandths in (*range(900, 400, -50), *range(400, 199, -25))),
)
RESAMPLES = 200
BUCKETS = 2000  # the bootstrap resamples random buckets of people, which has the same variance as resampling people
CAPPED_BUCKETS = 5  # the busiest count no more than the next, at the lower end of the precision's interval
MIN_MISSED_LOGINS = 0.05  # the share of known people's sessions taken to lack a login, even if none seems to
MAX_LOGGED_IN_SHARE = 0.999  # keeps the anonymous share above zero
TINY = 1e-9  # in place of a zero divisor


def caution_for(share: float, login_rate: float) -> float:
    """How many times higher the odds must be to give an anonymous session to a known person than to an unknown one.

    The more reliably people log in, the less likely it is that an anonymous session is theirs.
    `share` of all sessions are logged in, and `login_rate` of the known people's.
    """
    share = min(share, MAX_LOGGED_IN_SHARE)
    return max(1, _neither_logged_in(share, login_rate) / (1 - share) / max(1 - login_rate, MIN_MISSED_LOGINS))


def threshold_for_known(threshold: float, caution: float, floor: float = 0) -> float:
    """The probability whose odds are `caution` times those of `threshold`."""
    return max(round(caution * threshold / (caution * threshold + 1 - threshold), 4), floor)


class _PairCounts(NamedTuple):
    """Joined pairs of the known people's sessions, for each bucket of people."""

    right: Floats
    wrong: Floats
    wrong_for_known: Floats  # counting that a session given to a known person is joined to all of theirs


class PrecisionEstimator:
    """Logins leave two kinds of pair unsettled: anonymous ones, and mixed ones, in which one session is logged in.

    Neither can be checked, so the pairs of logged-in sessions are weighted to stand in for both.
    """

    def __init__(self, logins: PersonLabels, login_rate: float, seed: int) -> None:
        self.logins = logins
        self._sizes = logins.sizes
        self._logged_in = np.flatnonzero(logins.people >= 0)
        self._their_people = logins.people[self._logged_in]
        share = float(np.clip(logins.labelled_share, TINY, MAX_LOGGED_IN_SHARE))
        # A false pair can be checked only if two people log in, and a true pair if one does. So each checked pair
        # stands for this many anonymous pairs, and this many mixed ones.
        self._true_weights = (
            np.array([_neither_logged_in(share, login_rate), 2 * share * (1 - login_rate)]) / login_rate
        )
        self._false_weights = np.array([(1 - share) ** 2, 2 * share * (1 - share)]) / share
        rng = np.random.default_rng(seed)
        self._bucket_of_person = rng.permutation(len(self._sizes)) % BUCKETS
        # The extra bucket has no people. It holds the mistake that `quality` adds.
        self._resamples = rng.poisson(1, (RESAMPLES, BUCKETS + 1)).astype(float)

    def quality(self, pairs: Ints, to_known: Ints | None = None) -> JoinQuality:
        """Of the groups that `pairs` link. Only the pairs in `to_known` may give a session to a known person."""
        anonymous = self._count_pairs(pairs)
        return self._quality(anonymous, anonymous if to_known is None else self._count_pairs(to_known))

    def by_threshold(
        self, rule_pairs: Ints, merges: Merges, caution: float, floor: float
    ) -> list[JoinQualityAtThreshold]:
        """`rule_pairs` are joined at every threshold."""
        for_known = {threshold: threshold_for_known(threshold, caution, floor) for threshold in THRESHOLDS}
        levels = {*THRESHOLDS, *for_known.values()}
        with blas_pool() as pool:
            counted = pool.map(lambda level: self._count_pairs(np.vstack([rule_pairs, merges.down_to(level)])), levels)
            counts = dict(zip(levels, counted, strict=True))
        return [
            JoinQualityAtThreshold(threshold=level, **self._quality(counts[level], counts[stricter]).model_dump())
            for level, stricter in for_known.items()
        ]

    def _quality(self, anonymous: _PairCounts, mixed: _PairCounts) -> JoinQuality:
        right = self._true_weights @ [anonymous.right, mixed.right]
        wrong = self._false_weights @ [anonymous.wrong, mixed.wrong_for_known]
        possible = self._true_weights.sum() * self._sum_by_bucket(slice(None), self._sizes * (self._sizes - 1) / 2)
        checked_pairs = int(anonymous.right.sum() + anonymous.wrong.sum())
        precision = float(right.sum() / max(right.sum() + wrong.sum(), TINY))

        # With no mistakes to resample, the bootstrap would be certain. So add one, of the size of a typical join.
        join_sizes = anonymous.right[anonymous.right > 0]
        wrong[-1] = self._false_weights.sum() * (np.sqrt(join_sizes.mean()) if len(join_sizes) else 1)
        # A few busy bots that were rightly joined say little about other people, so they may not lift the lower end.
        capped = np.minimum(right, np.sort(right)[-CAPPED_BUCKETS - 1])
        resampled = self._resamples @ np.column_stack([right, capped, wrong, possible])
        right_totals, capped_totals, wrong_totals, possible_totals = resampled.T
        lowest, _ = _interval(capped_totals, capped_totals + wrong_totals)
        _, highest = _interval(right_totals, right_totals + wrong_totals)
        return JoinQuality(
            precision=round(precision, 4) if checked_pairs else None,
            precision_interval=[lowest, highest],
            recall=round(float(right.sum() / max(possible.sum(), TINY)), 4),
            recall_interval=_interval(right_totals, possible_totals),
            pairs=checked_pairs,
        )

    def _count_pairs(self, pairs: Ints) -> _PairCounts:
        group_of_session, _ = join(pairs, np.zeros(len(self.logins.people), np.int64))
        # A row for each person in each group, with their sessions there.
        keys, counts = np.unique(group_of_session[self._logged_in] << 32 | self._their_people, return_counts=True)
        groups, people = keys >> 32, keys & 0xFFFFFFFF
        right = self._sum_by_bucket(people, counts * (counts - 1) / 2)

        # Only the few groups with several people hold false pairs. In those, put the busiest person first.
        shared = np.flatnonzero(np.bincount(groups)[groups] > 1)
        order = shared[np.lexsort((-counts[shared], groups[shared]))]
        groups, people, counts = groups[order], people[order], counts[order]

        def sum_over_busier(values: Ints) -> Ints:
            """The sum over the group's earlier rows, so that a false pair is charged to its less busy person."""
            sums = np.cumsum(values) - values
            return sums - sums[np.searchsorted(groups, groups)]

        sizes = self._sizes[people]
        wrong_for_known = (counts * sum_over_busier(sizes) + sizes * sum_over_busier(counts)) / 2
        return _PairCounts(
            right=right,
            wrong=self._sum_by_bucket(people, counts * sum_over_busier(counts)),
            wrong_for_known=self._sum_by_bucket(people, wrong_for_known),
        )

    def _sum_by_bucket(self, people: Ints | slice, pair_counts: Array) -> Floats:
        return np.bincount(self._bucket_of_person[people], pair_counts, BUCKETS + 1).astype(float)


def _neither_logged_in(share: float, login_rate: float) -> float:
    """Of the pairs of one person's sessions, the share in which neither has a login."""
    return 1 - 2 * share + share * login_rate


def _interval(parts: Floats, wholes: Floats) -> list[float]:
    interval: list[float] = np.percentile(parts / np.maximum(wholes, TINY), [10, 90]).round(4).tolist()
    return interval
