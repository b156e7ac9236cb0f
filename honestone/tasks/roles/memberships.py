"""Each node as a mixture of roles: the weighted mean of their centres that is nearest to its vector."""

import numpy as np

from honestone.kernels.hull import fit_shares
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.runtime.peak_memory import FLOAT32, INT32

MIN_SHARE = 0.01  # a smaller one is given to the node's other roles
USUAL_ROLES_OF_A_NODE = 4


def has_mixtures(vectors: Floats, centres: Floats) -> bool:
    """Non-negative vectors are sums of parts, none of which cancels another. So a share of one means something."""
    return len(centres) > 1 and bool(centres.min() >= 0 and vectors.min() >= 0)


def memberships(vectors: Floats, roles: Ints, centres: Floats, metric: Floats) -> tuple[Ints, Ints, Floats]:
    """A node, a role and a share, for each role that a node has some of. By node, and then the largest share first."""
    normals = centres @ metric
    gram, parts = normals @ centres.T, []
    for rows in chunks(len(vectors), 16384):
        products = vectors[rows] @ normals.T
        shares = np.empty_like(products)
        fit_shares(gram, products, roles[rows], shares)
        shares[shares < np.minimum(MIN_SHARE, shares.max(axis=1, keepdims=True))] = 0
        shares /= shares.sum(axis=1, keepdims=True)
        order = np.argsort(-shares, axis=1, kind="stable").astype(np.int32)
        shares = np.take_along_axis(shares, order, axis=1).astype(np.float32)
        nodes, places = np.nonzero(shares)
        parts.append(((rows.start + nodes).astype(np.int32), order[nodes, places], shares[nodes, places]))
    nodes, mixed_roles, shares = map(np.concatenate, zip(*parts, strict=True))
    return nodes, mixed_roles, shares


def memberships_bytes(nodes: int) -> int:
    row = 3 * INT32 + FLOAT32  # a node, a role, its name and a share
    return 2 * USUAL_ROLES_OF_A_NODE * row * nodes  # in parts, and joined
