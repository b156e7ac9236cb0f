"""The paper's five matrix functions of W^k, as operators that never form the power.

Each is `diag(s_k) W^k diag(1 / s_0)` for some node scales s, or a diagonal less that. Applied as written,
float32 would overflow at hubs and underflow everywhere else. So the product is cut into the steps
`diag(s_j) W diag(1 / s_j-1)`, with scales in between that keep every step's entries within [0, 1].
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from honestone.arrays import Floats, reciprocal
from honestone.hone.options import Variant
from honestone.kernels import panels
from honestone.sparse import SparseMatrix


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


def matrix_function(weights: SparseMatrix, variant: Variant, power: int) -> tuple[Operator, Operator]:
    """Psi(W^power) and its transpose. `W` and `L` come divided by the largest row sum of W^power."""
    # Dividing by this keeps the degrees of every allowed power, at hubs and leaves alike, within float64.
    growth = np.sqrt(np.float64(weights.weights.max()) * np.diff(weights.indptr).max())
    degrees: list[Floats] = [np.ones(len(weights))]
    for _ in range(power):
        degrees.append(weights.multiply_vector(degrees[-1]) / growth)

    diagonal = {"L": degrees[-1] / degrees[-1].max(), "L_norm": np.sign(degrees[-1]), "L_rw": np.sign(degrees[-1])}

    def chain(scales: list[Floats]) -> Operator:
        steps = [weights.rescaled(after / growth, reciprocal(before)) for before, after in pairwise(scales)]
        return Operator(steps, diagonal.get(variant))

    if variant in ("P", "L_rw"):
        return chain([reciprocal(degree) for degree in degrees]), chain(degrees[::-1])
    if variant == "L_norm":
        roots = [np.sqrt(degree) for degree in degrees]
        symmetric = chain([ahead * reciprocal(behind) for behind, ahead in zip(roots, roots[::-1], strict=True)])
    else:
        symmetric = chain([np.full(len(weights), 1 / degree.max()) for degree in degrees])
    return symmetric, symmetric
