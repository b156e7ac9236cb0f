"""How a node's features may be odd: one value is far out, all are together, or they do not fit its neighbours'."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.ego import Ego
from honestone.data.feature_encoding import FeatureEncoding
from honestone.data.features import Features
from honestone.data.graph import Graph
from honestone.kernels import lanes
from honestone.numerics.arrays import Floats, Ints, chunks
from honestone.numerics.sparse import SparseMatrix, mean_over_neighbours
from honestone.tasks.anomalies.oddness.tails import Tail

BLOCK_COLUMNS = 16  # are standardised at once, so that wide features are not copied whole
MAX_SAMPLED_NODES = 50_000  # for medians and tails
CLIPPED_SHARE = 0.01  # at each end of a column, so that a wild value cannot set its scale
MAX_DEVIATIONS = 4  # a value further out than this is `ExtremeValues`' to report


@dataclass(frozen=True)
class ColumnTails:
    feature: str
    median: float
    above: Tail | None
    below: Tail | None

    @classmethod
    def fit(cls, features: Features, name: str) -> Self:
        values = _sample(features.column(name))
        median = float(np.median(values)) if len(values) else 0.0
        return cls(name, median, Tail.fit(values - median), Tail.fit(median - values))

    def surprise(self, features: Features) -> Floats:
        excess = np.nan_to_num(features.column(self.feature).astype(np.float64) - self.median)
        surprise = np.zeros(len(excess))
        for tail, distances in ((self.above, excess), (self.below, -excess)):
            if tail:
                is_in_tail = distances > tail.start
                surprise[is_in_tail] = tail.surprise(distances[is_in_tail])
        return surprise


@dataclass(frozen=True)
class FeatureNorms:
    encoding: FeatureEncoding
    tails: list[ColumnTails]  # of the columns of numbers that have any
    centres: Floats  # of each encoded column
    scales: Floats
    slopes: Floats  # how far each column follows the neighbours' mean, from 0 to 1

    @classmethod
    def fit(cls, graph: Graph, features: Features) -> Self:
        encoding = FeatureEncoding.fit(features)
        tails = [ColumnTails.fit(features, name) for name, kind in encoding.kinds.items() if kind == "number"]
        values, step = encoding.encode(features), mean_over_neighbours(graph.indptr, graph.indices)
        centres, scales = np.array([_centre_and_scale(_sample(column)) for column in values.T], np.float32).T
        slopes = np.empty_like(centres)
        for block in chunks(len(centres), BLOCK_COLUMNS):
            own, around = _with_neighbours_means(values[:, block], centres[block], scales[block], step)
            products = np.einsum("ij,ij->j", own, around, dtype=np.float64)
            slopes[block] = np.clip(products / (np.einsum("ij,ij->j", around, around, dtype=np.float64) + 1), 0, 1)
        return cls(encoding, [tail for tail in tails if tail.above or tail.below], centres, scales, slopes)

    def standardised(self, features: Features) -> Floats:
        return _standardised(self.encoding.encode(features), self.centres, self.scales)


@dataclass(frozen=True)
class ExtremeValues:
    surprise: Floats  # of each node's most extreme value, less what looking at so many columns would give by chance
    columns: Ints  # that value's position in `FeatureNorms.tails`

    @classmethod
    def find(cls, features: Features, norms: FeatureNorms) -> Self:
        greatest, columns = np.zeros(len(features.values)), np.zeros(len(features.values), np.int32)
        for position, tails in enumerate(norms.tails):
            surprise = tails.surprise(features)
            columns[surprise > greatest] = position
            np.maximum(greatest, surprise, out=greatest)
        by_chance = np.log(2 * max(len(norms.tails), 1)) + Tail.LEAST_SURPRISE
        return cls(np.maximum(greatest - by_chance, 0).astype(np.float32), columns)


@dataclass(frozen=True)
class WholeRows:
    """Each node's standardised features as a whole. Both figures are NaN for a node that has none."""

    distances: Floats  # from the centre, without the furthest column, which is `ExtremeValues`' to report
    misfits: Floats  # 0 if they are what its neighbours' predict, 1 if they are unrelated to that, and 2 if opposite

    @classmethod
    def find(cls, graph: Graph, features: Features, norms: FeatureNorms) -> Self:
        values, step = norms.encoding.encode(features), mean_over_neighbours(graph.indptr, graph.indices)
        blocks = (
            (block, *_with_neighbours_means(values[:, block], norms.centres[block], norms.scales[block], step))
            for block in chunks(values.shape[1], BLOCK_COLUMNS)
        )
        return cls._of(values, norms, blocks)

    @classmethod
    def around(cls, ego: Ego, norms: FeatureNorms) -> Self:
        """For that node alone."""
        assert ego.features
        means = norms.standardised(ego.neighbour_features()).sum(axis=0, keepdims=True) / max(ego.degree, 1)
        return cls._of(
            norms.encoding.encode(ego.features), norms, [(slice(None), norms.standardised(ego.features), means)]
        )

    @classmethod
    def _of(cls, values: Floats, norms: FeatureNorms, blocks: Iterable[tuple[slice, Floats, Floats]]) -> Self:
        """Each of `blocks` has some columns, their standardised values, and the neighbours' means of those."""
        own_squares, predicted_squares, products, furthest, known = np.zeros((5, len(values)), np.float32)
        for block, own, predicted in blocks:
            is_known = ~np.isnan(values[:, block])
            predicted *= norms.slopes[block] * is_known
            own_squares += np.einsum("ij,ij->i", own, own)
            predicted_squares += np.einsum("ij,ij->i", predicted, predicted)
            products += np.einsum("ij,ij->i", own, predicted)
            np.maximum(furthest, abs(own).max(axis=1), out=furthest)
            known += is_known.sum(axis=1)
        # Both figures add one column's variance, so that a node near the centre has no extreme ratio.
        misfits = 1 - 2 * products / (own_squares + predicted_squares + 1)
        misfits[known == 0] = known[known == 0] = np.nan
        return cls(np.sqrt((own_squares - furthest**2) / known + 1 / values.shape[1]), misfits)


