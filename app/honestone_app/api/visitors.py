"""A session's visitor, and why its sessions were joined."""

from typing import Annotated

from fastapi import Path, Query

from honestone.errors import OptionError
from honestone.tasks.stitching.serving import Stitched, Visitor
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, example
from honestone_app.api.lookups import locate_sessions, origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO_LOGIN, DEMO_SESSION
from honestone_app.errors import NotFoundError

router = new_router("visitors")


class SessionVisitor(Visitor, FromJob):
    pass


@router.get("/visitors")
def find_visitor(
    service: CurrentService,
    id: Annotated[str | None, Query(description="The visitor's id.")] = None,
    login: Annotated[
        str | None, Query(description="Or its login, as in the log.", openapi_examples=example(DEMO_LOGIN))
    ] = None,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> SessionVisitor:
    """As for the visitor's first session."""
    if (id is None) == (login is None):
        raise OptionError("Give one of `id` and `login`. To ask by a session, use /visitors/{session}.")
    finished = service.results.find(("stitch",), job, graph)
    stitched = Stitched(finished.graph, finished.result)
    if (session := stitched.first_session(id, login)) is None:
        raise NotFoundError(
            f"No visitor in log {finished.job.graph} has the {'id' if login is None else 'login'} {id or login!r}. "
            f"/jobs/{finished.job.id}/files/visitors.csv lists them, and merges.csv the ids that ended."
        )
    return SessionVisitor(**origin(finished), **dict(stitched.visitor(session)))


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
