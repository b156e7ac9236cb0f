"""Train the network without labels, on minibatches, with Adam."""

import math
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from honestone.embeddings.graphstone.network import HIDDEN, Batch, View, Weights, loss_and_gradient, weights_bytes
from honestone.errors import InputError
from honestone.kernels.adam import adam_step
from honestone.kernels.batches import sample_rows, walk_ends
from honestone.lazy import sp
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.peak_memory import FLOAT32
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool

PAIRS, NEGATIVES = 256, 64  # in each batch
PARTNER_STEPS = 5  # a node's partner is the end of a random walk of up to this many steps
MAX_NEIGHBOURS = 20  # a node with more has this many sampled
NEGATIVE_EXPONENT = 0.75  # negatives are drawn in proportion to their degree to this power, as in word2vec
REPORT_STEPS = 25  # how often progress is reported, and how many losses are averaged

# Training has diverged if a weight passes the first limit, or the final loss is this many times the initial one.
MAX_WEIGHT, MAX_LOSS_GROWTH = 1e6, 1.25


def default_steps(nodes: int, featured: bool) -> int:
    """At 3,000 nodes, 1,000 steps with features and 2,000 without. 64 times the nodes take twice the steps."""
    return round((1000 if featured else 2000) * math.pow(nodes / 3000, 1 / 6))


def training_bytes(nodes: int, input_width: int, dimensions: int, views: int) -> float:
    """`input_width` is that of all the views together."""
    in_batch = 2 * PAIRS + NEGATIVES
    touched = min(nodes, in_batch * (1 + MAX_NEIGHBOURS))
    first_layers = FLOAT32 * touched * (2 * input_width + 2 * views * HIDDEN)  # inputs, outputs and their gradients
    head = 8 * FLOAT32 * in_batch * dimensions  # four steps forward, and four back
    copies = 5  # the weights, two moments, and the gradients of this step and the last
    return first_layers + head + copies * weights_bytes(input_width, dimensions, views)


def batches(aggregator: SparseMatrix, rng: np.random.Generator) -> Iterator[Batch]:
    """An endless stream of random batches."""
    indptr, indices = aggregator.indptr, aggregator.indices
    degrees = np.diff(indptr)
    linked, cumulative_odds = np.flatnonzero(degrees), np.cumsum(degrees**NEGATIVE_EXPONENT)
    scratch = np.full(len(degrees), -1, np.int32)
    while True:
        starts = rng.choice(linked, PAIRS)
        partners = walk_ends(indptr, indices, starts, PARTNER_STEPS, int(rng.integers(2**62)))
        negatives = np.searchsorted(cumulative_odds, rng.random(NEGATIVES) * cumulative_odds[-1], side="right")
        nodes, seed = np.concatenate([starts, partners, negatives]), int(rng.integers(2**62))
        touched, row_starts, columns, values = sample_rows(
            indptr, indices, aggregator.weights, nodes, MAX_NEIGHBOURS, seed, scratch
        )
        gather = sp.csr_array((values, columns, row_starts), shape=(2 * len(nodes), len(touched)))
        yield Batch(PAIRS, touched, gather)


def train(
    weights: Weights, views: Sequence[View], stream: Iterator[Batch], steps: int, rate: float, progress: Progress
) -> list[float]:
    """Change `weights` in place, and return each step's loss."""
    moments = {name: np.zeros((2, values.size), np.float32) for name, values in weights.items()}
    losses: list[float] = []
    # NumPy would warn of overflow while training diverges, which is reported below as an error.
    with blas_pool() as pool, warnings.catch_warnings(category=RuntimeWarning, action="ignore"):
        for step, batch in enumerate(islice(stream, steps), start=1):
            loss, gradient = loss_and_gradient(weights, views, batch, pool)
            for name, weight_gradient in gradient.items():
                adam_step(weights[name].reshape(-1), weight_gradient.reshape(-1), moments[name], step, rate)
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
