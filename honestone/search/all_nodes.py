"""A few near neighbours for every node at once, where a rough answer will do.

The vectors are put in an order that keeps similar ones together, and faiss searches each block of that order exactly.
Blocks have a fixed size, so the cost is linear however many vectors are identical. Few vectors make a single block.
"""

import math

import numpy as np

from honestone.lazy import faiss
from honestone.numerics.arrays import Flags, Floats, Ints, chunks, reciprocal
from honestone.runtime.peak_memory import FLOAT32, INT64, THREADS, vector_bytes
from honestone.runtime.threads import blas_pool

MANY_VECTORS = 20_000
BLOCK_ROWS, BLOCK_ROWS_FOR_MANY = 4096, 256
FAISS_COLUMNS = 1024  # the targets that faiss multiplies by at once
PLANES = 16
MEDIAN_SAMPLE_ROWS = 4096


def roughly_alike(vectors: Floats, count: int, groups: Flags | None = None) -> Ints:
    """For each vector, a row of `count` others that are close by cosine, closest first and padded with -1.

    With `groups`, a vector's neighbours all come from the other group.
    """
    neighbours = np.full((len(vectors), count), -1, np.int32)

    def search(block: Ints) -> None:
        # For this thread only. OpenMP then starts no threads, and no result depends on their number.
        faiss.omp_set_num_threads(1)
        if groups is None:
            neighbours[block] = _nearest(vectors, block, block, count)
            return
        inside, outside = block[groups[block]], block[~groups[block]]
        if len(inside) and len(outside):
            neighbours[inside] = _nearest(vectors, inside, outside, count)
            neighbours[outside] = _nearest(vectors, outside, inside, count)

    block_rows = BLOCK_ROWS if len(vectors) <= MANY_VECTORS else BLOCK_ROWS_FOR_MANY
    with blas_pool() as pool:
        order = _order_by_planes(vectors)
        list(pool.map(search, (order[rows] for rows in chunks(len(order), block_rows))))
    return neighbours


def searching_bytes(count: int, dimensions: int) -> float:
    """The peak of `roughly_alike` for so many vectors, beside its answer."""
    block_rows = min(count, BLOCK_ROWS if count <= MANY_VECTORS else BLOCK_ROWS_FOR_MANY)
    queries_and_targets, products = 2 * vector_bytes(block_rows, dimensions), FLOAT32 * block_rows * FAISS_COLUMNS
    ordering = (FLOAT32 + 1 + INT64) * PLANES * count  # the projections, their signs, and those as integers
    return max(ordering, min(THREADS, math.ceil(count / block_rows)) * (queries_and_targets + products))


def _order_by_planes(vectors: Floats) -> Ints:
    """Sort the vectors by which side of some random planes they lie on, as locality-sensitive hashing does."""
    # By hand, because faiss's IVF index took five times the CPU time for 300,000 nodes. Its k-means cells hold more
    # of the true neighbours, but on 50,000 nodes they made no more of the suggested links right.
    planes = np.random.default_rng(0).standard_normal((vectors.shape[1], PLANES), np.float32)
    projections = vectors @ planes
    sample = projections[:: len(projections) // MEDIAN_SAMPLE_ROWS + 1]
    is_above = projections > np.median(sample, axis=0)
    hashes = is_above @ (1 << np.arange(PLANES))
    return np.argsort(hashes, kind="stable")


def _nearest(vectors: Floats, queries: Ints, targets: Ints, count: int) -> Ints:
    """For each of the rows `queries`, its nearest among the rows `targets`, other than itself."""
    # A query's length does not change the order of its targets, so only the targets are scaled.
    unit_targets = vectors[targets]
    unit_targets *= reciprocal(np.sqrt(np.einsum("ij,ij->i", unit_targets, unit_targets)))[:, None]
    _, positions = faiss.knn(vectors[queries], unit_targets, count + 1, faiss.METRIC_INNER_PRODUCT)
    nearest = np.where(positions >= 0, targets[positions], -1)
    itself_last = np.argsort(nearest == queries[:, None], axis=1, kind="stable")
    return np.take_along_axis(nearest, itself_last[:, :count], axis=1)
