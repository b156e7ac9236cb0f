"""Work on many pairs or sources, in batches that fit the processor's cache, on a pool of threads."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.runtime.threads import blas_pool
from honestone.tasks.links.forecast.features import pair_features
from honestone.tasks.links.forecast.snapshot import Snapshot

BATCH_PAIRS = 6000

T = TypeVar("T")


def in_batches(work: Callable[[slice], T], length: int, size: int) -> Iterator[T]:
    """There is always a batch, even if it is empty."""
    with blas_pool() as pool:
        yield from pool.map(work, list(chunks(length, max(size, 1))) or [slice(0, 0)])


def features_in_batches(snapshot: Snapshot, pairs: Ints) -> Floats:
    return np.hstack(list(in_batches(lambda rows: pair_features(snapshot, pairs[rows]), len(pairs), BATCH_PAIRS)))
