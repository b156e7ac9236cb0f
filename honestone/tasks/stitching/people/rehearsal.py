"""Give logged-in sessions to people as if they were anonymous, and so measure how often that is right."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.stitching.people.calibration import Calibration
from honestone.tasks.stitching.people.directory import Directory
from honestone.tasks.stitching.people.hiding import LOG_ODDS_EDGES, bins_of, mixture
from honestone.tasks.stitching.people.ranker import Ranker, Scored
from honestone.tasks.stitching.precision import BUCKETS, RESAMPLES, TINY
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.summary import AttributionAtThreshold, Hiding

MAX_QUERIES = 30_000
CALIBRATION_QUERIES = 8_000  # ample for two parameters
# Strictest first: from 0.9 down to 0.5 in steps of 0.05.
THRESHOLDS = (0.995, 0.99, 0.98, 0.96, 0.93, *(twentieths / 20 for twentieths in range(18, 9, -1)))
MIN_DEVICE_RATIO = 0.5  # of the sessions that lack only their own login
BINS = len(LOG_ODDS_EDGES) + 1


@dataclass(frozen=True)
class Rehearsal:
    """The same logged-in sessions, hidden in each way. The first way is by session, and the last by person."""

    hidings: list[Hiding]
    owners: Ints  # of each session
    log_odds: Floats  # by way, session and candidate
    is_owner: Flags
    anonymous: Floats  # the log odds of the sessions that really are anonymous
    seed: int

    @classmethod
    def of(
        cls,
        ranker: Ranker,
        directory: Directory,
        profiles: Profiles,
        groups: dict[Hiding, Ints],
        anonymous: Scored,
        seed: int,
    ) -> Self:
        queries = np.sort(np.random.default_rng(seed).permutation(directory.sessions)[:MAX_QUERIES])
        people, log_odds = zip(
            *(ranker.score(directory, profiles, queries, own) for own in groups.values()), strict=True
        )
        owners = directory.people[queries]
        is_owner = np.stack(people) == owners[:, None]
        return cls(list(groups), owners, np.stack(log_odds), is_owner, anonymous.log_odds, seed)._without_doubtful()

    def _without_doubtful(self) -> Self:
        """A small share of hidden devices may be strangers who were mistaken for them, so it is taken to be."""
        if "device" not in self.hidings or self.shares[1] >= MIN_DEVICE_RATIO * self.shares[0]:
            return self
        return replace(self, hidings=self.hidings[::2], log_odds=self.log_odds[::2], is_owner=self.is_owner[::2])

    @cached_property
    def shares(self) -> Floats:
        """Of the anonymous sessions, for each way."""
        return mixture(self._bins_by_bucket.sum(axis=0), self._anonymous_bins)

    @cached_property
    def calibration(self) -> Calibration:
        """Anonymous sessions count as strangers' unless the resamples agree that they are not."""
        shares = np.percentile(self._resampled_shares[1:], 10, axis=0)
        shares[-1] = 1 - shares[:-1].sum()
        step = -(-len(self.owners) // CALIBRATION_QUERIES)
        log_odds, is_owner = self.log_odds[:, ::step], self.is_owner[:, ::step]
        return Calibration.fit(np.concatenate(log_odds), np.concatenate(is_owner), shares.repeat(log_odds.shape[1]))

    @property
    def first_guesses_right(self) -> float:
        return float(self.shares @ self._is_first_right.mean(axis=1))

    def by_threshold(self) -> list[AttributionAtThreshold]:
        resamples, shares = self._resamples, self._resampled_shares
        weights = shares / np.maximum(resamples @ self._sum_by_bucket(np.ones(len(self.owners))), 1)[:, None]
        unlucky = np.append(0, np.random.default_rng([self.seed, 2]).poisson(1, RESAMPLES))

        best = [self.calibration.probabilities(log_odds).max(axis=1) for log_odds in self.log_odds]
        anonymous_best, rows = self.calibration.probabilities(self.anonymous).max(axis=1), []
        for threshold in THRESHOLDS:
            is_given = np.array(best) >= threshold
            right_counts, wrong_counts = (
                np.column_stack([self._sum_by_bucket(flags) for flags in is_given & outcome])
                for outcome in (self._is_first_right, ~self._is_first_right)
            )
            right, wrong = ((weights * (resamples @ counts)).sum(axis=1) for counts in (right_counts, wrong_counts))
            # With no mistakes to resample, the bootstrap would be certain. So add one wrong session, and one stranger
            # who passes for a known person in as many sessions as a typical match has.
            typical = np.square(right_counts[:, 0]).sum() / max(right_counts[:, 0].sum(), 1)
            wrong += unlucky * (1 / len(self.owners) + weights[:, -1] * typical)
            # No more can be right than the anonymous sessions that really pass the threshold allow.
            passing = int(np.count_nonzero(anonymous_best >= threshold))
            right = np.clip(passing / len(anonymous_best) - wrong, 0, right)
            precisions = right / np.maximum(right + wrong, TINY)
            rows.append(
                AttributionAtThreshold(
                    threshold=threshold,
                    sessions=passing,
                    precision=round(float(precisions[0]), 4) if passing else None,
                    precision_interval=np.percentile(precisions[1:], [10, 90]).round(4).tolist(),
                )
            )
        return rows

    @cached_property
    def _resamples(self) -> Floats:
        """How often each bucket of people counts: once in the first row, and then as in each resample."""
        return np.vstack([np.ones(BUCKETS), np.random.default_rng(self.seed).poisson(1, (RESAMPLES, BUCKETS))])

    @cached_property
    def _resampled_shares(self) -> Floats:
        resampled = np.random.default_rng([self.seed, 1]).poisson(self._anonymous_bins, (RESAMPLES, BINS))
        hidden = np.tensordot(self._resamples, self._bins_by_bucket, 1)
        return mixture(hidden, np.vstack([self._anonymous_bins, resampled]))

    @cached_property
    def _is_first_right(self) -> Flags:
        return np.take_along_axis(self.is_owner, self.log_odds.argmax(axis=2, keepdims=True), axis=2)[..., 0]

    @cached_property
    def _anonymous_bins(self) -> Floats:
        return np.bincount(bins_of(self.anonymous), minlength=BINS).astype(float)

    @cached_property
    def _bins_by_bucket(self) -> Floats:
        """The number of sessions, by bucket of people, way and bin."""
        cells = [self.owners % BUCKETS * BINS + bins_of(log_odds) for log_odds in self.log_odds]
        counts = [np.bincount(own, minlength=BUCKETS * BINS).reshape(BUCKETS, BINS) for own in cells]
        return np.stack(counts, axis=1, dtype=float)

    def _sum_by_bucket(self, values: Floats | Flags) -> Floats:
        return np.bincount(self.owners % BUCKETS, values, BUCKETS).astype(float)
