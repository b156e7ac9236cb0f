"""HONE as published: factor each power of each motif graph, then factor those factors together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.attributes import attribute_panels, diffuse
from honestone.embeddings.hone.global_factor import NOISE, Block, Concatenation, principal_axes
from honestone.embeddings.hone.local_factor import leading_vectors
from honestone.embeddings.hone.memory import must_spill
from honestone.embeddings.hone.motif_graph import MotifGraph, motif_graph
from honestone.embeddings.hone.operators import matrix_functions
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.result import vector_result
from honestone.embeddings.summary import HoneSummary
from honestone.errors import InputError
from honestone.kernels import lanes
from honestone.motifs.census import Counter
from honestone.numerics.arrays import Floats
from honestone.runtime.progress import Progress
from honestone.runtime.spill import available_bytes, spilled
from honestone.search.query import SearchData

Keep = Callable[[Floats], Floats]  # leaves a finished panel in memory, or moves it to disk


@dataclass(frozen=True)
class HoneModel:
    """Singular vectors belong to one graph, so there is nothing to apply to another."""

    method: Literal["hone"] = "hone"


def fit(
    graph: Graph, options: HoneOptions, progress: Progress, count: Counter
) -> Result[HoneSummary, SearchData, HoneModel]:
    progress("counting motifs")
    census = count(graph)
    progress("local factors")
    motif_graphs = {
        motif: weighted for motif in options.motifs if (weighted := motif_graph(census, motif, options.delta))
    }
    if not motif_graphs:
        raise InputError(
            f"No edge is in {options.delta} or more of these motifs: {', '.join(options.motifs)}. "
            "Choose other motifs, or lower delta."
        )
    present = list(motif_graphs)
    spills = must_spill(sum(map(len, motif_graphs.values())), options, available_bytes())
    keep: Keep = spilled if spills else lambda panel: panel
    attributes = list(map(keep, attribute_panels(graph, census))) if options.diffusion else []
    order = census.order
    del census  # the factors need the room

    blocks, scratch = [], lanes.panel(2 * graph.node_count, options.local_dimensions)
    for position, motif in enumerate(present):
        progress("local factors", position / len(present))
        blocks.append(_local_block(motif_graphs.pop(motif), attributes, options, scratch, keep))
    del attributes, scratch, weighted

    progress("global factor")
    factors = Concatenation(blocks, graph.node_count)
    gram = factors.gram()
    axes, energies = principal_axes(gram, np.flatnonzero(gram.diagonal()), options.dimensions)
    rank = int(np.count_nonzero(energies > NOISE * energies[0]))
    axes[:, rank:] = 0
    absent: list[str] = [motif for motif in options.motifs if motif not in present]
    summary = HoneSummary(rank=rank, absent_motifs=absent, spilled_to_disk=spills)
    return vector_result(graph.ids, factors.project(axes, order), summary, HoneModel())


def _local_block(
    weighted: MotifGraph, attributes: list[Floats], options: HoneOptions, scratch: Floats, keep: Keep
) -> Block:
    """One motif's singular vectors at each step, then its diffused attributes."""
    rows, factors = len(weighted), []
    if weighted.nodes is not None:
        attributes = [keep(lanes.panel_of(panel[weighted.nodes])) for panel in attributes]
    for operator, transpose in matrix_functions(weighted.matrix(), options.variant, options.steps):
        factors.append(lanes.panel(rows, options.local_dimensions))
        two_panels = scratch[: 2 * rows].reshape(2, rows, -1)
        leading_vectors(operator, transpose, options.local_dimensions, options.seed, factors[-1], two_panels)
        factors[-1] = keep(factors[-1])
        attributes = [keep(diffuse(operator, panel)) for panel in attributes]
    return Block([*factors, *attributes], weighted.nodes)
