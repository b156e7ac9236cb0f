"""Graphs whose roles are known: houses, stars and cliques hung on a ring."""

from itertools import combinations

import numpy as np

SHAPES_OF_EACH_KIND = 20


def planted_roles(noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Edges and each node's role. Stars and cliques vary in size; `noise` is the share of random edges added."""
    rng = np.random.default_rng(seed)
    kinds = rng.permutation(["house", "star", "clique"] * SHAPES_OF_EACH_KIND)
    roles = ["ring"] * (3 * len(kinds))
    edges = [(node, (node + 1) % len(roles)) for node in range(len(roles))]
    for position, kind in enumerate(kinds):
        if kind == "house":
            parts = ["roof", "eaves", "eaves", "floor", "floor"]
            inner = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4)]
        elif kind == "star":
            parts = ["hub"] + ["leaf"] * rng.integers(4, 11)
            inner = [(0, leaf) for leaf in range(1, len(parts))]
        else:
            parts = ["gate"] + ["member"] * rng.integers(3, 7)
            inner = combinations(range(len(parts)), 2)
        edges += [(3 * position, len(roles)), *((len(roles) + a, len(roles) + b) for a, b in inner)]
        roles[3 * position] = f"holds a {kind}"
        roles += parts
    extra = rng.integers(0, len(roles), (round(noise * len(edges)), 2))
    return np.vstack([edges, extra]), np.array(roles)
