"""A graph's roles as tables, a summary, and lists of members."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, cast

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.data.traits import NodeTraits, Scale
from honestone.embeddings.methods import Embedding
from honestone.motifs.summary import Estimated
from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import map_parts
from honestone.runtime.row_parts import Rows
from honestone.tasks.roles.changes import Moves
from honestone.tasks.roles.describe import describe, marks_of
from honestone.tasks.roles.memberships import has_mixtures, memberships
from honestone.tasks.roles.model import Assignment, Description, RolesModel, medians_by_role
from honestone.tasks.roles.summary import LinksToRole, RoleOutline, RolesSummary, RoleSummary

MISFIT_TYPICALITY = 0.1  # that of a node three times as far from its role's centre as is usual
TYPICAL_NODES = 5
CHUNK_NODES = 2**16


@dataclass(frozen=True)
class RolesIndex:
    members: Ints  # all nodes, by role and then most typical first
    starts: Ints  # where each role begins among them
    misfits: Ints  # least typical first
    # For new nodes: what the embedding keeps for them, and how the traits vary.
    profiles: Floats | None = None
    scales: dict[str, Scale] = field(default_factory=dict)

    @classmethod
    def of(cls, roles: Ints, role_count: int, typicality: Floats) -> "RolesIndex":
        members = np.lexsort((-typicality, roles)).astype(np.int32)
        misfits = np.flatnonzero(typicality < MISFIT_TYPICALITY)
        starts = np.searchsorted(roles[members], np.arange(role_count + 1))
        return cls(members, starts, misfits[np.argsort(typicality[misfits], kind="stable")])

    def members_of(self, role: int) -> Ints:
        return self.members[self.starts[role] : self.starts[role + 1]]


RolesResult: TypeAlias = Result[RolesSummary, RolesIndex, RolesModel]
Grouping: TypeAlias = Literal["main", "coarse", "fine"]


def members_in(result: RolesResult, grouping: Grouping, role: int) -> Ints:
    """Most typical first. A coarse role's members come a role at a time."""
    index, nesting = result.index, result.model.nesting
    if grouping == "main" or nesting is None:
        return index.members_of(role)
    if grouping == "coarse":
        parts = np.flatnonzero(nesting.coarse_of_role == role).tolist()
        return np.concatenate([index.members_of(part) for part in parts])
    candidates = index.members_of(nesting.role_of_fine[role])
    return candidates[result.column("roles", "fine_role")[candidates] == role]  # type: ignore[no-any-return]


def roles_result(
    graph: Graph,
    traits: NodeTraits,
    embedding: Embedding,
    model: RolesModel,
    assignment: Assignment,
    space: str | None,
    estimated: Estimated | None,
    earlier: RolesResult | None = None,
) -> RolesResult:
    """The roles' numbers, names and stabilities are the model's. All else describes this graph."""
    roles, descriptions, vectors = assignment.roles, model.descriptions, embedding.vectors
    typicality = model.typicality(assignment)
    index = RolesIndex.of(roles, len(descriptions), typicality)
    index = replace(index, profiles=embedding.index.profiles, scales=traits.scales)
    table: Table = {"node": Coded.each_of(graph.ids), "role": roles, "typicality": typicality}
    table["name"] = _names_of(roles, descriptions)
    tables = {"roles": table}

    coarse = fine = changes = None
    if model.nesting and (fine_roles := assignment.fine_roles) is not None:
        coarse_roles = model.nesting.coarse_of_role[roles]
        table |= {"coarse_role": coarse_roles, "coarse_name": _names_of(coarse_roles, model.nesting.coarse)}
        table |= {"fine_role": fine_roles, "fine_name": _names_of(fine_roles, model.nesting.fine)}
        coarse = _outlines(
            traits, coarse_roles, model.nesting.coarse, earlier.summary.coarse_roles if earlier else None
        )
        fine = _outlines(traits, fine_roles, model.nesting.fine, earlier.summary.fine_roles if earlier else None)
    if earlier:
        moves = Moves.between(_ids_of(earlier), earlier.column("roles", "role"), graph.ids, roles)
        tables["moves"], changes = _moves_table(graph, moves, descriptions), moves.summary
    if has_mixtures(vectors, model.centres):
        tables["memberships"] = _memberships_table(graph, vectors, roles, model)

    outlines = _outlines(traits, roles, descriptions, earlier.summary.roles if earlier else None)
    summary = RolesSummary(
        role_count=len(descriptions),
        misfits=len(index.misfits),
        roles=_in_full(outlines, graph, traits, model, roles, index),
        coarse_roles=coarse,
        fine_roles=fine,
        changes=changes,
        estimated=estimated,
        space=space,
    )
    return Result(summary, tables, index, model)


