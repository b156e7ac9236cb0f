"""One node's role, as a query gives it."""

from bisect import bisect_left, bisect_right

from pydantic import BaseModel, Field

from honestone.data.graph import Graph
from honestone.data.summary import if_present
from honestone.tasks.roles.result import RolesResult
from honestone.tasks.roles.summary import MARKS, STABILITY, Mark, RoleOutline, RolesSummary


class Member(BaseModel):
    node: str
    role: int
    typicality: float = Field(
        description="1 at the role's centre, 0.5 at its members' usual distance, and under 0.1 at three times that."
    )


class Membership(BaseModel):
    role: int
    name: str
    share: float


class DescribedMember(Member):
    name: str
    description: str
    marks: list[Mark] = Field(description=MARKS)
    size: int
    stability: float | None = if_present(STABILITY)
    coarse: RoleOutline | None = if_present("Its role in the coarser grouping.")
    fine: RoleOutline | None = if_present("Its role in the finer grouping.")
    memberships: list[Membership] | None = if_present("If the embedding is non-negative: its mixture, largest first.")


def member_at(graph: Graph, result: RolesResult, node: int) -> Member:
    role, typicality = (result.column("roles", name)[node].item() for name in ("role", "typicality"))
    return Member(node=graph.ids[node], role=role, typicality=typicality)


def role_of(graph: Graph, result: RolesResult, node: int) -> DescribedMember:
    fine_role = int(result.column("roles", "fine_role")[node]) if result.summary.fine_roles else None
    member = described(member_at(graph, result, node), fine_role, result.summary)
    member.memberships = _memberships(result, node) if "memberships" in result.tables else None
    return member


def described(member: Member, fine_role: int | None, summary: RolesSummary) -> DescribedMember:
    role, coarse_roles, fine_roles = summary.roles[member.role], summary.coarse_roles, summary.fine_roles
    return DescribedMember(
        **dict(member),
        name=role.name,
        description=role.description,
        marks=role.marks,
        size=role.size,
        stability=role.stability,
        coarse=coarse_roles[role.coarse_role] if coarse_roles and role.coarse_role is not None else None,
        fine=fine_roles[fine_role] if fine_roles and fine_role is not None else None,
    )


def _memberships(result: RolesResult, node: int) -> list[Membership]:
    nodes, roles, shares = (result.column("memberships", name) for name in ("node", "role", "share"))
    return [
        Membership(role=roles[row], name=result.text("memberships", "name", row), share=round(float(shares[row]), 4))
        for row in range(bisect_left(nodes, node), bisect_right(nodes, node))
    ]
