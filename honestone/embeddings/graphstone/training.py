"""Train the network without labels, on minibatches, with Adam."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice

import numpy as np

from honestone.embeddings.graphstone.network import HIDDEN, Batch, View, Weights, loss_and_gradient, weights_bytes
from honestone.errors import InputError
from honestone.kernels.adam import adam_step
from honestone.kernels.batches import sample_rows, walk_ends
from honestone.kernels.jit import thread_count
from honestone.lazy import sp
from honestone.numerics.arrays import Floats, Ints, reciprocal
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours
from honestone.runtime.peak_memory import FLOAT32
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool

STEPS_WITH_FEATURES, STEPS_WITHOUT_FEATURES = 500, 1000  # by default; the network does not grow with the graph
BATCHES_PER_STEP = 2  # each on a thread of its own; a step follows the sum of their gradients
PAIRS = 128  # in each batch
PARTNER_STEPS = 5  # a node's partner is the end of a random walk of up to this many steps
MAX_NEIGHBOURS = 6  # a node with more has this many sampled
NEGATIVE_EXPONENT = 0.75  # negatives count in proportion to their degree to this power, as in word2vec
WARM_UP_SHARE, COOL_DOWN_SHARE = 0.05, 0.4  # of the steps, in which the learning rate rises and falls
REPORT_STEPS = 25  # how often progress is reported, and how many losses are averaged

# Training has diverged if a weight passes the first limit, or the final loss is this many times the initial one.
MAX_WEIGHT, MAX_LOSS_GROWTH = 1e6, 1.25


def training_bytes(nodes: int, input_width: int, dimensions: int, views: int) -> float:
    """`input_width` is that of all the views together."""
    in_batch = 2 * PAIRS
    touched = min(nodes, in_batch * (1 + MAX_NEIGHBOURS))
    first_layers = FLOAT32 * touched * (2 * input_width + 2 * views * HIDDEN)  # inputs, outputs and their gradients
    head = 8 * FLOAT32 * in_batch * dimensions  # four steps forward, and four back
    copies = 3 + 2 * BATCHES_PER_STEP  # the weights, two moments, and the gradients of this step and the last
    return BATCHES_PER_STEP * (first_layers + head) + copies * weights_bytes(input_width, dimensions, views)


def batches(aggregator: SparseMatrix, rng: np.random.Generator) -> Iterator[Batch]:
    """An endless stream of random batches."""
    indptr, indices = aggregator.indptr, aggregator.indices
    linked, importance = np.flatnonzero(np.diff(indptr)), negative_importance(indptr, indices)
    scratch = np.full(len(aggregator), -1, np.int32)
    while True:
        starts = rng.choice(linked, PAIRS)
        partners = walk_ends(indptr, indices, starts, PARTNER_STEPS, int(rng.integers(2**62)))
        nodes, seed = np.concatenate([starts, partners]), int(rng.integers(2**62))
        touched, row_starts, columns, values = sample_rows(
            indptr, indices, aggregator.weights, nodes, MAX_NEIGHBOURS, seed, scratch
        )
        gather = sp.csr_array((values, columns, row_starts), shape=(2 * len(nodes), len(touched)))
        yield Batch(touched, gather, importance[nodes])


def negative_importance(indptr: Ints, indices: Ints) -> Floats:
    """How much each node should count as a negative, over how often it is in a batch as a start or a partner.

    With these weights a batch's own nodes can be its negatives, and none need be computed for that alone.
    """
    degrees, step = np.diff(indptr).astype(float), mean_over_neighbours(indptr, indices)
    visits_per_edge = reciprocal(degrees)  # by one walk from every node
    appearances = np.ones(len(degrees))
    for _ in range(PARTNER_STEPS):
        visits_per_edge = step.multiply_vector(visits_per_edge)
        appearances += degrees * visits_per_edge / PARTNER_STEPS
    return np.asarray(degrees**NEGATIVE_EXPONENT / appearances, np.float32)


def rate_share(step: int, steps: int) -> float:
    """The share of the learning rate at a step, counted from 1. Its fall at the end averages out the batches' noise."""
    return min(step / (WARM_UP_SHARE * steps), 1, (steps + 1 - step) / (COOL_DOWN_SHARE * steps))


def train(
    weights: Weights, views: Sequence[View], stream: Iterator[Batch], steps: int, rate: float, progress: Progress
) -> list[float]:
    """Change `weights` in place, and return each step's loss."""
    moments = {name: np.zeros((2, values.size), np.float32) for name, values in weights.items()}
    losses: list[float] = []
    # NumPy would warn of overflow while training diverges, which is reported below as an error.
    with blas_pool() as pool, warnings.catch_warnings(category=RuntimeWarning, action="ignore"):
        for step in range(1, steps + 1):
            loss, gradient = _step_gradient(weights, views, stream, pool)
            step_rate = rate * rate_share(step, steps)
            for name, weight_gradient in gradient.items():
                adam_step(weights[name].reshape(-1), weight_gradient.reshape(-1), moments[name], step, step_rate)
            losses.append(loss)
            if not np.isfinite(loss):
                break
            if step % REPORT_STEPS == 1:
                progress("training", step / steps, loss=round(float(np.mean(losses[-REPORT_STEPS:])), 4))
    weights_are_bounded = all((abs(values) < MAX_WEIGHT).all() for values in weights.values())
    if not (weights_are_bounded and np.mean(losses[-REPORT_STEPS:]) < MAX_LOSS_GROWTH * losses[0]):
        raise InputError(
            f"Training diverged: the loss went from {losses[0]:.2f} to {losses[-1]:.2f} by step {len(losses)}. "
            "Lower `learning_rate`."
        )
    return losses


def _step_gradient(
    weights: Weights, views: Sequence[View], stream: Iterator[Batch], pool: Executor
) -> tuple[float, Weights]:
    """The mean loss and the total gradient of the next batches. This thread takes one, sooner than another could."""
    first, *others = islice(stream, BATCHES_PER_STEP)
    compute = partial(loss_and_gradient, weights, views)
    pending = pool.map(compute, others) if thread_count() > 1 else map(compute, others)
    loss, gradient = compute(first)
    for other_loss, other_gradient in pending:
        loss += other_loss
        for name, values in gradient.items():
            values += other_gradient[name]
    return loss / BATCHES_PER_STEP, gradient
