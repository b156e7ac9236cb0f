"""Anonymous random walks: each node of a walk is replaced by the rank of its first visit (7 3 7 9 is 1 2 1 3).

A walk is packed into one integer, its *word*, at four bits a step. So it must have at most 15 nodes.

A step reads memory twice at random: the node's row, then one of its entries. A block of walks takes each step
together, so that those reads are prefetched and overlap, and the draws and comparisons are vectorised.
"""

import numpy as np
from numba import prange

from honestone.kernels.draws import draw, draw_below
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel, serial
from honestone.numerics.arrays import Ints

BITS_PER_STEP = 4
BLOCK_WALKS = 256  # at least this many walk together, unless the starts run out


@parallel
def anonymous_walks(indptr: Ints, indices: Ints, starts: Ints, length: int, seed: int, words: Ints) -> None:
    """Fill a row of `words` for each start. A node with no edges has no walks, and gets zeros."""
    walks = words.shape[1]
    block_rows = -(-BLOCK_WALKS // walks)
    for block in prange(-(-len(starts) // block_rows)):
        rows = slice(block * block_rows, (block + 1) * block_rows)
        _walk_block(indptr, indices, starts[rows], length, seed, words[rows])


@serial
def _walk_block(indptr: Ints, indices: Ints, starts: Ints, length: int, seed: int, words: Ints) -> None:
    walks = words.shape[1]
    visited = np.empty((length, words.size), np.uint32)
    streams, numbers = np.empty(words.size, np.int64), np.empty(words.size, np.int64)
    count = 0
    for start in starts:
        for number in range(walks if indptr[start + 1] > indptr[start] else 0):
            visited[0, count], streams[count], numbers[count] = start, draw(seed, start), number
            count += 1

    entries, choices = np.empty(count, np.int64), np.empty(count, np.int64)
    for step in range(1, length):
        for walk in range(count):
            node = visited[step - 1, walk]
            entries[walk], choices[walk] = indptr[node], indptr[node + np.uint32(1)] - indptr[node]
        for walk in range(count):
            entries[walk] += draw_below(choices[walk], streams[walk], step * walks + numbers[walk])
        for walk in range(count):
            prefetch(indices, entries[walk])
        for walk in range(count):
            visited[step, walk] = indices[np.uint64(entries[walk])]
            prefetch(indptr, visited[step, walk])

    packed, walk = _anonymised(visited, count), 0
    for row, start in enumerate(starts):
        is_linked = indptr[start + 1] > indptr[start]
        for number in range(walks):
            words[row, number] = packed[np.uint64(walk + number)] if is_linked else 0
        walk += walks * is_linked


@serial
def _anonymised(visited: Ints, count: int) -> Ints:
    """The words of the first `count` columns of `visited`, which has a row for each step."""
    ranks, words = np.empty(visited.shape, np.int32), np.empty(count, np.int64)
    distinct = np.empty(count, np.int32)  # how many different nodes each walk has visited
    distinct[:], words[:] = 0, 0
    for step in range(len(visited)):
        nodes, rank = visited[step], ranks[step]
        for walk in range(count):
            rank[walk] = distinct[walk] + 1
        for earlier in range(step - 1):
            earlier_nodes, earlier_rank = visited[earlier], ranks[earlier]
            for walk in range(count):
                # A revisit's rank is lower than a new node's.
                rank[walk] = min(rank[walk], earlier_rank[walk] + len(visited) * (earlier_nodes[walk] != nodes[walk]))
        for walk in range(count):
            distinct[walk] = max(distinct[walk], rank[walk])
            words[walk] = (words[walk] << BITS_PER_STEP) | rank[walk]
    return words
