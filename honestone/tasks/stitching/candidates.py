"""Find the pairs that are worth scoring: a bounded number for each session."""

import numpy as np
import scipy.sparse as sp

from honestone.kernels.overlap import best_rows
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import PerThread
from honestone.runtime.threads import blas_pool
from honestone.search.all_nodes import roughly_alike
from honestone.tasks.stitching.batches import map_batches
from honestone.tasks.stitching.pair_keys import distinct_keys
from honestone.tasks.stitching.profiles import Profiles, kernel_arrays

CANDIDATE_BUDGET = 1_500_000  # for a whole log, so that a small one gets more for each session
MIN_CANDIDATES, MAX_CANDIDATES = 10, 40  # for each session
SESSIONS_PER_BATCH = 2048


def candidates_per_session(session_count: int) -> int:
    return int(np.clip(CANDIDATE_BUDGET // session_count, MIN_CANDIDATES, MAX_CANDIDATES))


def first_candidates(profiles: Profiles, vectors: Floats) -> Ints:
    """Keys that pair each session with those that share its rarest values, have close vectors, or start next."""
    session_count, matrix = len(profiles), profiles.matrix
    count = candidates_per_session(session_count)
    minor_count = count // 8  # vectors and times give fewer candidates than values do

    next_in_time = np.arange(session_count)[:, None] + 1 + np.arange(minor_count)
    next_in_time[(next_in_time >= session_count) | np.isnan(profiles.times[:, :1])] = -1
    close_vectors: Ints = np.empty((session_count, 0), np.int32)
    if vectors.any():
        with blas_pool():
            close_vectors = roughly_alike(vectors, minor_count)
    idf = np.log((session_count + 1) * profiles.rarities / 2)
    shared_values = best_products((matrix * idf**2).tocsr(), matrix, count)
    return distinct_keys(np.hstack([shared_values, close_vectors, next_in_time]))


def best_products(left: sp.csr_array, right: sp.csr_array, count: int) -> Ints:
    """For each row of `left`, the other rows of `right` that have the largest dot products with it. -1 pads."""
    by_row, by_column = kernel_arrays(left), kernel_arrays(right.tocsc())
    row_count = left.shape[0]
    entries_read_per_row = 2 * count**2
    scratch = PerThread(lambda: np.zeros(row_count, np.float32))

    def search(rows: slice) -> Ints:
        return best_rows(by_row, by_column, rows.start, rows.stop, entries_read_per_row, count, scratch.get())

    return map_batches(search, row_count, SESSIONS_PER_BATCH)
