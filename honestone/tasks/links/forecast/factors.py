"""Two models of who links to whom, fitted to the past alone: low-rank factors, and EASE for users and items."""

import numpy as np
import scipy.linalg
import scipy.sparse as sp

from honestone.embeddings.hone.local_factor import leading_vectors
from honestone.embeddings.hone.operators import Operator
from honestone.kernels import lanes, panels
from honestone.kernels.recent_paths import ItemModel
from honestone.numerics.arrays import Floats, Ints
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.threads import one_blas_thread
from honestone.tasks.links.forecast.past import Past, fading

RANK = 16  # a graph with two sides takes twice as many, since its eigenvalues come in pairs
HALF_LIFE, OLD_WEIGHT = 4, 0.3  # a link's weight fades from 1 to OLD_WEIGHT
ITEM_WORK = 500_000_000  # divided by the users, this is how many items EASE covers
MIN_ITEMS, MAX_ITEMS = 256, 2048
RIDGE, MIN_RIDGE = 8, 5  # as a multiple of an item's mean squared weight, and at least


def low_rank_factors(past: Past, seed: int) -> tuple[Floats, Floats]:
    """Factors F and signs s, such that `F diag(s) F'` is near the adjacency matrix, with hubs and old links damped."""
    weights = link_weights(past) * np.sqrt(past.partner_damping * _damping(past.degrees).repeat(past.degrees))
    # Among the known nodes alone, so that the random start does not depend on which nodes are to come.
    matrix = SparseMatrix(
        np.append(past.indptr[past.known], len(weights)), past.known_positions[past.partner_nodes], weights
    )
    rank = 2 * RANK if past.setup.two_sided else RANK
    basis, work = lanes.panel(len(matrix), rank), lanes.panel(2 * len(matrix), rank).reshape(2, -1, rank)
    operator = Operator([matrix], None)
    leading_vectors(operator, operator, rank, seed, basis, work)
    with one_blas_thread():
        eigenvalues, axes = np.linalg.eigh((basis.T @ matrix.multiply(basis, work[0])).astype(np.float64))
    panels.transform(basis, np.ascontiguousarray(axes * np.sqrt(abs(eigenvalues))))
    return past.for_all_nodes(basis), np.sign(eigenvalues).astype(np.float32)


def item_model(past: Past, users: range, items: range, activity: Floats) -> ItemModel:
    """EASE (Steck, 2019) over the most active items: a ridge regression of each item on all of the others."""
    count = int(np.clip(ITEM_WORK // len(users), MIN_ITEMS, MAX_ITEMS))
    busiest = items.start + np.argsort(-activity[items.start : items.stop], kind="stable")[:count].astype(np.int32)
    busiest = busiest[past.degrees[busiest] > 0]
    row_of = np.full(past.node_count, -1, np.int32)
    row_of[busiest] = np.arange(len(busiest))

    columns = row_of[past.partner_nodes]
    kept = (columns >= 0) & (past.ranks < past.setup.max_partners)
    indptr = np.cumulative_sum(kept, include_initial=True)[past.indptr]
    ratings = sp.csr_array((link_weights(past)[kept], columns[kept], indptr), shape=(past.node_count, len(busiest)))
    gram = (ratings.T @ ratings).toarray()
    gram[np.diag_indices_from(gram)] += max(MIN_RIDGE, RIDGE * gram.diagonal().mean())
    precision = _inverse(gram)
    weights = -precision / precision.diagonal()
    np.fill_diagonal(weights, 0)
    return ItemModel(busiest, row_of, np.ascontiguousarray(weights, np.float32))


def no_item_model() -> ItemModel:
    return ItemModel(np.empty(0, np.int32), np.empty(0, np.int32), np.empty((0, 0), np.float32))


def _inverse(gram: Floats) -> Floats:
    with one_blas_thread():
        return scipy.linalg.inv(gram, overwrite_a=True, check_finite=False)


def link_weights(past: Past) -> Floats:
    return OLD_WEIGHT + (1 - OLD_WEIGHT) * fading(past.entry_ages, HALF_LIFE)


def _damping(degrees: Ints) -> Floats:
    return (np.maximum(degrees, 1) ** -0.5).astype(np.float32)
