"""Cosine similarity: of given pairs, and the exact search for a vector's nearest nodes.

Scores are computed in float64 and rounded, so that equal vectors score exactly 1 and ties fall to the lower id.
"""

import numpy as np

from honestone.numerics.arrays import Floats, Ints, chunks

DECIMALS = 6
SCAN_ERROR = 4e-6  # how far a float32 scan, and the rounding, can misplace a score


def cosines(left: Floats, right: Floats) -> Floats:
    """Row by row, or each row against one vector. A zero vector scores 0."""
    left, right = left.astype(np.float64), right.astype(np.float64)
    lengths = np.sqrt(np.vecdot(left, left) * np.vecdot(right, right))
    return (np.vecdot(left, right) / np.where(lengths > 0, lengths, 1)).round(DECIMALS) + 0.0  # type: ignore[no-any-return]


def nearest(
    vectors: Floats, norms: Floats, query: Floats, count: int, among: range, exclude: int | None
) -> tuple[Ints, Floats]:
    """The best `count` nodes and their scores, best first."""
    rows = slice(among.start, among.stop)
    lengths = norms[rows] * np.linalg.norm(query)
    rough = vectors[rows] @ query / np.where(lengths > 0, lengths, 1)
    wanted = min(count + 1, len(rough))
    candidates = among.start + np.flatnonzero(rough >= np.partition(rough, -wanted)[-wanted] - SCAN_ERROR)
    return best_of(candidates, vectors, query, count, exclude)


def best_of(candidates: Ints, vectors: Floats, query: Floats, count: int, exclude: int | None) -> tuple[Ints, Floats]:
    """Assumes that the candidates rise."""
    candidates = candidates[candidates != exclude]
    scored: list[Floats] = [np.empty(0)]
    perfect = 0
    for chunk in chunks(len(candidates), 1024):
        scored.append(cosines(vectors[candidates[chunk]], query))
        perfect += int(np.count_nonzero(scored[-1] == query.any()))
        if perfect >= count:  # the rest of a huge tie cannot do better
            break
    scores = np.concatenate(scored)
    best = np.argsort(-scores, kind="stable")[:count]
    return candidates[best], scores[best]
