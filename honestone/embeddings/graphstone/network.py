"""The two-view network, its loss, and their gradient by hand.

A view of inputs V is `H = relu([V, P V] W)`, then `h = [H, P H] W'`, for the aggregator P. With one view the output
is `unit(h)`. With two, features and structure, it is `[unit(h_features), unit(u)]` for `u = tanh([both h]) W + b`.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import scipy.sparse as sp
from scipy.special import expit

from honestone.kernels import lanes
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.threads import blas_pool

HIDDEN = 100
NEGATIVE_WEIGHT = 8
PIECE_ROWS = 512

Weights: TypeAlias = dict[str, Floats]
View: TypeAlias = tuple[Floats, Floats]  # V and P V, which never change


@dataclass(frozen=True)
class Batch:
    """`pairs` nodes, then as many partners, then the negatives that they share."""

    pairs: int
    touched: Ints
    gather: sp.csr_array  # from the touched nodes to two rows per node of the batch: itself, and its neighbours' mean


def initial_weights(widths: Sequence[int], dimensions: int, rng: np.random.Generator, fused_only: bool) -> Weights:
    """Glorot's uniform start. With `fused_only` the output is `unit(u)` alone, as on the authors' slides."""
    each = dimensions if len(widths) == 1 else -(-dimensions // 2)
    shapes: dict[str, tuple[int, int]] = {}
    for view, width in enumerate(widths):
        shapes |= {f"inner_{view}": (2 * width, HIDDEN), f"outer_{view}": (2 * HIDDEN, each)}
    if len(widths) > 1:
        shapes["fusion"] = (2 * each, dimensions if fused_only else dimensions - each)
    weights = {name: rng.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape)) for name, shape in shapes.items()}
    if "fusion" in weights:
        weights["bias"] = np.zeros(shapes["fusion"][1])
    return {name: values.astype(np.float32) for name, values in weights.items()}


def loss_and_gradient(weights: Weights, views: Sequence[View], batch: Batch, pool: Executor) -> tuple[float, Weights]:
    """Nearly all the work is the first layer, forward and back, so the pool takes that in pieces."""
    count = len(batch.touched)
    pieces = [(view, rows) for rows in chunks(count, PIECE_ROWS) for view in range(len(views))]
    hidden = np.empty((len(views), count, HIDDEN), weights["inner_0"].dtype)

    def first_layer(view: int, rows: slice) -> list[Floats]:
        inputs = [half.take(batch.touched[rows], axis=0) for half in views[view]]
        hidden[view, rows] = _hidden(weights[f"inner_{view}"], *inputs)
        return inputs

    inputs = list(pool.map(first_layer, *zip(*pieces, strict=True)))
    gathered = [(batch.gather @ rows).reshape(-1, 2 * HIDDEN) for rows in hidden]
    head = _Head(weights, [rows @ weights[f"outer_{view}"] for view, rows in enumerate(gathered)])
    loss, upstream = _contrast(head.vectors, batch.pairs)
    gradient, at_outputs = head.backward(upstream)

    def second_layer_back(view: int) -> Floats:
        gradient[f"outer_{view}"] = gathered[view].T @ at_outputs[view]
        return np.asarray(batch.gather.T @ (at_outputs[view] @ weights[f"outer_{view}"].T).reshape(-1, HIDDEN))

    def first_layer_back(view: int, rows: slice, halves: list[Floats]) -> Floats:
        active = at_hidden[view][rows] * (hidden[view, rows] > 0)
        return np.vstack([half.T @ active for half in halves])

    at_hidden = list(pool.map(second_layer_back, range(len(views))))
    for (view, _), part in zip(pieces, pool.map(first_layer_back, *zip(*pieces, strict=True), inputs), strict=True):
        gradient[f"inner_{view}"] = gradient.get(f"inner_{view}", 0) + part
    return loss, gradient


def forward(weights: Weights, views: list[View], aggregator: SparseMatrix) -> Floats:
    """Every node's vector, from all of its neighbours. Empties `views`, to give back their memory."""
    nodes, pieces = len(aggregator), list(chunks(len(aggregator), PIECE_ROWS))

    def hidden_layer(inner: Floats, own: Floats, near: Floats) -> Floats:
        hidden = lanes.panel(nodes, HIDDEN)
        list(pool.map(lambda rows: np.copyto(hidden[rows, :HIDDEN], _hidden(inner, own[rows], near[rows])), pieces))
        return hidden

    def vectors(rows: slice) -> Floats:
        gathered = (
            np.hstack([own[rows, :HIDDEN], near[rows, :HIDDEN]]) for own, near in zip(layers, means, strict=True)
        )
        return _Head(weights, [both @ weights[f"outer_{view}"] for view, both in enumerate(gathered)]).vectors

    with blas_pool() as pool:
        layers = [hidden_layer(weights[f"inner_{view}"], *views.pop(0)) for view in range(len(views))]
        means = [aggregator.multiply(hidden, lanes.panel(nodes, HIDDEN)) for hidden in layers]
        return np.concatenate(list(pool.map(vectors, pieces)))


def _hidden(inner: Floats, own: Floats, near: Floats) -> Floats:
    hidden = own @ inner[: own.shape[1]]
    hidden += near @ inner[own.shape[1] :]
    return np.maximum(hidden, 0, out=hidden)


class _Head:
    """From the views' outputs to the vectors, and back."""

    def __init__(self, weights: Weights, outputs: list[Floats]) -> None:
        self._fusion = weights.get("fusion")
        parts = outputs
        if self._fusion is not None:
            self._squashed = np.tanh(np.hstack(outputs))
            fused = self._squashed @ self._fusion + weights["bias"]
            parts = [fused] if fused.shape[1] > outputs[0].shape[1] else [outputs[0], fused]
        self._lengths = [np.linalg.norm(part, axis=1, keepdims=True) + 1e-12 for part in parts]
        self._units = [part / length for part, length in zip(parts, self._lengths, strict=True)]
        self.vectors = np.hstack(self._units)

    def backward(self, upstream: Floats) -> tuple[Weights, list[Floats]]:
        """The gradient of the head's own weights, and that at each view's output."""
        pieces = np.hsplit(upstream, [self._units[0].shape[1]])
        at_parts = [
            (piece - unit * np.vecdot(piece, unit)[:, None]) / length
            for piece, unit, length in zip(pieces, self._units, self._lengths, strict=False)
        ]
        if self._fusion is None:
            return {}, at_parts
        at_outputs = np.hsplit(at_parts[-1] @ self._fusion.T * (1 - self._squashed**2), 2)
        if len(at_parts) > 1:
            at_outputs[0] += at_parts[0]
        return {"fusion": self._squashed.T @ at_parts[-1], "bias": at_parts[-1].sum(axis=0)}, at_outputs


def _contrast(vectors: Floats, pairs: int) -> tuple[float, Floats]:
    """Pull each node towards its partner and away from the negatives: the loss, and its gradient."""
    nodes, partners, negatives = np.split(vectors, [pairs, 2 * pairs])
    weight = NEGATIVE_WEIGHT / len(negatives)
    apart, near = expit(-np.vecdot(nodes, partners)), expit(nodes @ negatives.T)
    loss = -(np.log1p(-apart).sum() + weight * np.log1p(-near).sum()) / pairs
    pull, push = -apart[:, None] / pairs, weight * near / pairs
    return float(loss), np.vstack([pull * partners + push @ negatives, pull * nodes, push.T @ nodes])
