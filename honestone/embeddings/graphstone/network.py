"""GraphSTONE's neural network, its loss, and their gradient, written out in NumPy.

The aggregator P is a sparse matrix that averages over each node's neighbours. A *view* is one set of node inputs V,
either features or structure. Each view has two layers, where `[a, b]` puts matrices side by side:

    H = relu([V, P V] @ inner)
    h = [H, P H] @ outer

With one view, the output is `unit(h)`. With two, it is `[unit(h_features), unit(u)]`, where

    u = tanh([h_features, h_structure]) @ fusion + bias

In the backward pass, `at_x` is the gradient of the loss with respect to x.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from honestone.kernels import lanes
from honestone.lazy import sp
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.numerics.sparse import SparseMatrix
from honestone.runtime.peak_memory import FLOAT32
from honestone.runtime.threads import blas_pool

HIDDEN = 100  # the width of H
NEGATIVE_WEIGHT = 8  # in the loss, all the negatives together weigh as much as this many partners
OWN_START = 0.1  # a node's own weights start as this multiple of those for its neighbours' mean
PIECE_ROWS = 512  # the rows that one thread takes at a time
MIN_LENGTH = 1e-12  # added to a length before dividing by it

Weights: TypeAlias = dict[str, Floats]  # `inner_0`, `outer_0` and so on for each view, then `fusion` and `bias`
View: TypeAlias = tuple[Floats, Floats]  # V and P V, which training does not change


@dataclass(frozen=True)
class Batch:
    """Some nodes, then a nearby partner for each. All of them also serve as negatives for the other pairs."""

    touched: Ints  # the batch's nodes and their sampled neighbours, each once
    gather: sp.csr_array  # from the touched nodes to two rows per node of the batch: itself, and its neighbours' mean
    importance: Floats  # how much each node of the batch counts as a negative


def initial_weights(widths: Sequence[int], dimensions: int, rng: np.random.Generator, fused_only: bool) -> Weights:
    """Glorot's uniform initialisation. With `fused_only`, the output is `unit(u)` alone, as on the authors' slides.

    Each layer starts with the same weights, up to a factor, for a node and for its neighbours' mean. So it smooths
    over the graph from the start, which independent weights take thousands of steps to learn.
    """

    def glorot(rows: int, columns: int) -> Floats:
        return rng.uniform(-1, 1, (rows, columns)) * math.sqrt(6 / (rows + columns))

    def layer(width: int, columns: int) -> Floats:
        for_neighbours = glorot(width, columns)
        return np.vstack([OWN_START * for_neighbours, for_neighbours])

    view_width = dimensions if len(widths) == 1 else (dimensions + 1) // 2
    weights: Weights = {}
    for view, width in enumerate(widths):
        weights |= {f"inner_{view}": layer(width, HIDDEN), f"outer_{view}": layer(HIDDEN, view_width)}
    if len(widths) > 1:
        fused_width = dimensions if fused_only else dimensions - view_width
        weights |= {"fusion": glorot(2 * view_width, fused_width), "bias": np.zeros(fused_width)}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def weights_bytes(input_width: int, dimensions: int, views: int) -> float:
    inner, outer, fusion = 2 * input_width * HIDDEN, 2 * HIDDEN * dimensions, dimensions**2 / 2 if views > 1 else 0
    return FLOAT32 * (inner + outer + fusion)


def loss_and_gradient(weights: Weights, views: Sequence[View], batch: Batch) -> tuple[float, Weights]:
    """The batch's loss and its gradient. Most of the work is in the first layer, which runs once per touched node."""
    inputs = [[half.take(batch.touched, axis=0) for half in view] for view in views]
    hidden = [_hidden(weights[f"inner_{view}"], *halves) for view, halves in enumerate(inputs)]
    gathered = [(batch.gather @ rows).reshape(-1, 2 * HIDDEN) for rows in hidden]
    head = _Head(weights, [rows @ weights[f"outer_{view}"] for view, rows in enumerate(gathered)])
    loss, at_vectors = _contrastive_loss(head.vectors, batch.importance)

    gradient, at_outputs = head.backward(at_vectors)
    for view, at_output in enumerate(at_outputs):
        gradient[f"outer_{view}"] = gathered[view].T @ at_output
        at_hidden = batch.gather.T @ (at_output @ weights[f"outer_{view}"].T).reshape(-1, HIDDEN)
        at_hidden *= hidden[view] > 0
        gradient[f"inner_{view}"] = np.vstack([half.T @ at_hidden for half in inputs[view]])
    return loss, gradient


