"""Cosine similarity: of given pairs, and the exact search for a vector's nearest nodes.

Scores are computed in float64 and rounded, so that equal vectors score exactly 1 and ties fall to the lower id.
"""

import numpy as np

from honestone.arrays import Floats, Ints, chunks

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
    candidates = candidates[candidates != exclude]
    scores = np.empty(len(candidates))
    for chunk in chunks(len(candidates), 1024):
        scores[chunk] = cosines(vectors[candidates[chunk]], query)
    best = np.argsort(-scores, kind="stable")[:count]
    return candidates[best], scores[best]
