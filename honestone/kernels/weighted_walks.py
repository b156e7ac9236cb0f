"""Advance many walkers by one step each, along entries that are chosen in proportion to their weights."""

from numba import prange

from honestone.kernels.jit import parallel
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Floats, Ints


@parallel
def advance(indptr: Ints, indices: Ints, weight_before: Floats, at: Ints, fractions: Floats) -> None:
    """Move each walker from its row in `at` to the column that lies its fraction of the way through the row's weight.

    `weight_before` is the running sum of all the weights, from 0. A walker's row must have an entry.
    """
    for walker in prange(len(at)):
        start, stop = indptr[at[walker]], indptr[at[walker] + 1]
        weight = weight_before[start] + fractions[walker] * (weight_before[stop] - weight_before[start])
        at[walker] = indices[last_at_most(weight_before, start, stop, weight)]
