"""Fitted roles: where each one lies among the vectors, what it is called, and how the three groupings nest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Self

import numpy as np

from honestone.data.storage import formerly
from honestone.data.traits import Figures, NodeTraits
from honestone.embeddings.methods import Embedding, EmbeddingModel
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.roles.clustering import Stretched, assign, assign_within, means
from honestone.tasks.roles.contrasts import Name
from honestone.tasks.roles.coreset import Coreset
from honestone.tasks.roles.count import cluster_roles
from honestone.tasks.roles.names import Landmarks, name_parts, name_roles
from honestone.tasks.roles.nesting import Groupings, nest, stabilities


@dataclass(frozen=True)
class Assignment:
    roles: Ints  # of each node
    distances: Floats  # from each node's vector to its role's centre
    fine_roles: Ints | None = None


@dataclass(frozen=True)
class Description:
    """What is said of a role on any graph. A model of format 1 has only the name."""

    name: str
    naming_traits: list[str] = field(default_factory=list)
    stability: float | None = None


@dataclass(frozen=True)
class Nesting:
    coarse_of_role: Ints
    role_of_fine: Ints
    fine_centres: Floats
    coarse: list[Description]
    fine: list[Description]


@dataclass(frozen=True)
class RolesModel:
    centres: Floats
    metric: Floats  # says which centre is nearest; see `clustering.py`
    radii: Floats  # the usual distance of each role's members from its centre
    descriptions: Annotated[list[Description], formerly("explanations", now="descriptions")]
    embedding: EmbeddingModel
    nesting: Nesting | None = None  # a model of format 1 has none

    @classmethod
    def fit(
        cls, embedding: Embedding, degrees: Ints, traits: NodeTraits, role_count: int | None
    ) -> tuple[Self, Assignment]:
        """Also returns what `apply` would for this graph, since fitting has had to compute it."""
        vectors, coreset = embedding.vectors, Coreset.of(embedding.vectors, degrees)
        stretched = Stretched.of(coreset)
        labels, metric = cluster_roles(stretched, role_count), stretched.metric
        centres = means(coreset.points, coreset.emphasis, labels)
        clusters, distances = assign(vectors, centres, metric)
        centres, roles = _number_roles(centres, clusters, degrees)

        groupings = nest(stretched, assign(coreset.points, centres, metric)[0], coreset.emphasis)
        coarse_of_role = _parents(groupings.main, groupings.coarse)
        role_of_fine = _parents(groupings.fine, groupings.main)
        fine_centres = means(coreset.points, coreset.emphasis, groupings.fine)
        fine_roles = assign_within(vectors, roles, fine_centres, role_of_fine, metric)

        names = _names(traits, degrees, Groupings(roles, coarse_of_role[roles], fine_roles), role_of_fine)
        main, coarse, fine = map(_descriptions, names, stabilities(stretched, groupings))
        nesting = Nesting(coarse_of_role, role_of_fine, fine_centres, coarse, fine)
        model = cls(centres, metric, _radii(centres, roles, distances), main, embedding.model, nesting)
        return model, Assignment(roles, distances, fine_roles)

    def apply(self, vectors: Floats) -> Assignment:
        roles, distances = assign(vectors, self.centres, self.metric)
        if (nesting := self.nesting) is None:
            return Assignment(roles, distances)
        fine_roles = assign_within(vectors, roles, nesting.fine_centres, nesting.role_of_fine, self.metric)
        return Assignment(roles, distances, fine_roles)

    def typicality(self, assignment: Assignment) -> Floats:
        return (1 / (1 + (assignment.distances / self.radii[assignment.roles]) ** 2)).round(6)


def medians_by_role(traits: NodeTraits, roles: Ints, role_count: int) -> list[Figures]:
    return [traits.medians(np.flatnonzero(roles == role)) for role in range(role_count)]


def _names(traits: NodeTraits, degrees: Ints, nodes: Groupings, role_of_fine: Ints) -> list[list[Name]]:
    """For each of the three groupings."""
    main = medians_by_role(traits, nodes.main, nodes.main.max() + 1)
    coarse = medians_by_role(traits, nodes.coarse, nodes.coarse.max() + 1)
    fine = medians_by_role(traits, nodes.fine, len(role_of_fine))
    landmarks = Landmarks.of(degrees, main)
    names = name_roles(main, traits, landmarks, with_hubs=nodes.main[landmarks.top_hubs])
    coarse_with_hubs = _parents(nodes.main, nodes.coarse)[[name.says_hubs for name in names]]
    return [
        names,
        name_roles(coarse, traits, landmarks, coarse_with_hubs),
        name_parts(fine, role_of_fine, names, traits.scales, with_hubs=nodes.fine[landmarks.top_hubs]),
    ]


def _descriptions(names: Sequence[Name], stabilities: Floats) -> list[Description]:
    return [
        Description(str(name), [*name.traits, *name.contrasts], stability)
        for name, stability in zip(names, stabilities.round(2).tolist(), strict=True)
    ]


def _parents(children: Ints, parents: Ints) -> Ints:
    """The cluster that holds each smaller one, from each point's cluster in both groupings."""
    return parents[np.unique(children, return_index=True)[1]].astype(np.int32)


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
