"""Any embedding method behind one call."""

from typing import Any

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.graphstone import model as graphstone
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone import paper, role
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.motifs.census import Counter, count_orbits
from honestone.runtime.progress import Progress, silent

MethodOptions = HoneOptions | HoneRoleOptions | GraphstoneOptions


def embed(graph: Graph, options: MethodOptions, progress: Progress = silent, count: Counter = count_orbits) -> Result:
    """`count` may hand back counts that were made earlier."""
    if isinstance(options, GraphstoneOptions):
        return graphstone.fit(graph, options, progress)
    progress("counting motifs")
    if isinstance(options, HoneOptions):
        return paper.embed(graph, count(graph), options, progress)
    return role.embed(graph, count(graph), options, progress)


def apply(graph: Graph, model: dict[str, Any], progress: Progress = silent, count: Counter = count_orbits) -> Result:
    """Embed a graph with an earlier result's model, and no fitting."""
    if model["method"] == "graphstone":
        return graphstone.apply(graph, model, progress)
    progress("counting motifs")
    return role.embed(graph, count(graph), HoneRoleOptions(), progress, model)
