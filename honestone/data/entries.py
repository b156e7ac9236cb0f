"""The entries of a graph's matrix as integer keys, whose sorted order is that of its rows and columns.

A key packs an entry into one int64: its row, then its column, then its direction. Sorting keys is several times quicker
than scattering entries into their rows. The operations are in place, to save memory.
"""

from typing import NamedTuple

import numpy as np

from honestone.numerics.arrays import Floats, Ints

OUTWARD, INWARD = 1, 2  # the bits of `Graph.directions`
NODE_BITS, DIRECTION_BITS = 31, 2


class Entries(NamedTuple):
    """Distinct entries, in order."""

    places: Ints  # keys without their directions
    directions: Ints | None
    weights: Floats | None

    @property
    def columns(self) -> Ints:
        return np.asarray(self.places.astype(np.int32) & (2**NODE_BITS - 1))


def entry_keys(sources: Ints, targets: Ints, weights: Floats | None, directed: bool) -> tuple[Ints, Floats | None]:
    """The key and the weight of both entries of each edge. Self-loops are dropped."""
    is_kept = sources != targets
    sources, targets = sources[is_kept], targets[is_kept]
    keys = np.concatenate([sources, targets], dtype=np.int64)
    keys <<= NODE_BITS
    keys |= np.concatenate([targets, sources])
    keys <<= DIRECTION_BITS
    keys[: len(sources)] |= OUTWARD
    keys[len(sources) :] |= INWARD
    if weights is not None:
        weights = np.concatenate([weights[is_kept], weights[is_kept] * (not directed)], dtype=np.float64)
    return keys, weights


def sort_keys(keys: Ints, weights: Floats | None) -> Floats | None:
    """Sort the keys in place, and return their weights. Those of equal keys keep their order."""
    if weights is not None:
        weights = weights[np.argsort(keys, kind="stable")]
    keys.sort()
    return weights


def merge_repeats(keys: Ints, weights: Floats | None, directed: bool) -> Entries:
    """`keys` are sorted, so the repeats of an entry are side by side. They are overwritten."""
    directions = keys.astype(np.uint8) & (OUTWARD | INWARD)
    keys >>= DIRECTION_BITS
    is_first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return Entries(
        directions=np.bitwise_or.reduceat(directions, np.flatnonzero(is_first)) if directed else None,
        weights=None if weights is None else np.add.reduceat(weights, np.flatnonzero(is_first)),
        places=keys[is_first],
    )
