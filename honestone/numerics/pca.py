"""Centre and scale node features, and reduce a wide table to its principal components."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Floats, chunks

FITTED_ROWS = 50_000  # the most rows that the axes are fitted to, and that are transformed at a time
PIECE_CELLS = 500_000


@dataclass(frozen=True)
class PCA:
    """The transform `(values - mean) @ axes`. The variances of its output columns sum to 1."""

    mean: Floats
    axes: Floats

    @classmethod
    def fit(cls, values: Floats, max_components: int) -> Self:
        """Columns are scaled to the same range, so that no column dominates because of its units.

        Scaling to the same variance would do that too, but would exaggerate the rare words of a bag of words.
        """
        mean = values.mean(axis=0, dtype=np.float64)
        stride = math.ceil(len(values) / FITTED_ROWS)
        sample = values[::stride]
        spans = values.max(axis=0).astype(np.float64) - values.min(axis=0)
        scales = np.divide(1, spans, out=np.zeros_like(spans), where=spans > 0)
        is_narrow = len(scales) <= max_components
        axes = np.diag(scales) if is_narrow else _principal_axes(sample, mean, scales, max_components)
        squares = [np.square((sample[rows] - mean) @ axes).sum(axis=1) for rows in _pieces(sample)]
        total_deviation = np.sqrt(np.concatenate(squares).mean())
        return cls(mean.astype(np.float32), (axes / (total_deviation or 1)).astype(np.float32))

    def apply(self, values: Floats) -> Floats:
        return np.concatenate([(values[rows] - self.mean) @ self.axes for rows in chunks(len(values), FITTED_ROWS)])


def _pieces(sample: Floats) -> Iterator[slice]:
    """Centring gives float64, so the whole sample at once would take several times the table's memory."""
    return chunks(len(sample), math.ceil(PIECE_CELLS / max(sample.shape[1], 1)))


def _principal_axes(sample: Floats, mean: Floats, scales: Floats, max_components: int) -> Floats:
    from sklearn.utils.extmath import randomized_svd  # here, so that an API process need not load it to start

    scaled = np.empty(sample.shape, np.float32)
    for rows in _pieces(sample):
        scaled[rows] = (sample[rows] - mean) * scales
    _, _, components = randomized_svd(scaled, max_components, random_state=0)
    return scales[:, None] * components.T  # type: ignore[no-any-return]
