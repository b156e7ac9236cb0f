"""A node's role, and a role's nodes."""

from typing import Annotated

from fastapi import Path, Query

from honestone.numerics.arrays import Ints
from honestone.tasks.roles.result import Grouping, members_in
from honestone.tasks.roles.serving import DescribedMember, Member, member_at, role_of
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath, example
from honestone_app.api.lookups import locate, origin
from honestone_app.api.paging import Page, PageRequest, Paging
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.errors import NotFoundError
from honestone_app.store.jobs import Finished

router = new_router("roles")

ROLES = ("roles",)
RolesJob = Annotated[str, Path(description="A roles job's id, or an alias.", openapi_examples=example("demo-roles"))]


class NodeRole(DescribedMember, FromJob):
    pass


class Members(Page[Member], FromJob):
    pass


@router.get("/roles/{node:path}")
def get_role(node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None) -> NodeRole:
    finished = service.results.find(ROLES, job, graph)
    return NodeRole(**origin(finished), **dict(role_of(finished.graph, finished.result, locate(finished, node))))


@router.get("/jobs/{job}/members")
def list_members(
    job: RolesJob,
    role: Annotated[int, Query(ge=0, openapi_examples=example(0))],
    service: CurrentService,
    paging: Paging,
    grouping: Annotated[Grouping, Query(description="Which grouping's numbers `role` is among.")] = "main",
) -> Members:
    """A role's nodes, most typical first. Each one's `role` and `typicality` are those of the main grouping."""
    finished = service.results.find(ROLES, job)
    summary = finished.result.summary
    roles = {"main": summary.roles, "coarse": summary.coarse_roles, "fine": summary.fine_roles}[grouping]
    if roles is None:
        raise NotFoundError(f"Job {finished.job.id} has no {grouping} roles: an earlier release fitted its model.")
    if role >= len(roles):
        raise NotFoundError(f"Job {finished.job.id} has no role {role}. Its roles are 0 to {len(roles) - 1}.")
    return _page(finished, members_in(finished.result, grouping, role), paging)


@router.get("/jobs/{job}/misfits")
def list_misfits(job: RolesJob, service: CurrentService, paging: Paging) -> Members:
    """The nodes that fit no role well, worst first: those with a typicality under 0.1."""
    finished = service.results.find(ROLES, job)
    return _page(finished, finished.result.index.misfits, paging)


def _page(finished: Finished, nodes: Ints, paging: PageRequest) -> Members:
    start = paging.number or 0
    end = start + paging.limit
    items = [member_at(finished.graph, finished.result, node) for node in nodes[start:end]]
    return Members(**origin(finished), items=items, next=paging.cursor_at(end) if end < len(nodes) else None)
