"""The distinct vectors of a result. Role vectors come in huge groups of exact ties, and an index holds each once."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.kernels.distinct_rows import group_equal, unit_rows_of
from honestone.kernels.hashing import digest_rows
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import map_parts

NEGLIGIBLE = 1e-5  # a column this much smaller than the largest holds only rounding errors
CHUNK_ROWS = 2**15


@dataclass(frozen=True)
class Distinct:
    """Groups of equal vectors, numbered in the order of their first members."""

    vectors: Floats
    norms: Floats
    columns: Ints  # those that hold more than rounding errors
    members: Ints  # the nodes, by group and then by id
    starts: Ints  # where each group begins in `members`
    first_members: Ints

    @classmethod
    def of(cls, vectors: Floats, norms: Floats) -> Self:
        digests, maxima = zip(
            *map_parts(lambda rows: digest_rows(vectors[rows]), len(vectors), CHUNK_ROWS), strict=True
        )
        column_maxima = np.max(maxima, axis=0)
        columns = np.flatnonzero(column_maxima >= NEGLIGIBLE * column_maxima.max())
        table = np.zeros(2 << len(vectors).bit_length(), np.int32)
        members, starts = group_equal(np.concatenate(digests), table)
        return cls(vectors, norms, columns, members, starts, members[starts[:-1]])

    def __len__(self) -> int:
        return len(self.first_members)

    def unit_rows(self, groups: Ints | slice, out: Floats | None = None) -> Floats:
        """Their vectors at length 1, in `columns` alone. They are made on demand, to spare a copy of them all."""
        rows = self.first_members[groups]
        out = np.empty((len(rows), len(self.columns)), np.float32) if out is None else out
        unit_rows_of(self.vectors, self.norms, rows, self.columns, out)
        return out
