"""From vectors to numbered, described roles."""

from typing import Any

import numpy as np

from honestone.data import int128
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings import methods
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.traits import direction_traits, strength_traits
from honestone.motifs.census import Census, Counter, count_orbits
from honestone.motifs.node_orbits import count_node_orbits
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.progress import Progress, silent
from honestone.tasks.roles.clustering import assign, find_centres
from honestone.tasks.roles.coreset import summarise
from honestone.tasks.roles.explain import explain, ratios
from honestone.tasks.roles.options import RolesOptions

MISFIT = 0.1  # the typicality of a node three times as far from its role's centre as is usual
TYPICAL_NODES = 5


def find_roles(
    graph: Graph,
    options: RolesOptions,
    progress: Progress = silent,
    embedded: Result | None = None,
    model: dict[str, Any] | None = None,
    count: Counter = count_orbits,
) -> Result:
    """Cluster `embedded`, or a new role embedding.

    With an earlier result's `model`, the roles keep their numbers and descriptions, while sizes, typical nodes and
    links are this graph's.
    """
    if model:
        vectors = (embedded or methods.apply(graph, model["embedding"], progress, count)).vectors
        progress("assigning")
        return _result(graph, *assign(vectors, model["centres"], model["metric"]), model)

    progress("counting motifs")
    census = count(graph)
    embedded = embedded or methods.embed(graph, HoneRoleOptions(), progress, lambda graph: census)
    progress("clustering")
    roles, distances, model = _cluster(graph, embedded.vectors, options.roles)
    progress("explaining")
    model |= {"explanations": _explain_all(graph, census, roles), "embedding": embedded.model}
    return _result(graph, roles, distances, model)


def _cluster(graph: Graph, vectors: Floats, roles: int | None) -> tuple[Ints, Floats, dict[str, Any]]:
    centres, metric = find_centres(summarise(vectors, graph.degrees), roles)
    found, distances = assign(vectors, centres, metric)

    # Largest first, then by degree, then by position: nothing that a seed or a node's name can change.
    sizes, degrees = (np.bincount(found, weights, len(centres)) for weights in (None, graph.degrees))
    order = np.lexsort((*centres.round(4).T[::-1], degrees, -sizes))[: np.count_nonzero(sizes)]
    number = np.empty(len(centres), np.int32)
    number[order] = np.arange(len(order))
    found, centres, sizes = number[found], centres[order], sizes[order]

    # A role of identical nodes has no radius of its own, so none is less than a tenth of the spread of all nodes.
    errors = np.bincount(found, distances**2)
    between = sizes @ np.square(centres - np.average(centres, axis=0, weights=sizes)).sum(axis=1)
    spread = max(np.sqrt((errors.sum() + between) / len(found)), 1e-3 * np.linalg.norm(centres[0]), 1e-30)
    radii = np.maximum(np.sqrt(errors / sizes), spread / 10)
    return found, distances, {"centres": centres, "metric": metric, "radii": radii}


def _explain_all(graph: Graph, census: Census, roles: Ints) -> list[dict[str, Any]]:
    counts = {orbit: int128.as_floats(column) for orbit, column in count_node_orbits(census).items()}
    counts |= ratios(counts) | direction_traits(graph)
    counts |= strength_traits(graph, graph.directions is not None)

    def medians(members: Ints | slice) -> dict[str, float]:
        return {name: float(np.median(column[members])) for name, column in counts.items()}

    overall, spreads = medians(slice(None)), {name: float(np.log1p(column).std()) for name, column in counts.items()}
    return [explain(medians(np.flatnonzero(roles == role)), overall, spreads) for role in range(roles.max() + 1)]


def _result(graph: Graph, roles: Ints, distances: Floats, model: dict[str, Any]) -> Result:
    count = len(model["centres"])
    typicality = (1 / (1 + (distances / model["radii"][roles]) ** 2)).round(6)
    members = np.lexsort((-typicality, roles)).astype(np.int32)
    starts = np.searchsorted(roles[members], np.arange(count + 1))
    misfits = np.flatnonzero(typicality < MISFIT)
    misfits = misfits[np.argsort(typicality[misfits], kind="stable")]
    role_pairs = roles.repeat(graph.degrees) * count + roles[graph.indices]
    links = np.bincount(role_pairs, minlength=count**2).reshape(count, count)

    def describe(role: int) -> dict[str, Any]:
        own = members[starts[role] : starts[role + 1]]
        partners = np.argsort(-links[role], kind="stable")[: np.count_nonzero(links[role])].tolist()
        return {
            "role": role,
            "size": len(own),
            **model["explanations"][role],
            "typical_nodes": [graph.ids[node] for node in own[:TYPICAL_NODES]],
            "links_to": [
                {
                    "role": other,
                    "edges": int(links[role, other]) // (2 if other == role else 1),
                    "share": round(float(links[role, other] / links[role].sum()), 4),
                }
                for other in partners
            ],
        }

    table: Table = {"node": Coded.each_of(graph.ids), "role": roles, "typicality": typicality}
    summary = {"role_count": count, "misfits": len(misfits), "roles": [describe(role) for role in range(count)]}
    return Result(summary, {"roles": table}, {"members": members, "starts": starts, "misfits": misfits}, model)