def forward(weights: Weights, views: list[View], aggregator: SparseMatrix) -> Floats:
    """Every node's vector, using all of its neighbours. It empties the list `views`, to free their memory early."""
    nodes, pieces = len(aggregator), list(chunks(len(aggregator), PIECE_ROWS))

    def hidden_layer(inner: Floats, inputs: Floats, neighbour_means: Floats) -> Floats:
        hidden = lanes.panel(nodes, HIDDEN)

        def fill(rows: slice) -> None:
            hidden[rows, :HIDDEN] = _hidden(inner, inputs[rows], neighbour_means[rows])

        list(pool.map(fill, pieces))
        return hidden

    def vectors_of(rows: slice) -> Floats:
        outputs = [
            np.hstack([hidden[rows, :HIDDEN], mean[rows, :HIDDEN]]) @ weights[f"outer_{view}"]
            for view, (hidden, mean) in enumerate(zip(layers, means, strict=True))
        ]
        return _Head(weights, outputs).vectors

    with blas_pool() as pool:
        layers = [hidden_layer(weights[f"inner_{view}"], *views.pop(0)) for view in range(len(views))]
        means = [aggregator.multiply(hidden, lanes.panel(nodes, HIDDEN)) for hidden in layers]
        vectors = np.empty((nodes, vectors_of(slice(1)).shape[1]), np.float32)
        list(pool.map(lambda rows: np.copyto(vectors[rows], vectors_of(rows)), pieces))
    return vectors


def _hidden(inner: Floats, inputs: Floats, neighbour_means: Floats) -> Floats:
    """`relu([inputs, neighbour_means] @ inner)`, without copying the two side by side."""
    width = inputs.shape[1]
    hidden = inputs @ inner[:width]
    hidden += neighbour_means @ inner[width:]
    return np.maximum(hidden, 0, out=hidden)


class _Head:
    """The last stage, which fuses the views' outputs h into the final vectors. It keeps what `backward` needs."""

    def __init__(self, weights: Weights, outputs: list[Floats]) -> None:
        self._fusion = weights.get("fusion")
        parts = outputs
        if self._fusion is not None:
            self._squashed = np.tanh(np.hstack(outputs))
            fused = self._squashed @ self._fusion + weights["bias"]
            fused_only = fused.shape[1] > outputs[0].shape[1]
            parts = [fused] if fused_only else [outputs[0], fused]
        self._lengths = [np.linalg.norm(part, axis=1, keepdims=True) + MIN_LENGTH for part in parts]
        self._units = [part / length for part, length in zip(parts, self._lengths, strict=True)]
        self.vectors = np.hstack(self._units)

    def backward(self, at_vectors: Floats) -> tuple[Weights, list[Floats]]:
        """The gradient with respect to `fusion` and `bias`, and with respect to each view's output."""
        pieces = np.hsplit(at_vectors, [self._units[0].shape[1]])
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


def _contrastive_loss(vectors: Floats, importance: Floats) -> tuple[float, Floats]:
    """The loss, and its gradient at `vectors`. It pulls each node towards its partner and away from the other pairs."""
    nodes, partners = np.split(vectors, 2)
    pairs = len(nodes)
    others = 1 - np.tile(np.eye(pairs, dtype=vectors.dtype), 2)
    negative_weights = others * importance
    negative_weights *= NEGATIVE_WEIGHT / negative_weights.sum(axis=1, keepdims=True)

    # The odds of the two mistakes: rejecting a partner, and accepting a negative. No product is beyond 2 either way.
    rejected, accepted = np.exp(-np.vecdot(nodes, partners))[:, None], np.exp(nodes @ vectors.T)
    loss = (np.log(1 + rejected).sum() + (negative_weights * np.log(1 + accepted)).sum()) / pairs
    pull, push = -rejected / (1 + rejected), negative_weights * accepted / (1 + accepted)
    at_vectors = push.T @ nodes + np.vstack([pull * partners + push @ vectors, pull * nodes])
    return float(loss), at_vectors / pairs
