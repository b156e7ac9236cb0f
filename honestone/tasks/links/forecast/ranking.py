"""Put each source's candidates in order."""

import numpy as np

from honestone.numerics.arrays import Floats, Ints


def best_of_each(sources: Ints, scores: Floats, count: int) -> tuple[Ints, Ints]:
    """The positions of each source's `count` highest scores, best first, and their ranks from 0.

    Assumes that a source's scores are consecutive. Ties keep their order.
    """
    starts = np.flatnonzero(np.diff(sources, prepend=-1))
    lengths = np.diff(starts, append=len(sources))
    is_filled = np.arange(lengths.max(initial=0)) < lengths[:, None]
    by_source = np.full(is_filled.shape, np.inf)
    by_source[is_filled] = -scores
    order = np.argsort(by_source, axis=1, kind="stable")[:, :count]
    rows, ranks = np.nonzero(is_filled[:, :count])
    return starts[rows] + order[rows, ranks], ranks
