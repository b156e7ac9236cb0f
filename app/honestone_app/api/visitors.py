"""A session's visitor, and why its sessions were joined."""

from typing import Annotated

from fastapi import Path

from honestone.tasks.stitching.serving import Stitched, Visitor
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, example
from honestone_app.api.lookups import locate_sessions, origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO_SESSION

router = new_router("visitors")


class SessionVisitor(Visitor, FromJob):
    pass


@router.get("/visitors/{session:path}")
def get_visitor(
    session: Annotated[str, Path(description="As in the log.", openapi_examples=example(DEMO_SESSION))],
    service: CurrentService,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> SessionVisitor:
    finished = service.results.find(("stitch",), job, graph)
    (position,) = locate_sessions(finished, [session.strip()])
    return SessionVisitor(**origin(finished), **dict(Stitched(finished.graph, finished.result).visitor(position)))
