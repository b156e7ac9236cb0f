"""A few near neighbours for every node at once, where a rough answer will do."""

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints, chunks


def roughly_alike(vectors: Floats, count: int, groups: Flags | None = None) -> Ints:
    """For each vector, some that are close by cosine; with `groups`, only those of another group. -1 pads.

    Vectors are sorted by which side of a few random planes they lie on, and compared within blocks of that order.
    """
    planes = np.random.default_rng(0).standard_normal((vectors.shape[1], 16), np.float32)
    shadows = vectors @ planes
    order = np.argsort(
        (shadows > np.median(shadows[:: len(shadows) // 4096 + 1], axis=0)) @ (1 << np.arange(16)), kind="stable"
    )
    alike = np.full((len(vectors), count), -1, np.int32)
    for block in chunks(len(order), 4096 if len(order) <= 20_000 else 256):
        nodes = order[block]
        unit = vectors[nodes]
        unit /= np.maximum(np.linalg.norm(unit, axis=1, keepdims=True), 1e-30)
        cosines = unit @ unit.T
        kinds = nodes if groups is None else groups[nodes]
        cosines[kinds[:, None] == kinds] = -2
        for rank in range(min(count, len(nodes))):
            best = cosines.argmax(axis=1)
            alike[nodes, rank] = np.where(cosines[np.arange(len(nodes)), best] > -2, nodes[best], -1)
            cosines[np.arange(len(nodes)), best] = -2
    return alike
