"""What is usual in a graph. These are the model: they turn evidence and traits into oddness, in any graph alike."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.numerics.arrays import Array, Floats, Ints
from honestone.tasks.anomalies.traits import Trait

USUAL_QUANTILE = 0.9  # of a pattern's evidence
EVIDENCE_FLOOR = 3.0  # is added to that, so that faint evidence does not stand out in a graph that has none

# A spread is measured up to a low quantile, so that a large group of like outliers cannot widen it and hide there.
SPREAD_QUANTILE = 0.8
MIN_SPREAD = 0.3  # on a logarithmic scale
BAND_SHARE, MIN_BAND, MAX_BAND = 0.2, 30, 2000  # the nodes that a band of degrees needs: a share of all, within limits

# Oddness grows as the cube of an excess until about this many spreads, and from there as its logarithm.
KNEE = 4.5
ODDNESS_PER_LOG = 6.0


def usual_evidence(evidence: Floats) -> float:
    """The evidence that is worth an oddness of 1."""
    return EVIDENCE_FLOOR + (float(np.quantile(evidence, USUAL_QUANTILE)) if len(evidence) else 0.0)


def oddness_of(spreads_beyond_median: Array) -> Floats:
    """In a normal distribution, about 1 at two standard deviations, 5 at four, and 15 at eight."""
    return ODDNESS_PER_LOG * np.log1p((np.maximum(spreads_beyond_median, 0) / KNEE) ** 3)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class TraitNorm:
    """A trait among nodes of one type, for each band of degrees."""

    least_degrees: Ints  # where each band begins
    median_ratios: Floats
    median_levels: Floats
    spreads: Floats

    @classmethod
    def fit(cls, trait: Trait, totals: Array, degrees: Ints) -> Self:
        is_judged = trait.wholes(degrees) * degrees > 0
        totals, degrees = totals[is_judged], degrees[is_judged]
        if not len(degrees):
            return cls(np.zeros(0, np.int64), np.zeros(0), np.zeros(0), np.zeros(0))
        least_degrees = degrees.min(keepdims=True) if trait.per == "node" else _bands(degrees)
        bands = np.searchsorted(least_degrees, degrees, side="right") - 1
        ratios, levels = trait.ratios(totals, degrees), trait.levels(totals, degrees)
        members = [np.flatnonzero(bands == band) for band in range(len(least_degrees))]
        medians, highs = np.transpose([np.quantile(levels[nodes], [0.5, SPREAD_QUANTILE]) for nodes in members])
        median_ratios = np.array([np.median(ratios[nodes]) for nodes in members])
        return cls(least_degrees, median_ratios, medians, np.maximum(highs - medians, MIN_SPREAD))

    def band_of(self, degrees: Ints) -> Ints:
        return np.maximum(np.searchsorted(self.least_degrees, degrees, side="right") - 1, 0)

    def oddness(self, trait: Trait, totals: Array, degrees: Ints) -> Floats:
        if not len(self.least_degrees):
            return np.zeros(len(degrees))
        bands = self.band_of(degrees)
        excess = (trait.levels(totals, degrees) - self.median_levels[bands]) / self.spreads[bands]
        return oddness_of(excess * (trait.ratios(totals, degrees) > self.median_ratios[bands]))


def _bands(degrees: Ints) -> Ints:
    """Bands begin at powers of two. One with too few nodes is joined to the next, and the last to the one before."""
    needed = np.clip(BAND_SHARE * len(degrees), MIN_BAND, MAX_BAND)
    nodes_below = np.cumulative_sum(np.bincount(degrees), include_initial=True)
    least_degrees = [int(degrees.min())]
    for degree in (2**power for power in range(int(degrees.max()).bit_length())):
        if min(nodes_below[degree] - nodes_below[least_degrees[-1]], len(degrees) - nodes_below[degree]) >= needed:
            least_degrees.append(degree)
    return np.array(least_degrees)
