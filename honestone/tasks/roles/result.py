"""A graph's roles as a table, a summary, and lists of members."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.numerics.arrays import Ints
from honestone.tasks.roles.model import Assignment, RolesModel
from honestone.tasks.roles.summary import LinksToRole, RolesSummary, RoleSummary

MISFIT_TYPICALITY = 0.1  # that of a node three times as far from its role's centre as is usual
TYPICAL_NODES = 5


@dataclass(frozen=True)
class RolesIndex:
    members: Ints  # all nodes, by role and then most typical first
    starts: Ints  # where each role begins among them
    misfits: Ints  # least typical first

    def members_of(self, role: int) -> Ints:
        return self.members[self.starts[role] : self.starts[role + 1]]


RolesResult: TypeAlias = Result[RolesSummary, RolesIndex, RolesModel]


def roles_result(graph: Graph, model: RolesModel, assignment: Assignment, space: str | None) -> RolesResult:
    """The roles' numbers and descriptions are the model's. Their sizes, typical nodes and links are this graph's."""
    roles, role_count = assignment.roles, len(model.centres)
    typicality = (1 / (1 + (assignment.distances / model.radii[roles]) ** 2)).round(6)
    members = np.lexsort((-typicality, roles)).astype(np.int32)
    misfits = np.flatnonzero(typicality < MISFIT_TYPICALITY)
    index = RolesIndex(
        members,
        starts=np.searchsorted(roles[members], np.arange(role_count + 1)),
        misfits=misfits[np.argsort(typicality[misfits], kind="stable")],
    )
    role_pairs = roles.repeat(graph.degrees) * role_count + roles[graph.indices]
    links = np.bincount(role_pairs, minlength=role_count**2).reshape(role_count, role_count)
    summaries = [
        RoleSummary(
            role=role,
            size=len(index.members_of(role)),
            **dict(description),
            typical_nodes=[graph.ids[node] for node in index.members_of(role)[:TYPICAL_NODES]],
            links_to=_links_to(role, links[role]),
        )
        for role, description in enumerate(model.descriptions)
    ]
    summary = RolesSummary(role_count=role_count, misfits=len(misfits), roles=summaries, space=space)
    table: Table = {"node": Coded.each_of(graph.ids), "role": roles, "typicality": typicality}
    return Result(summary, {"roles": table}, index, model)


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