def _outlines(
    traits: NodeTraits, roles: Ints, descriptions: list[Description], earlier: Sequence[RoleOutline] | None
) -> list[RoleOutline]:
    sizes, medians = np.bincount(roles, minlength=len(descriptions)), medians_by_role(traits, roles, len(descriptions))
    return [
        RoleOutline(
            role=role,
            size=sizes[role],
            name=description.name,
            description=describe(description.name, description.naming_traits, medians[role], traits.scales),
            stability=description.stability,
            size_change=sizes[role] - earlier[role].size if earlier else None,
        )
        for role, description in enumerate(descriptions)
    ]


def _in_full(
    outlines: list[RoleOutline], graph: Graph, traits: NodeTraits, model: RolesModel, roles: Ints, index: RolesIndex
) -> list[RoleSummary]:
    count, nesting = len(outlines), model.nesting
    links = _links_between(graph.indptr, graph.indices, roles, count)
    return [
        RoleSummary(
            **dict(outlines[role]),
            marks=marks_of(medians, traits.scales),
            typical_nodes=[graph.ids[node] for node in index.members_of(role)[:TYPICAL_NODES]],
            links_to=_links_to(role, links[role]),
            coarse_role=nesting.coarse_of_role[role] if nesting else None,
            fine_roles=np.flatnonzero(nesting.role_of_fine == role).tolist() if nesting else None,
        )
        for role, medians in enumerate(medians_by_role(traits, roles, count))
    ]


def _links_between(indptr: Ints, indices: Ints, roles: Ints, count: int) -> Ints:
    """The entries in the rows of each role's members, by the role of the neighbour."""

    def tally(nodes: slice) -> Ints:
        rows = Rows.of(indptr, nodes)
        return np.bincount(rows.repeated(roles[nodes]) * count + roles[indices[rows.entries]], minlength=count**2)

    return np.sum(map_parts(tally, len(roles), CHUNK_NODES), axis=0).reshape(count, count)  # type: ignore[no-any-return]


def _links_to(role: int, links: Ints) -> list[LinksToRole]:
    """`links` counts the members' neighbours in each role, so an edge within the role is counted from both ends."""
    return [
        LinksToRole(
            role=other,
            edges=int(links[other]) // (2 if other == role else 1),
            share=round(float(links[other] / links.sum()), 4),
        )
        for other in np.argsort(-links, kind="stable")[: np.count_nonzero(links)].tolist()
    ]


def _moves_table(graph: Graph, moves: Moves, descriptions: list[Description]) -> Table:
    return {
        "node": Coded(moves.nodes, graph.ids),
        "from_role": moves.from_roles,
        "from_name": _names_of(moves.from_roles, descriptions),
        "to_role": moves.to_roles,
        "to_name": _names_of(moves.to_roles, descriptions),
    }


def _memberships_table(graph: Graph, vectors: Floats, roles: Ints, model: RolesModel) -> Table:
    nodes, mixed_roles, shares = memberships(vectors, roles, model.centres, model.metric)
    names = _names_of(mixed_roles, model.descriptions)
    return {"node": Coded(nodes, graph.ids), "role": mixed_roles, "name": names, "share": shares}


def _names_of(roles: Ints, descriptions: list[Description]) -> Coded:
    names, (code_of_role,) = Names.encode(pa.chunked_array([[description.name for description in descriptions]]))
    return Coded(code_of_role[roles], names)


def _ids_of(result: RolesResult) -> Names:
    return cast(Coded, result.tables["roles"]["node"]).names
