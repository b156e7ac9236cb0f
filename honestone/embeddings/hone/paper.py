"""HONE as published: factor each power of each motif graph, then factor those factors together."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.hone.attributes import attribute_panels, diffuse, nonnegative_parts
from honestone.embeddings.hone.global_factor import Block, Concatenation, GlobalFactor, least_squares_factor
from honestone.embeddings.hone.local_factor import local_factor
from honestone.embeddings.hone.memory import must_spill
from honestone.embeddings.hone.motif_graph import MotifGraph, edge_directions, motif_graphs
from honestone.embeddings.hone.nonnegative_factor import nonnegative_factor
from honestone.embeddings.hone.operators import matrix_functions
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.result import vector_result
from honestone.embeddings.summary import HoneSummary, MotifWeight
from honestone.errors import InputError
from honestone.kernels import lanes
from honestone.motifs.catalogue import Motif
from honestone.motifs.census import Census, Counter
from honestone.motifs.sampling import Sampler
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import PerThread, has_cluster, map_in_turn
from honestone.runtime.progress import Progress
from honestone.runtime.spill import available_bytes, spilled
from honestone.search.query import SearchData

Keep = Callable[[Floats], Floats]  # leaves a finished panel in memory, or moves it to disk


@dataclass(frozen=True)
class HoneModel:
    """Singular vectors belong to one graph, so there is nothing to apply to another."""

    method: Literal["hone"] = "hone"
    max_sampled_degree: int | None = None  # for a job that builds on the vectors, and needs the counts too


@dataclass(frozen=True)
class _LocalFactors:
    """What one motif gives. `nodes` is as in its motif graph."""

    nodes: Ints | None
    steps: list[Floats]  # a panel for each power
    diffused: list[Floats]


def check(graph: Graph, options: HoneOptions) -> None:
    if options.motif_degree and graph.directions is None:
        raise InputError("`motif_degree` needs a directed graph. Read this one with `directed`, or leave it out.")


def fit(
    graph: Graph, options: HoneOptions, progress: Progress, count: Counter
) -> Result[HoneSummary, SearchData, HoneModel]:
    check(graph, options)
    progress("counting motifs")
    sampler = Sampler.if_needed(graph, options.max_sampled_degree, options.seed)
    census, estimated = (sampler.census(), sampler.report()) if sampler else (count(graph), None)
    del sampler

    progress("local factors")
    weighted = _motif_graphs(graph, census, options)
    present = list(weighted)
    spills = not has_cluster() and must_spill(graph, sum(map(len, weighted.values())), options, available_bytes())
    keep: Keep = spilled if spills else lambda panel: panel
    attributes = list(map(keep, attribute_panels(graph, census))) if options.diffusion else []
    order = census.order
    del census  # the factors need the room

    scratch = PerThread(partial(lanes.panel, 2 * graph.node_count, options.local_dimensions))
    factorise = partial(_local_factors, attributes=attributes, options=options, scratch=scratch, keep=keep)
    local: dict[Motif, _LocalFactors] = {}
    for motif, factors in zip(present, map_in_turn(factorise, map(weighted.pop, present)), strict=True):
        local[motif] = factors
        progress("local factors", len(local) / len(present))
    del attributes, scratch, factorise

    progress("global factor")
    factor = _global_factor(list(local.values()), order, options)
    vectors = factor.vectors if options.diffuse_into == "Y" else _with_diffused(factor.vectors, local.values(), order)
    appended = vectors.shape[1] - options.dimensions
    summary = HoneSummary(
        rank=vectors.shape[1] if appended else factor.rank,
        absent_motifs=[motif for motif in options.motifs if motif not in present],
        spilled_to_disk=spills,
        motif_weights=list(_motif_weights(factor, local, options)),
        appended_columns=appended or None,
        estimated=estimated,
    )
    return vector_result(graph.ids, vectors, summary, HoneModel(max_sampled_degree=options.max_sampled_degree))


def _motif_graphs(graph: Graph, census: Census, options: HoneOptions) -> dict[Motif, MotifGraph]:
    directions = edge_directions(graph, census) if options.motif_degree else None
    graphs = motif_graphs(census, options.motifs, options.delta, directions)
    if not graphs:
        raise InputError(
            f"No edge is in {options.delta} or more of these motifs: {', '.join(options.motifs)}. "
            "Choose other motifs, or lower delta."
        )
    return graphs


def _local_factors(
    weighted: MotifGraph, attributes: list[Floats], options: HoneOptions, scratch: PerThread[Floats], keep: Keep
) -> _LocalFactors:
    if weighted.nodes is not None:
        attributes = [keep(lanes.panel_of(panel[weighted.nodes])) for panel in attributes]
    weights, transposed = weighted.matrix_and_transpose(options.motif_degree)
    factors, two_panels = [], scratch.get()[: 2 * len(weighted)].reshape(2, len(weighted), -1)
    laplacians = matrix_functions(weights, "L_norm", options.steps, transposed)  # made only if they are used
    for operator, transpose in matrix_functions(weights, options.variant, options.steps, transposed):
        factors.append(keep(local_factor(operator, transpose, options, two_panels)))
        diffuser = next(laplacians)[0] if options.diffuse_by == "L_norm" else operator
        attributes = [keep(diffuse(diffuser, panel)) for panel in attributes]
    if options.has_nonnegative_factors:
        attributes = [keep(part) for panel in attributes for part in nonnegative_parts(panel)]
    return _LocalFactors(weighted.nodes, factors, attributes)


def _global_factor(local: list[_LocalFactors], order: Ints, options: HoneOptions) -> GlobalFactor:
    blocks = [Block(part.steps + (part.diffused if options.diffuse_into == "Y" else []), part.nodes) for part in local]
    factors = Concatenation(blocks, len(order))
    if options.has_nonnegative_factors:
        return nonnegative_factor(factors, order, options.dimensions, options.loss, options.seed)
    return least_squares_factor(factors, order, options.dimensions)


def _with_diffused(vectors: Floats, local: Iterable[_LocalFactors], order: Ints) -> Floats:
    """The vectors, then every diffused column that is not all zeros."""
    panels = [(part.nodes, panel, panel.any(axis=0)) for part in local for panel in part.diffused]
    filled = vectors.shape[1]
    joined = np.pad(vectors, [(0, 0), (0, sum(used.sum() for *_, used in panels))])
    for nodes, panel, used in panels:
        joined[order if nodes is None else order[nodes], filled : filled + used.sum()] = panel[:, used]
        filled += used.sum()
    return joined


def _motif_weights(
    factor: GlobalFactor, local: dict[Motif, _LocalFactors], options: HoneOptions
) -> Iterator[MotifWeight]:
    by_column = np.square(factor.axes) @ factor.energies
    shares, start = by_column / (by_column.sum() or 1), 0
    for motif, part in local.items():
        widths: dict[int | None, int] = {step: panel.shape[1] for step, panel in enumerate(part.steps, 1)}
        if options.diffusion and options.diffuse_into == "Y":
            widths[None] = sum(panel.shape[1] for panel in part.diffused)
        for step, width in widths.items():
            yield MotifWeight(motif=motif, step=step, weight=round(shares[start : start + width].sum(), 6))
            start += width
