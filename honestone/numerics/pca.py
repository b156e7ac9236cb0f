"""Node features centred, and cut to their principal components if they are wide."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.utils.extmath import randomized_svd

from honestone.numerics.arrays import Floats, chunks

FITTED_ROWS = 50_000


@dataclass(frozen=True)
class PCA:
    """`(values - mean) @ axes`, with a total variance of 1."""

    mean: Floats
    axes: Floats

    @classmethod
    def fit(cls, values: Floats, most: int) -> Self:
        """Columns are scaled to one range, so that no column's units drown the rest.

        Scaling to one variance would do that too, but would blow up the rare words of a bag of words.
        """
        mean = values.mean(axis=0, dtype=np.float64)
        sample = values[:: -(-len(values) // FITTED_ROWS)] - mean
        spans = values.max(axis=0).astype(np.float64) - values.min(axis=0)
        scales = np.divide(1, spans, out=np.zeros_like(spans), where=spans > 0)
        axes = np.diag(scales) if len(scales) <= most else _principal(sample, scales, most)
        spread = np.sqrt(np.square(sample @ axes).sum(axis=1).mean())
        return cls(mean.astype(np.float32), (axes / (spread or 1)).astype(np.float32))

    def apply(self, values: Floats) -> Floats:
        return np.concatenate([(values[rows] - self.mean) @ self.axes for rows in chunks(len(values), FITTED_ROWS)])


def _principal(sample: Floats, scales: Floats, most: int) -> Floats:
    _, _, components = randomized_svd((sample * scales).astype(np.float32), most, random_state=0)
    return scales[:, None] * components.T  # type: ignore[no-any-return]