def _with_neighbours_means(
    values: Floats, centres: Floats, scales: Floats, step: SparseMatrix
) -> tuple[Floats, Floats]:
    """Both are standardised."""
    width, own = values.shape[1], lanes.panel_of(_standardised(values, centres, scales))
    return own[:, :width], step.multiply(own, lanes.panel(*own.shape))[:, :width]


def _standardised(values: Floats, centres: Floats, scales: Floats) -> Floats:
    """A gap counts as the centre."""
    scores = values - centres
    scores /= scales
    np.copyto(scores, 0, where=np.isnan(scores))
    return np.clip(scores, -MAX_DEVIATIONS, MAX_DEVIATIONS, out=scores)


def _centre_and_scale(values: Floats) -> tuple[float, float]:
    """A column that mostly has one value is scaled as if half of it differed. Else a rare word would outweigh all."""
    if not len(values):
        return 0.0, 1.0
    offsets = values - np.median(values)
    offsets = offsets[offsets != 0]
    if 0 < len(offsets) < len(values) / 2:
        return float(values.mean()), float(np.median(abs(offsets))) / 2
    values = np.clip(values, *np.quantile(values, [CLIPPED_SHARE, 1 - CLIPPED_SHARE]))
    return float(values.mean()), float(values.std()) or 1.0


def _sample(column: Floats) -> Floats:
    """Of the filled cells. Reading a whole column is slow, so only one that is mostly empty is read whole."""
    cells = column[:: 1 + len(column) // MAX_SAMPLED_NODES]
    if 2 * np.count_nonzero(np.isnan(cells)) > len(cells):
        cells = column
    filled = cells[~np.isnan(cells)]
    return filled[:: 1 + len(filled) // MAX_SAMPLED_NODES].astype(np.float64)
