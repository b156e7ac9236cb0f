"""Train the network without labels, on minibatches, with Adam."""

import math
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import scipy.sparse as sp

from honestone.embeddings.graphstone.network import Batch, View, Weights, loss_and_gradient
from honestone.errors import InputError
from honestone.kernels.adam import adam_step
from honestone.kernels.batches import sample_rows, walk_from
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.progress import Progress
from honestone.runtime.threads import blas_pool

PAIRS, NEGATIVES = 256, 64
PARTNER_STEPS = 5
MOST_NEIGHBOURS = 20
REPORT_STEPS = 25


def default_steps(nodes: int, featured: bool) -> int:
    """1,000 with features at 3,000 nodes, 2,000 without, and twice that for 64 times the nodes."""
    return round((1000 if featured else 2000) * math.pow(nodes / 3000, 1 / 6))


def batches(aggregator: SparseMatrix, rng: np.random.Generator) -> Iterator[Batch]:
    indptr, indices = aggregator.indptr, aggregator.indices
    degrees = np.diff(indptr)
    linked, popularity = np.flatnonzero(degrees), np.cumsum(degrees**0.75)
    slot_of = np.full(len(degrees), -1, np.int32)
    while True:
        starts = rng.choice(linked, PAIRS)
        partners = walk_from(indptr, indices, starts, PARTNER_STEPS, int(rng.integers(2**62)))
        negatives = np.searchsorted(popularity, rng.random(NEGATIVES) * popularity[-1], side="right")
        nodes, seed = np.concatenate([starts, partners, negatives]), int(rng.integers(2**62))
        touched, *gather = sample_rows(indptr, indices, aggregator.weights, nodes, MOST_NEIGHBOURS, seed, slot_of)
        yield Batch(PAIRS, touched, sp.csr_array(tuple(gather[::-1]), shape=(2 * len(nodes), len(touched))))


def train(
    weights: Weights, views: Sequence[View], stream: Iterator[Batch], steps: int, rate: float, progress: Progress
) -> list[float]:
    """Change `weights` in place, and return each step's loss."""
    moments = {name: np.zeros((2, values.size), np.float32) for name, values in weights.items()}
    losses: list[float] = []
    with blas_pool() as pool, warnings.catch_warnings(category=RuntimeWarning, action="ignore"):
        for step, batch in enumerate(islice(stream, steps), start=1):
            loss, gradient = loss_and_gradient(weights, views, batch, pool)
            for name, slopes in gradient.items():
                adam_step(weights[name].reshape(-1), slopes.reshape(-1), moments[name], step, rate)
            losses.append(loss)
            if not np.isfinite(loss):
                break
            if step % REPORT_STEPS == 1:
                progress("training", step / steps, loss=round(float(np.mean(losses[-REPORT_STEPS:])), 4))
    bounded = all((abs(values) < 1e6).all() for values in weights.values())
    if not (bounded and np.mean(losses[-REPORT_STEPS:]) < 1.25 * losses[0]):
        raise InputError(
            f"Training diverged: the loss went from {losses[0]:.2f} to {losses[-1]:.2f} by step {len(losses)}. "
            "Lower `learning_rate`."
        )
    return losses
