"""A node's role, and a role's nodes."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from honestone.numerics.arrays import Ints
from honestone.tasks.roles.summary import Mark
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


class NodeRole(Member, FromJob):
    name: str
    description: str
    marks: list[Mark] = Field(description="The motifs that set the role apart, most striking first.")
    size: int


class Members(Page[Member], FromJob):
    pass


@router.get("/roles/{node:path}")
def get_role(node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None) -> NodeRole:
    finished = service.results.find(ROLES, job, graph)
    member = _member(finished, locate(finished, node))
    role = finished.result.summary.roles[member.role]
    return NodeRole(
        **origin(finished),
        **dict(member),
        name=role.name,
        description=role.description,
        marks=role.marks,
        size=role.size,
    )


@router.get("/jobs/{job}/members")
def list_members(
    job: RolesJob,
    role: Annotated[int, Query(ge=0, openapi_examples=example(0))],
    service: CurrentService,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Members:
    """A role's nodes, most typical first."""
    finished = service.results.find(ROLES, job)
    if role >= (role_count := finished.result.summary.role_count):
        raise NotFoundError(f"Job {finished.job.id} has no role {role}. Its roles are 0 to {role_count - 1}.")
    return _page(finished, finished.result.index.members_of(role), limit, cursor)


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


def _page(finished: Finished, nodes: Ints, limit: int, cursor: str | None) -> Members:
    start = as_number(cursor) or 0
    items = [_member(finished, node) for node in nodes[start : start + limit]]
    return Members(**origin(finished), items=items, next=str(start + limit) if start + limit < len(nodes) else None)
