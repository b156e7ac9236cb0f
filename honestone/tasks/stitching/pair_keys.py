"""An unordered pair of sessions as one 64-bit key, so that a set of pairs is a sorted array."""

import numpy as np

from honestone.numerics.arrays import Ints


def keys_of(pairs: Ints) -> Ints:
    return _keys(pairs[:, 0], pairs[:, 1])


def pairs_of(keys: Ints) -> Ints:
    """The lower session comes first. In a timeline, that is the earlier."""
    pairs = np.empty((len(keys), 2), np.int32)
    pairs[:, 0], pairs[:, 1] = keys >> 32, keys  # the cast keeps a key's lower half
    return pairs


def distinct_keys(partners: Ints, *more_keys: Ints) -> Ints:
    """`partners` has a row for each session, padded with -1."""
    sessions = np.arange(len(partners), dtype=np.int32)[:, None]
    keys = np.concatenate([_keys(sessions, partners).ravel(), *more_keys])
    keys.sort()
    keys = keys[np.searchsorted(keys, 0) :]  # the padding makes negative keys
    return np.append(keys[:1], keys[1:][keys[1:] != keys[:-1]])


def _keys(one: Ints, other: Ints) -> Ints:
    keys = np.minimum(one, other).astype(np.int64)
    keys <<= 32
    keys |= np.maximum(one, other)
    return keys
