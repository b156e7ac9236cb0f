"""HONE as published: factor each power of each motif graph, then factor those factors together."""

from collections.abc import Callable

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.attributes import attribute_panels, diffuse
from honestone.embeddings.hone.global_factor import NOISE, Block, Concatenation, principal_axes
from honestone.embeddings.hone.local_factor import leading_vectors
from honestone.embeddings.hone.motif_graph import MotifGraph, motif_graph
from honestone.embeddings.hone.operators import matrix_functions
from honestone.embeddings.hone.options import HoneOptions
from honestone.errors import InputError
from honestone.kernels import lanes
from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats
from honestone.runtime.peak_memory import SPILL_SHARE, factor_bytes
from honestone.runtime.progress import Progress, silent
from honestone.runtime.spill import available_bytes, spilled

Keep = Callable[[Floats], Floats]


def embed(graph: Graph, census: Census, options: HoneOptions, progress: Progress = silent) -> Result:
    progress("local factors")
    found = {motif: weighted for motif in options.motifs if (weighted := motif_graph(census, motif, options.delta))}
    if not found:
        raise InputError(
            f"No edge is in {options.delta} or more of these motifs: {', '.join(options.motifs)}. "
            "Choose other motifs, or lower delta."
        )
    needed = factor_bytes(sum(map(len, found.values())), options.steps, options.local_dimensions, options.diffusion)
    present, spills = list(found), needed > SPILL_SHARE * available_bytes()
    keep: Keep = spilled if spills else lambda panel: panel
    attributes = list(map(keep, attribute_panels(graph, census))) if options.diffusion else []
    order = census.order
    del census  # the factors need the room

    blocks, work = [], lanes.panel(2 * graph.node_count, options.local_dimensions)
    for position, motif in enumerate(present):
        progress("local factors", position / len(present))
        blocks.append(_local_block(found.pop(motif), attributes, options, work, keep))
    del attributes, work, weighted

    progress("global factor")
    joined = Concatenation(blocks, graph.node_count)
    gram = joined.gram()
    axes, energies = principal_axes(gram, np.flatnonzero(gram.diagonal()), options.dimensions)
    rank = int(np.count_nonzero(energies > NOISE * energies[0]))
    axes[:, rank:] = 0
    absent = [motif for motif in options.motifs if motif not in present]
    summary = {"rank": rank, "absent_motifs": absent, "spilled_to_disk": spills}
    return Result.of_vectors(graph.ids, joined.project(axes, order), summary)


def _local_block(
    weighted: MotifGraph, attributes: list[Floats], options: HoneOptions, work: Floats, keep: Keep
) -> Block:
    """One motif's singular vectors at each step, then its diffused attributes."""
    rows, factors = len(weighted), []
    if weighted.nodes is not None:
        attributes = [keep(lanes.panel_of(panel[weighted.nodes])) for panel in attributes]
    for operator, transpose in matrix_functions(weighted.matrix(), options.variant, options.steps):
        factors.append(lanes.panel(rows, options.local_dimensions))
        two_panels = work[: 2 * rows].reshape(2, rows, -1)
        leading_vectors(operator, transpose, options.local_dimensions, options.seed, factors[-1], two_panels)
        factors[-1] = keep(factors[-1])
        attributes = [keep(diffuse(operator, panel)) for panel in attributes]
    return Block([*factors, *attributes], weighted.nodes)
