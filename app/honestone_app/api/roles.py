"""A node's role, and a role's nodes."""

from typing import Annotated, Any

from fastapi import Path, Query
from pydantic import BaseModel, Field

from honestone.numerics.arrays import Ints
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


class Mark(BaseModel):
    motif: str
    median: float = Field(description="Among the role's members.")
    overall_median: float
    text: str


class NodeRole(Member, FromJob):
    name: str
    description: str
    marks: list[Mark] = Field(description="The motifs that set the role apart, most striking first.")
    size: int


class Members(Page[Member], FromJob):
    pass


@router.get("/roles/{node:path}", response_model=NodeRole)
def get_role(
    node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None
) -> dict[str, Any]:
    found = service.results.find(ROLES, job, graph)
    member = _member(found, locate(found, node))
    return origin(found) | dict(found.result.summary["roles"][member["role"]]) | member


@router.get("/jobs/{job}/members", response_model=Members)
def list_members(
    job: RolesJob,
    role: Annotated[int, Query(ge=0, openapi_examples=example(0))],
    service: CurrentService,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> dict[str, Any]:
    """A role's nodes, most typical first."""
    found = service.results.find(ROLES, job)
    members, starts = found.result.index["members"], found.result.index["starts"]
    if role + 1 >= len(starts):
        raise NotFoundError(f"Job {found.job.id} has no role {role}. Its roles are 0 to {len(starts) - 2}.")
    return _page(found, members[starts[role] : starts[role + 1]], limit, cursor)


@router.get("/jobs/{job}/misfits", response_model=Members)
def list_misfits(
    job: RolesJob, service: CurrentService, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> dict[str, Any]:
    """The nodes that fit no role well, worst first: those with a typicality under 0.1."""
    found = service.results.find(ROLES, job)
    return _page(found, found.result.index["misfits"], limit, cursor)


def _member(found: Finished, node: int) -> dict[str, Any]:
    values = {name: found.result.column("roles", name)[node].item() for name in ("role", "typicality")}
    return {"node": found.graph.ids[node], **values}


def _page(found: Finished, nodes: Ints, limit: int, cursor: str | None) -> dict[str, Any]:
    start = as_number(cursor) or 0
    items = [_member(found, node) for node in nodes[start : start + limit]]
    return origin(found) | {"items": items, "next": str(start + limit) if start + limit < len(nodes) else None}
