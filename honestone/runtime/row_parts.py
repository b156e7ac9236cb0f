"""NumPy on a CSR matrix, a range of rows at a time, so that no temporary array is as long as the matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from honestone.numerics.arrays import Array, Ints
from honestone.numerics.sparse import row_sums
from honestone.runtime.parts import Output, fill_parts

CHUNK_ROWS = 8192


@dataclass(frozen=True)
class Rows:
    nodes: slice
    entries: slice
    indptr: Ints  # which starts at 0

    @classmethod
    def of(cls, indptr: Ints, nodes: slice) -> Self:
        starts = indptr[nodes.start : nodes.stop + 1]
        return cls(nodes, slice(int(starts[0]), int(starts[-1])), starts - starts[0])

    @property
    def numbers(self) -> Ints:
        return np.arange(self.nodes.start, self.nodes.stop, dtype=np.int32)

    def repeated(self, values: Array) -> Array:
        """From a value for each of these rows, one for each of their entries."""
        return values.repeat(np.diff(self.indptr))

    def sums(self, values: Array) -> Array:
        """From a value for each of their entries, one for each of these rows."""
        return row_sums(self.indptr, values)


def by_rows(
    indptr: Ints,
    work: Callable[[Rows], Sequence[Array]],
    by_node: Sequence[DTypeLike] = (),
    by_entry: Sequence[DTypeLike] = (),
) -> list[Array]:
    """Join the columns that `work` returns for each range: first those with a value for each node, then the others."""
    node_count = len(indptr) - 1

    def fill(nodes: slice, *columns: Array) -> None:
        rows = Rows.of(indptr, nodes)
        for position, (column, values) in enumerate(zip(columns, work(rows), strict=True)):
            column[nodes if position < len(by_node) else rows.entries] = values

    outputs = [Output((node_count,), dtype) for dtype in by_node]
    outputs += [Output((int(indptr[-1]),), dtype, starts=indptr) for dtype in by_entry]
    return fill_parts(fill, node_count, CHUNK_ROWS, *outputs)
