"""A session's visitor, and why its sessions were joined."""

import math
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from honestone.data.summary import if_present
from honestone.data.weblog import ANONYMOUS, Log
from honestone.errors import OptionError
from honestone.tasks.stitching.serving import Stitched, Visitor
from honestone.tasks.stitching.sessions import log_of
from honestone_app.api.fields import FromJob, JobInQuery, LogInQuery, example
from honestone_app.api.lookups import locate_sessions, origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO_LOGIN, DEMO_SESSION
from honestone_app.errors import NotFoundError
from honestone_app.store.jobs import Finished

router = new_router("visitors")


Times = Annotated[bool, Query(description="Add the `times` of its sessions.")]


class SessionTimes(BaseModel):
    start: datetime | None = Field(description="Of its first event. Null if the log gave it no time.")
    end: datetime | None
    events: int
    logged_in: bool


class SessionVisitor(Visitor, FromJob):
    times: list[SessionTimes] | None = if_present("With `times`: one for each of `sessions`.")


@router.get("/visitors")
def find_visitor(
    service: CurrentService,
    id: Annotated[str | None, Query(description="The visitor's id.")] = None,
    login: Annotated[
        str | None, Query(description="Or its login, as in the log.", openapi_examples=example(DEMO_LOGIN))
    ] = None,
    job: JobInQuery = None,
    graph: LogInQuery = None,
    times: Times = False,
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
    return _reply(finished, stitched.visitor(session), times)


@router.get("/visitors/{session:path}")
def get_visitor(
    session: Annotated[str, Path(description="As in the log.", openapi_examples=example(DEMO_SESSION))],
    service: CurrentService,
    job: JobInQuery = None,
    graph: LogInQuery = None,
    times: Times = False,
) -> SessionVisitor:
    finished = service.results.find(("stitch",), job, graph)
    (position,) = locate_sessions(finished, [session.strip()])
    return _reply(finished, Stitched(finished.graph, finished.result).visitor(position), times)


def _reply(finished: Finished, visitor: Visitor, with_times: bool) -> SessionVisitor:
    times = _times_of(log_of(finished.graph), visitor.sessions) if with_times else None
    return SessionVisitor(**origin(finished), **dict(visitor), times=times)


def _times_of(log: Log, sessions: list[str]) -> list[SessionTimes]:
    return [
        SessionTimes(
            start=_moment(log.starts[at]),
            end=_moment(log.ends[at]),
            events=log.events[at],
            logged_in=log.people.codes[at] != ANONYMOUS,
        )
        for at in log.ids.find_all(sessions)
    ]


def _moment(seconds: float) -> datetime | None:
    return None if math.isnan(seconds) else datetime.fromtimestamp(round(seconds, 3), UTC)
