"""Each session's values weighed by their rarity, and the features of a pair that come from those and from time."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from honestone.kernels.overlap import extremes, overlaps
from honestone.numerics.arrays import Floats, Ints, reciprocal
from honestone.tasks.stitching.memory import DAY
from honestone.tasks.stitching.sessions import Sessions

OVERLAPS = ("shared_rarity", "rarest_shared", "cosine")
TIME_FEATURES = ("seconds_between", "sessions_between", "time_of_day_apart", "time_of_week_apart")


@dataclass(frozen=True)
class Profiles:
    attributes: list[str]
    indptr: Ints
    columns: Ints  # only values that two sessions or more have
    weights: Floats  # TF-IDF, of length one within each session's attribute
    kinds: Ints
    rarities: Floats  # 2 / the sessions that have the value, which means the same in a log of any size
    traits: Floats
    times: Floats  # each session's start and end

    @classmethod
    def of(cls, sessions: Sessions, limits: dict[str, float]) -> Self:
        """`limits` has the attributes to use, each with the most sessions that a value may be in and still count."""
        count, attributes = len(sessions), list(limits)
        kind_of = np.array([attributes.index(name) if name in limits else -1 for name in sessions.attributes], np.int8)
        used = kind_of[sessions.kinds] >= 0
        rows, kinds = sessions.rows[used], kind_of[sessions.kinds[used]]
        digests, columns, spread = np.unique(sessions.values[used], return_inverse=True, return_counts=True)
        kind_of_value = np.zeros(len(digests), np.int8)
        kind_of_value[columns] = kinds

        cell, cells = rows * np.int64(len(attributes)) + kinds, count * len(attributes)
        weights = (1 + np.log(sessions.visits[used])) * np.log((count + 1) / spread)[columns]
        weights *= reciprocal(np.sqrt(np.bincount(cell, weights**2, cells).astype(float)))[cell]
        sizes = np.bincount(cell, minlength=cells)
        commonness = np.bincount(cell, np.log(spread)[columns], cells) / np.maximum(sizes, 1) - (sizes == 0)
        timing = [sessions.events, np.nan_to_num(sessions.ends - sessions.starts)]
        traits = np.column_stack([sizes.reshape(count, -1), commonness.reshape(count, -1), *timing]).astype(np.float32)

        telling = (spread > 1) & (spread <= np.array(list(limits.values()))[kind_of_value])
        kept = telling[columns]
        entries = (
            weights[kept].astype(np.float32),
            (rows[kept], (np.cumsum(telling, dtype=np.int32) - 1)[columns[kept]]),
        )
        matrix = sp.csr_array(entries, shape=(count, np.count_nonzero(telling)))
        by_value = kind_of_value[telling], (2 / spread[telling]).astype(np.float32)
        return cls(
            attributes, *sparse_rows(matrix), *by_value, traits, np.column_stack([sessions.starts, sessions.ends])
        )

    def __len__(self) -> int:
        return len(self.traits)

    @property
    def matrix(self) -> Any:
        return sp.csr_array((self.weights, self.columns, self.indptr), shape=(len(self), len(self.kinds)))

    @property
    def names(self) -> list[str]:
        traits = [f"{name}_{trait}" for trait in ("values", "commonness") for name in self.attributes]
        return [
            *(f"{name}_{overlap}" for name in self.attributes for overlap in OVERLAPS),
            *(f"{end}_{trait}" for trait in (*traits, "events", "seconds") for end in ("lesser", "greater")),
            *TIME_FEATURES,
        ]

    def features(self, pairs: Ints) -> Floats:
        """The first of each pair is the earlier."""
        shared = overlaps(
            self.indptr, self.columns, self.weights, self.kinds, self.rarities, pairs, len(self.attributes)
        )
        (first_start, first_end), (second_start, _) = (self.times.take(end, axis=0).T for end in pairs.T)
        apart = second_start - first_start
        timing = [
            second_start - first_end,
            pairs[:, 1] - pairs[:, 0] + 0 * apart,
            _around(apart, DAY),
            _around(apart, 7 * DAY),
        ]
        return np.hstack([flat(shared), flat(extremes(self.traits, pairs)), np.transpose(timing)], dtype=np.float32)


def sparse_rows(matrix: Any) -> tuple[Ints, Ints, Floats]:
    """A CSR matrix's arrays, or a CSC one's, in the types that the kernels are compiled for."""
    matrix.sort_indices()
    return (
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def flat(features: Floats) -> Floats:
    return features.reshape(len(features), features.shape[1] * features.shape[2])


def _around(seconds: Floats, period: float) -> Floats:
    return abs(seconds - period * np.rint(seconds / period))  # type: ignore[no-any-return]
