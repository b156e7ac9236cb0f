"""Each node's motif profile: the sum, mean and maximum of each orbit over its edges (section 4.3 of the paper)."""

import numpy as np

from honestone.arrays import Floats
from honestone.kernels import lanes, orbits
from honestone.kernels.jit import thread_count
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Census

PROFILE_COLUMNS = 3 * len(EDGE_ORBITS)


def motif_profiles(census: Census, spare_columns: int = 0) -> Floats:
    """A panel whose first `PROFILE_COLUMNS` are the 13 sums, then the means, then the maxima."""
    edges = census.edges
    totals = np.zeros((len(EDGE_ORBITS), len(census.order), 2))
    orbits.aggregate_orbits(edges.lower, edges.higher, census.counts, totals, thread_count())
    profiles = lanes.panel(len(census.order), PROFILE_COLUMNS + spare_columns)
    orbits.write_profiles(totals, profiles)
    return profiles
