"""Fitted roles: where each one lies among the vectors, and what its members are like."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from honestone.data.graph import Graph
from honestone.data.storage import formerly
from honestone.embeddings.methods import Embedding, EmbeddingModel
from honestone.motifs.census import Census
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.progress import Progress
from honestone.tasks.roles.clustering import assign, find_centres
from honestone.tasks.roles.coreset import Coreset
from honestone.tasks.roles.explain import describe_roles
from honestone.tasks.roles.summary import RoleDescription


@dataclass(frozen=True)
class Assignment:
    roles: Ints  # of each node
    distances: Floats  # from each node's vector to its role's centre


@dataclass(frozen=True)
class RolesModel:
    centres: Floats
    metric: Floats  # says which centre is nearest; see `clustering.py`
    radii: Floats  # the usual distance of each role's members from its centre
    descriptions: Annotated[list[RoleDescription], formerly("explanations", now="descriptions")]
    embedding: EmbeddingModel

    @classmethod
    def fit(
        cls, graph: Graph, census: Census, embedding: Embedding, role_count: int | None, progress: Progress
    ) -> tuple[Self, Assignment]:
        """Also returns what `apply` would for this graph, since fitting has had to compute it."""
        progress("clustering")
        centres, metric = find_centres(Coreset.of(embedding.vectors, graph.degrees), role_count)
        clusters, distances = assign(embedding.vectors, centres, metric)
        centres, roles = _number_roles(centres, clusters, graph.degrees)
        radii = _radii(centres, roles, distances)
        progress("explaining")
        model = cls(centres, metric, radii, describe_roles(graph, census, roles), embedding.model)
        return model, Assignment(roles, distances)

    def apply(self, vectors: Floats) -> Assignment:
        return Assignment(*assign(vectors, self.centres, self.metric))


def _number_roles(centres: Floats, clusters: Ints, degrees: Ints) -> tuple[Floats, Ints]:
    """Drop empty clusters, and order the rest by size, then degree, then position: no node's name can change those."""
    sizes = np.bincount(clusters, minlength=len(centres))
    total_degrees = np.bincount(clusters, degrees, len(centres))
    order = np.lexsort((*centres.round(4).T[::-1], total_degrees, -sizes))[: np.count_nonzero(sizes)]
    role_of_cluster = np.empty(len(centres), np.int32)
    role_of_cluster[order] = np.arange(len(order))
    return centres[order], role_of_cluster[clusters]


def _radii(centres: Floats, roles: Ints, distances: Floats) -> Floats:
    """A role of identical nodes would have a radius of zero, so none is less than a tenth of all nodes' spread."""
    sizes, within_roles = np.bincount(roles), np.bincount(roles, distances**2)
    between_roles = sizes @ np.square(centres - np.average(centres, axis=0, weights=sizes)).sum(axis=1)
    spread = np.sqrt((within_roles.sum() + between_roles) / len(roles))
    spread = max(spread, 1e-3 * np.linalg.norm(centres[0]), 1e-30)
    return np.maximum(np.sqrt(within_roles / sizes), spread / 10)
