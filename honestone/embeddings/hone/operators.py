"""The paper's five matrix functions of W^k, as operators that never form the power.

Each is `diag(s_k) W^k diag(1 / s_0)` for some node scales s, or a diagonal less that. Applied as written,
float32 would overflow at hubs and underflow everywhere else. So the product is cut into the steps
`diag(s_j) W diag(1 / s_j-1)`, with scales in between that keep every step's entries within [0, 1].
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from honestone.embeddings.hone.options import Variant
from honestone.kernels import panels
from honestone.numerics.arrays import Floats, reciprocal
from honestone.numerics.sparse import SparseMatrix


@dataclass(frozen=True)
class Operator:
    """The product of `steps`, first applied first; or `diag(diagonal)` less that product."""

    steps: list[SparseMatrix]
    diagonal: Floats | None

    def apply(self, dense: Floats, out: Floats, spare: Floats) -> Floats:
        """`out = self @ dense`. The three are different panels of one shape."""
        source = dense
        for remaining, step in zip(reversed(range(len(self.steps))), self.steps, strict=True):
            source = step.multiply(source, spare if remaining % 2 else out)
        if self.diagonal is not None:
            panels.subtract_from_diagonal(self.diagonal, dense, out)
        return out


def matrix_functions(weights: SparseMatrix, variant: Variant, steps: int) -> Iterator[tuple[Operator, Operator]]:
    """Psi(W^k) and its transpose, for k from 1 to `steps`. `W` and `L` come divided by W^k's largest row sum."""
    # Dividing by this keeps the degrees of every allowed power, at hubs and leaves alike, within float64.
    growth = np.sqrt(np.float64(weights.weights.max()) * np.diff(weights.indptr).max())
    degrees: list[Floats] = [np.ones(len(weights))]
    forward: list[SparseMatrix] = []
    backward: list[SparseMatrix] = []

    def step(before: Floats, after: Floats) -> SparseMatrix:
        return weights.rescaled(after / growth, reciprocal(before))

    for _ in range(steps):
        degrees.append(weights.multiply_vector(degrees[-1]) / growth)
        if variant in ("P", "L_rw"):
            forward = [*forward, step(*map(reciprocal, degrees[-2:]))]
            backward = [step(degrees[-1], degrees[-2]), *backward]
        elif variant == "L_norm":  # whose every step changes with the power
            scales = [
                np.sqrt(ahead) * reciprocal(np.sqrt(behind))
                for behind, ahead in zip(degrees, degrees[::-1], strict=True)
            ]
            forward = backward = list(starmap(step, pairwise(scales)))
        else:
            forward = backward = [*forward, step(*(np.full(len(weights), 1 / own.max()) for own in degrees[-2:]))]
        diagonal = None
        if variant.startswith("L"):
            diagonal = degrees[-1] / degrees[-1].max() if variant == "L" else np.sign(degrees[-1])
        yield Operator(forward, diagonal), Operator(backward, diagonal)
