"""What is usual in a graph. These turn evidence and traits into strengths, on one scale for every pattern.

A strength of 1 is what the odder of the ordinary nodes reach.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.kernels.bursts import MIN_BURST
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.tasks.anomalies.oddness.traits import Trait

USUAL_QUANTILE = 0.75  # of a pattern's evidence. It is low, so that a large group of like outliers cannot raise it
BAND_SHARE, MIN_BAND, MAX_BAND = 0.2, 30, 2000  # the nodes that a band of degrees needs: a share of all, within limits

# These are added to the usual evidence, so that faint evidence does not stand out in a graph that has none.
EVIDENCE_FLOORS = {"group": 6.0, "strangers": 3.0, "obscure_neighbours": 3.0, "burst": 3.0}


def usual_evidence(sign: str, evidence: Floats, degrees: Ints) -> float:
    """The evidence that is worth a strength of 1."""
    if sign == "burst":  # nodes with too few links to have one would make every burst seem rare
        evidence = evidence[degrees >= MIN_BURST]
    return EVIDENCE_FLOORS[sign] + (float(np.quantile(evidence, USUAL_QUANTILE)) if len(evidence) else 0.0)


def strength_of(excess: Array) -> Floats:
    """The excess at first, and its logarithm in the end, so that one wild number does not outweigh every pattern."""
    return 2 * np.arcsinh(np.maximum(excess, 0) / 2)


@dataclass(frozen=True)
class TraitNorm:
    """A trait among nodes of one type, for each band of degrees."""

    least_degrees: Ints  # where each band begins
    median_ratios: Floats
    median_levels: Floats
    spreads: Floats

    @classmethod
    def fit(cls, trait: Trait, totals: Array, degrees: Ints) -> Self:
        is_judged = (trait.wholes(degrees) > 0) & (degrees > 0) & ~np.isnan(totals)
        totals, degrees = totals[is_judged], degrees[is_judged]
        if not len(degrees):
            return cls(np.zeros(0, np.int64), np.zeros(0), np.zeros(0), np.zeros(0))
        least_degrees = degrees.min(keepdims=True) if trait.per == "node" else _bands(degrees)
        bands = np.searchsorted(least_degrees, degrees, side="right") - 1
        ratios, levels = trait.ratios(totals, degrees), trait.levels(totals, degrees)
        members = [np.flatnonzero(bands == band) for band in range(len(least_degrees))]
        medians, highs = np.transpose([np.quantile(levels[nodes], [0.5, trait.spread_quantile]) for nodes in members])
        median_ratios = np.array([np.median(ratios[nodes]) for nodes in members])
        return cls(least_degrees, median_ratios, medians, np.maximum(highs - medians, trait.min_spread))

    def band_of(self, degrees: Ints) -> Ints:
        return np.maximum(np.searchsorted(self.least_degrees, degrees, side="right") - 1, 0)

    def strengths(self, trait: Trait, totals: Array, degrees: Ints) -> Floats:
        if not len(self.least_degrees):
            return np.zeros(len(degrees))
        bands = self.band_of(degrees)
        spreads = np.sqrt(self.spreads[bands] ** 2 + trait.sampling_variances(totals, degrees))
        excess = (trait.levels(totals, degrees) - self.median_levels[bands]) / (spreads * trait.spreads_per_strength)
        return strength_of(np.where(trait.ratios(totals, degrees) > self.median_ratios[bands], excess, 0))


def _bands(degrees: Ints) -> Ints:
    """Bands begin at powers of two. One with too few nodes is joined to the next, and the last to the one before."""
    needed = np.clip(BAND_SHARE * len(degrees), MIN_BAND, MAX_BAND)
    nodes_below = np.cumulative_sum(np.bincount(degrees), include_initial=True)
    least_degrees = [int(degrees.min())]
    for degree in (2**power for power in range(int(degrees.max()).bit_length())):
        if min(nodes_below[degree] - nodes_below[least_degrees[-1]], len(degrees) - nodes_below[degree]) >= needed:
            least_degrees.append(degree)
    return np.array(least_degrees)
