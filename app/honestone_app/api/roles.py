"""A node's role, and a role's nodes."""

from bisect import bisect_left, bisect_right
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from honestone.data.summary import if_present
from honestone.numerics.arrays import Ints
from honestone.tasks.roles.result import Grouping, RolesResult, members_in
from honestone.tasks.roles.summary import MARKS, STABILITY, Mark, RoleOutline
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath, example
from honestone_app.api.lookups import locate, origin
from honestone_app.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, as_number
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.errors import NotFoundError
from honestone_app.store.jobs import Finished

router = new_router("roles")

ROLES = ("roles",)
RolesJob = Annotated[str, Path(description="A roles job's id, or an alias.", openapi_examples=example("demo-roles"))]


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


class NodeRole(Member, FromJob):
    name: str
    description: str
    marks: list[Mark] = Field(description=MARKS)
    size: int
    stability: float | None = if_present(STABILITY)
    coarse: RoleOutline | None = if_present("Its role in the coarser grouping.")
    fine: RoleOutline | None = if_present("Its role in the finer grouping.")
    memberships: list[Membership] | None = if_present("If the embedding is non-negative: its mixture, largest first.")


class Members(Page[Member], FromJob):
    pass


@router.get("/roles/{node:path}")
def get_role(node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None) -> NodeRole:
    finished = service.results.find(ROLES, job, graph)
    result, row = finished.result, locate(finished, node)
    member, summary = _member(finished, row), result.summary
    role = summary.roles[member.role]
    return NodeRole(
        **origin(finished),
        **dict(member),
        name=role.name,
        description=role.description,
        marks=role.marks,
        size=role.size,
        stability=role.stability,
        coarse=summary.coarse_roles and summary.coarse_roles[role.coarse_role],
        fine=summary.fine_roles and summary.fine_roles[result.column("roles", "fine_role")[row]],
        memberships=_memberships(result, row) if "memberships" in result.tables else None,
    )


@router.get("/jobs/{job}/members")
def list_members(
    job: RolesJob,
    role: Annotated[int, Query(ge=0, openapi_examples=example(0))],
    service: CurrentService,
    grouping: Annotated[Grouping, Query(description="Which grouping's numbers `role` is among.")] = "main",
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Members:
    """A role's nodes, most typical first. Each one's `role` and `typicality` are those of the main grouping."""
    finished = service.results.find(ROLES, job)
    summary = finished.result.summary
    roles = {"main": summary.roles, "coarse": summary.coarse_roles, "fine": summary.fine_roles}[grouping]
    if roles is None:
        raise NotFoundError(f"Job {finished.job.id} has no {grouping} roles: an earlier release fitted its model.")
    if role >= len(roles):
        raise NotFoundError(f"Job {finished.job.id} has no role {role}. Its roles are 0 to {len(roles) - 1}.")
    return _page(finished, members_in(finished.result, grouping, role), limit, cursor)


@router.get("/jobs/{job}/misfits")
def list_misfits(
    job: RolesJob, service: CurrentService, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Members:
    """The nodes that fit no role well, worst first: those with a typicality under 0.1."""
    finished = service.results.find(ROLES, job)
    return _page(finished, finished.result.index.misfits, limit, cursor)


def _member(finished: Finished, node: int) -> Member:
    role, typicality = (finished.result.column("roles", name)[node].item() for name in ("role", "typicality"))
    return Member(node=finished.graph.ids[node], role=role, typicality=typicality)


def _memberships(result: RolesResult, node: int) -> list[Membership]:
    nodes, roles, shares = (result.column("memberships", name) for name in ("node", "role", "share"))
    return [
        Membership(role=roles[row], name=result.text("memberships", "name", row), share=round(float(shares[row]), 4))
        for row in range(bisect_left(nodes, node), bisect_right(nodes, node))
    ]


def _page(finished: Finished, nodes: Ints, limit: int, cursor: str | None) -> Members:
    start = as_number(cursor) or 0
    items = [_member(finished, node) for node in nodes[start : start + limit]]
    return Members(**origin(finished), items=items, next=str(start + limit) if start + limit < len(nodes) else None)
