"""An unordered pair of sessions as one 64-bit key, so that a set of pairs is a sorted array."""

import numpy as np

from honestone.numerics.arrays import Ints


def keys_of(pairs: Ints) -> Ints:
    one, other = pairs.T.astype(np.int64)
    return np.minimum(one, other) << 32 | np.maximum(one, other)  # type: ignore[no-any-return]


def pairs_of(keys: Ints) -> Ints:
    """The lower session comes first. In a timeline, that is the earlier."""
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)


def distinct_keys(partners: Ints, *more_keys: Ints) -> Ints:
    """`partners` has a row for each session, padded with -1."""
    rows, columns = np.nonzero(partners >= 0)
    keys = np.sort(np.concatenate([keys_of(np.column_stack([rows, partners[rows, columns]])), *more_keys]))
    return keys[np.diff(keys, prepend=-1) > 0]
