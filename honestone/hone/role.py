"""`hone-role`: HONE's diffused motif counts and its global factor, without its singular vectors.

Singular vectors tell mirror images apart. Everything here is a function of a node's surroundings alone, so
equal roles get equal vectors.
"""

import numpy as np

from honestone.graph import Graph
from honestone.hone.global_factor import Block, Concatenation, principal_axes
from honestone.hone.options import RoleOptions
from honestone.hone.profiles import motif_profiles
from honestone.kernels import lanes
from honestone.motifs.census import count_orbits
from honestone.progress import Progress, silent
from honestone.result import Result
from honestone.sparse import reciprocal


def embed(graph: Graph, options: RoleOptions, progress: Progress = silent) -> Result:
    progress("counting motifs")
    census = count_orbits(graph)
    progress("diffusing")
    profiles = motif_profiles(census)
    np.log1p(profiles, out=profiles)
    profiles -= profiles.mean(axis=0, dtype=np.float64)
    spread = profiles.std(axis=0, dtype=np.float64)
    profiles *= reciprocal(spread * (spread > 1e-5))
    step = census.edges.matrix(np.ones(graph.edge_count)).averaging()
    panels = [profiles]
    for _ in range(2):
        panels.append(step.multiply(panels[-1], lanes.panel(*profiles.shape)))
        panels[-1] /= 2
    progress("global factor")
    joined = Concatenation([Block(panels)], graph.node_count)
    axes, rank = principal_axes(joined.gram(), options.dimensions)
    shift = np.eye(options.dimensions, dtype=np.float32)[-1]
    return Result.of_vectors(graph.ids, joined.project(axes, census.order, shift), {"rank": rank})
