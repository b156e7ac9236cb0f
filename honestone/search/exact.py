"""Cosine similarity, and the exact search for the nodes that are most similar to a vector.

Scores are computed in float64 and rounded, so that equal vectors score exactly 1 and a tie goes to the lower id.
"""

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints, chunks

DECIMALS = 6
SCAN_ERROR = 4e-6  # how far a float32 scan, and the rounding, can misplace a score
CHUNK_ROWS = 1024  # candidates that are scored in float64 at a time
MAX_GATHERED_SHARE = 0.25  # if more of the vectors are allowed, it is quicker to read them all in order


def cosines(left: Floats, right: Floats) -> Floats:
    """The cosine of each row of `left` with the same row of `right`, or with one vector. A zero vector scores 0."""
    left, right = left.astype(np.float64), right.astype(np.float64)
    lengths = np.sqrt(np.vecdot(left, left) * np.vecdot(right, right))
    scores = np.vecdot(left, right) / np.where(lengths > 0, lengths, 1)
    # Adding zero turns -0.0 into 0.0.
    return scores.round(DECIMALS) + 0.0  # type: ignore[no-any-return]


def nearest(
    vectors: Floats, norms: Floats, query: Floats, count: int, among: range, exclude: int | None
) -> tuple[Ints, Floats]:
    """The `count` nodes in `among` that are most similar to `query`, and their scores, best first.

    A quick float32 scan keeps every node that might be among the best, and only those are scored in float64.
    """
    rows = slice(among.start, among.stop)
    candidates = among.start + _contenders(vectors[rows] @ query, norms[rows], query, count)
    return rank_candidates(candidates, vectors, query, count, exclude)


def nearest_allowed(
    vectors: Floats, norms: Floats, query: Floats, count: int, allowed: Flags, exclude: int | None
) -> tuple[Ints, Floats]:
    """As `nearest`, among the nodes that are flagged."""
    nodes = np.flatnonzero(allowed)
    if len(nodes) == 0:
        return nodes, np.empty(0)
    if len(nodes) > MAX_GATHERED_SHARE * len(vectors):
        products = (vectors @ query)[nodes]
    else:
        batches = chunks(len(nodes), CHUNK_ROWS)
        products = np.concatenate([vectors.take(nodes[batch], axis=0) @ query for batch in batches])
    return rank_candidates(nodes[_contenders(products, norms[nodes], query, count)], vectors, query, count, exclude)


def _contenders(products: Floats, norms: Floats, query: Floats, count: int) -> Ints:
    """The positions whose cosines might be among the best, given the vectors' float32 products with the query."""
    lengths = norms * np.linalg.norm(query)
    rough_scores = products / np.where(lengths > 0, lengths, 1)
    wanted = min(count + 1, len(rough_scores))  # one extra, in case the excluded node is among them
    cutoff = np.partition(rough_scores, -wanted)[-wanted] - SCAN_ERROR
    return np.flatnonzero(rough_scores >= cutoff)


def rank_candidates(
    candidates: Ints, vectors: Floats, query: Floats, count: int, exclude: int | None
) -> tuple[Ints, Floats]:
    """The best `count` candidates and their scores, best first. `candidates` must be sorted, for ties to hold."""
    candidates = candidates[candidates != exclude]
    score_chunks: list[Floats] = [np.empty(0)]
    perfect_score = 1 if query.any() else 0  # every node scores 0 against a zero vector
    perfect_count = 0
    for chunk in chunks(len(candidates), CHUNK_ROWS):
        score_chunks.append(cosines(vectors[candidates[chunk]], query))
        perfect_count += int(np.count_nonzero(score_chunks[-1] == perfect_score))
        if perfect_count >= count:  # later candidates could only tie, and would lose on their ids
            break
    scores = np.concatenate(score_chunks)
    best = np.argsort(-scores, kind="stable")[:count]
    return candidates[best], scores[best]
