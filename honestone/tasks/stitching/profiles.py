"""Each session's values, weighted by their rarity, and the features of a pair that come from those and from time."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from honestone.data.digests import positions_in
from honestone.kernels.overlap import overlaps, pair_min_max
from honestone.numerics.arrays import Floats, Ints, chunks, reciprocal
from honestone.runtime.threads import blas_pool
from honestone.tasks.stitching.sessions import DAY, Sessions

OVERLAPS = ("shared_rarity", "rarest_shared", "cosine")  # what the `overlaps` kernel gives
EXTREMES = ("lesser", "greater")  # what the `pair_min_max` kernel gives
TIME_FEATURES = ("seconds_between", "sessions_between", "time_of_day_apart", "time_of_week_apart")
SESSIONS_PER_BATCH = 32_768


@dataclass(frozen=True)
class Profiles:
    """A CSR matrix with a row for each session, and a column for each value that two sessions or more have."""

    attributes: list[str]
    indptr: Ints
    columns: Ints
    weights: Floats  # TF-IDF, scaled to length one within each attribute of a session
    kinds: Ints  # each column's attribute
    rarities: Floats  # of each column: 2 / the sessions that have it, which means the same in a log of any size
    traits: Floats  # of each session: each attribute's number of values and their commonness; events; seconds
    times: Floats  # each session's start and end

    @classmethod
    def of(cls, sessions: Sessions, limits: dict[str, float]) -> Self:
        """`limits` has the attributes to use, each with the most sessions that a value may be in and still count."""
        attributes = list(limits)
        used = sessions.of_attributes(attributes)
        digests, frequencies = np.unique(used.values, return_counts=True)
        values = positions_in(digests, used.values)
        kind_of_value = np.zeros(len(frequencies), np.int8)
        kind_of_value[values] = used.kinds
        has_column = (frequencies > 1) & (frequencies <= np.array(list(limits.values()))[kind_of_value])
        column_of_value = np.where(has_column, np.cumsum(has_column, dtype=np.int32) - 1, -1)

        def describe(batch: slice) -> tuple[sp.csr_array, Floats]:
            own_values = values[used.indptr[batch.start] : used.indptr[batch.stop]]
            own, columns = used.take(np.arange(batch.start, batch.stop)), column_of_value[own_values]
            weights, traits = _weights_and_traits(own, frequencies[own_values], len(sessions))
            kept, shape = columns >= 0, (len(own), np.count_nonzero(has_column))
            matrix = sp.csr_array((weights[kept], (own.rows[kept], columns[kept])), shape=shape)
            return matrix, traits

        with blas_pool() as pool:
            matrices, traits = zip(*pool.map(describe, chunks(len(sessions), SESSIONS_PER_BATCH)), strict=True)
        return cls(
            attributes,
            *kernel_arrays(sp.vstack(matrices, format="csr")),
            kinds=kind_of_value[has_column],
            rarities=(2 / frequencies[has_column]).astype(np.float32),
            traits=np.vstack(traits),
            times=np.column_stack([sessions.starts, sessions.ends]),
        )

    def __len__(self) -> int:
        return len(self.traits)

    @property
    def matrix(self) -> sp.csr_array:
        return sp.csr_array((self.weights, self.columns, self.indptr), shape=(len(self), len(self.kinds)))

    @property
    def trait_names(self) -> list[str]:
        traits = [f"{attribute}_{trait}" for trait in ("values", "commonness") for attribute in self.attributes]
        return [*traits, "events", "seconds"]

    @property
    def feature_names(self) -> list[str]:
        return [
            *(f"{attribute}_{overlap}" for attribute in self.attributes for overlap in OVERLAPS),
            *(f"{extreme}_{trait}" for trait in self.trait_names for extreme in EXTREMES),
            *TIME_FEATURES,
        ]

    def features(self, pairs: Ints) -> Floats:
        """The first session of each pair must be the earlier."""
        shared = overlaps(
            self.indptr, self.columns, self.weights, self.kinds, self.rarities, pairs, len(self.attributes)
        )
        first_start, first_end = self.times.take(pairs[:, 0], axis=0).T
        second_start, _ = self.times.take(pairs[:, 1], axis=0).T
        seconds_apart = second_start - first_start
        time_features = [
            second_start - first_end,
            np.where(np.isnan(seconds_apart), np.nan, pairs[:, 1] - pairs[:, 0]),
            _cyclic_distance(seconds_apart, DAY),
            _cyclic_distance(seconds_apart, 7 * DAY),
        ]
        parts = [row_per_pair(shared), row_per_pair(pair_min_max(self.traits, pairs)), np.transpose(time_features)]
        return np.hstack(parts, dtype=np.float32)


def _weights_and_traits(sessions: Sessions, frequencies: Ints, log_size: int) -> tuple[Floats, Floats]:
    """For some of a log's sessions. `frequencies` says, for each entry, how many sessions of the log have its value."""
    # A cell is one attribute of one session.
    shape = len(sessions), len(sessions.attributes)
    cells, cell_count = sessions.rows * np.int64(shape[1]) + sessions.kinds, shape[0] * shape[1]
    weights = (1 + np.log(sessions.visits)) * np.log((log_size + 1) / frequencies)
    weights *= reciprocal(np.sqrt(np.bincount(cells, weights**2, cell_count).astype(float)))[cells]
    cell_sizes = np.bincount(cells, minlength=cell_count)
    commonness = np.bincount(cells, np.log(frequencies), cell_count) / np.maximum(cell_sizes, 1)
    commonness[cell_sizes == 0] = -1
    seconds = np.nan_to_num(sessions.ends - sessions.starts)
    traits = np.column_stack([cell_sizes.reshape(shape), commonness.reshape(shape), sessions.events, seconds])
    return weights.astype(np.float32), traits.astype(np.float32)


def kernel_arrays(matrix: sp.csr_array | sp.csc_array) -> tuple[Ints, Ints, Floats]:
    """A compressed matrix's three arrays, sorted and in the types that the kernels are compiled for."""
    matrix.sort_indices()
    return (
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def row_per_pair(features: Floats) -> Floats:
    """Flatten a kernel's last two axes. The width is spelled out because `-1` fails when there are no pairs."""
    return features.reshape(len(features), features.shape[1] * features.shape[2])


def _cyclic_distance(seconds: Floats, period: float) -> Floats:
    return abs(seconds - period * np.rint(seconds / period))  # type: ignore[no-any-return]
