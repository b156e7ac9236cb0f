"""A bounded number of pairs for each session that are worth scoring. Pairs are kept as sorted keys."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from honestone.kernels.overlap import best_rows
from honestone.numerics.arrays import Array, Floats, Ints, chunks
from honestone.runtime.threads import blas_pool
from honestone.search.all_nodes import roughly_alike
from honestone.tasks.stitching.profiles import Profiles, sparse_rows


def keys_of(pairs: Ints) -> Ints:
    one, other = pairs.T.astype(np.int64)
    return np.minimum(one, other) << 32 | np.maximum(one, other)  # type: ignore[no-any-return]


def pairs_of(keys: Ints) -> Ints:
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)


def allowance(sessions: int) -> int:
    """Candidates for each session from each source. A small log can afford more."""
    return int(np.clip(1_500_000 // sessions, 10, 40))


def first_candidates(profiles: Profiles, vectors: Floats) -> Ints:
    """Those that share the rarest values, those with the closest vectors, and the next in time."""
    count, matrix = allowance(len(profiles)), profiles.matrix
    weighted = matrix * (np.log((len(profiles) + 1) * profiles.rarities / 2) ** 2)
    following = np.arange(len(profiles))[:, None] + 1 + np.arange(count // 8)
    following[(following >= len(profiles)) | np.isnan(profiles.times[:, :1])] = -1
    with blas_pool():
        alike = roughly_alike(vectors, count // 8)
    return distinct_keys(np.hstack([best_products(weighted.tocsr(), matrix, count), alike, following]))


def best_products(left: Any, right: Any, count: int) -> Ints:
    """For each row of `left`, the rows of `right` that have the largest products with it."""
    by_row, by_column, own = sparse_rows(left), sparse_rows(right.tocsc()), threading.local()
    rows = left.shape[0]

    def best_of(piece: slice) -> Ints:
        if not hasattr(own, "scores"):
            own.scores = np.zeros(rows, np.float32)
        return best_rows(by_row, by_column, piece.start, piece.stop, 2 * count**2, count, own.scores)

    return in_pieces(best_of, rows, 2048)


def distinct_keys(partners: Ints, *more: Ints) -> Ints:
    """From a row of partners for each session, padded with -1, and any further keys."""
    rows, columns = np.nonzero(partners >= 0)
    keys = np.sort(np.concatenate([keys_of(np.column_stack([rows, partners[rows, columns]])), *more]))
    return keys[np.diff(keys, prepend=-1) > 0]


def in_pieces(work: Callable[[slice], Array], length: int, size: int = 16384) -> Array:
    with blas_pool() as pool:
        return np.concatenate(list(pool.map(work, list(chunks(length, size)) or [slice(0, 0)])))
