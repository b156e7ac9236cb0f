"""Anonymous random walks: each node of a walk is replaced by the rank of its first visit (7 3 7 9 is 1 2 1 3).

A walk is packed into one integer, its *word*, at four bits a step. So it must have at most 15 nodes. All of a node's
walks take each step together, which lets their cache misses overlap and their comparisons be vectorised.
"""

import numpy as np
from numba import prange

from honestone.kernels.draws import draw, draw_below
from honestone.kernels.jit import parallel
from honestone.numerics.arrays import Ints

BITS_PER_STEP = 4


@parallel
def anonymous_walks(indptr: Ints, indices: Ints, starts: Ints, length: int, seed: int, words: Ints) -> None:
    """Fill a row of `words` for each start. A node with no edges has no walks, and gets zeros."""
    walks = words.shape[1]
    for row in prange(len(starts)):
        start = starts[row]
        words[row] = indptr[start + 1] > indptr[start]  # every walk begins with rank 1
        if not words[row, 0]:
            continue
        stream, entries = draw(seed, start), np.empty(walks, np.int64)
        visited, ranks = np.full((length, walks), start, np.int32), np.ones((length, walks), np.int32)
        distinct = np.ones(walks, np.int32)  # how many different nodes each walk has visited
        for step in range(1, length):
            for walk in range(walks):
                node = visited[step - 1, walk]
                entries[walk] = indptr[node] + draw_below(indptr[node + 1] - indptr[node], stream, step * walks + walk)
            for walk in range(walks):
                visited[step, walk], ranks[step, walk] = indices[entries[walk]], distinct[walk] + 1
            for earlier in range(step - 1):
                for walk in range(walks):
                    is_revisit = visited[earlier, walk] == visited[step, walk]
                    ranks[step, walk] = ranks[earlier, walk] if is_revisit else ranks[step, walk]
            for walk in range(walks):
                distinct[walk] = max(distinct[walk], ranks[step, walk])
                words[row, walk] = (words[row, walk] << BITS_PER_STEP) | ranks[step, walk]
