"""The paper's five matrix functions of W^k, as operators that never form the power. W is a motif graph's weights.

Each is `diag(s_k) W^k diag(1 / s_0)` for some node scales s, or a diagonal matrix minus that. Applied as written,
float32 would overflow at hubs and underflow everywhere else. So the product is cut into the steps
`diag(s_j) W diag(1 / s_j-1)`, with scales in between that keep every step's entries within [0, 1].

If W is directed, its degrees are its row sums. `L_norm` then scales its columns by the column sums, which keeps the
matrix's norm at 1, as it is for a symmetric W.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from honestone.embeddings.hone.options import Variant
from honestone.kernels import panels
from honestone.numerics.arrays import Floats, reciprocal
from honestone.numerics.sparse import SparseMatrix


@dataclass(frozen=True)
class Operator:
    """The product of `steps`, applied in order. With a `diagonal`, it is `diag(diagonal)` minus that product."""

    steps: list[SparseMatrix]
    diagonal: Floats | None

    def apply(self, dense: Floats, out: Floats, spare: Floats) -> Floats:
        """Set and return `out = self @ dense`. `spare` is overwritten. All three are different panels of one shape."""
        # The steps write to `out` and `spare` in turn, starting so that the last one writes to `out`.
        source = dense
        for remaining, step in zip(reversed(range(len(self.steps))), self.steps, strict=True):
            source = step.multiply(source, spare if remaining % 2 else out)
        if self.diagonal is not None:
            panels.subtract_from_diagonal(self.diagonal, dense, out)
        return out


def matrix_functions(
    weights: SparseMatrix, variant: Variant, steps: int, transposed: SparseMatrix | None = None
) -> Iterator[tuple[Operator, Operator]]:
    """Yield the paper's Psi(W^k) and its transpose, for k from 1 to `steps`. A symmetric W needs no `transposed`.

    The variants `W` and `L` are divided by the largest row sum of W^k.
    """
    # Dividing by this keeps the degrees of every allowed power, at hubs and leaves alike, within float64.
    growth = np.sqrt(np.float64(weights.weights.max()) * np.diff(weights.indptr).max())
    degrees: list[Floats] = [np.ones(len(weights))]  # item k is the row sums of (W / growth)^k
    column_sums = degrees if transposed is None else degrees.copy()
    forward: list[SparseMatrix] = []
    backward: list[SparseMatrix] = []

    def step(matrix: SparseMatrix, before: Floats, after: Floats) -> SparseMatrix:
        return matrix.rescaled(after / growth, reciprocal(before))

    def normalised(matrix: SparseMatrix, row_sums: list[Floats], column_sums: list[Floats]) -> list[SparseMatrix]:
        scales = [
            np.sqrt(ahead) * reciprocal(np.sqrt(behind))
            for behind, ahead in zip(row_sums, column_sums[::-1], strict=True)
        ]
        return [step(matrix, before, after) for before, after in pairwise(scales)]

    for _ in range(steps):
        degrees.append(weights.multiply_vector(degrees[-1]) / growth)
        previous, current = degrees[-2:]
        if variant in ("P", "L_rw"):
            forward = [*forward, step(weights, reciprocal(previous), reciprocal(current))]
            backward = [step(transposed or weights, current, previous), *backward]
        elif variant == "L_norm":  # every scale depends on k, so no step can be reused
            if transposed:
                column_sums.append(transposed.multiply_vector(column_sums[-1]) / growth)
            forward = normalised(weights, degrees, column_sums)
            backward = normalised(transposed, column_sums, degrees) if transposed else forward
        else:
            # A power of a directed W is all zeros once it is longer than every path.
            before, after = (reciprocal(np.full(len(weights), sums.max())) for sums in (previous, current))
            forward = [*forward, step(weights, before, after)]
            backward = [*backward, step(transposed, before, after)] if transposed else forward
        diagonal = None
        if variant.startswith("L"):
            diagonal = current / (current.max() or 1) if variant == "L" else np.sign(current)
        yield Operator(forward, diagonal), Operator(backward, diagonal)
