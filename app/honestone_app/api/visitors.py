"""A session's visitor, and why its sessions were joined."""

from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, Field

from honestone.tasks.explanations import Evidence
from honestone.tasks.stitching.serving import SHOWN_JOINS, SHOWN_SESSIONS, Stitched
from honestone.tasks.stitching.visitors import Reason
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, example
from honestone_app.api.lookups import locate_sessions, origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO_SESSION

router = new_router("visitors")


class Join(BaseModel):
    session: str
    other_session: str | None = Field(description="Null for a session of an earlier log.")
    reason: Reason
    score: float = Field(description="For the model, the mean probability over all the pairs that this join made.")
    evidence: list[Evidence]
    shared: list[str] = Field(description="Up to ten values that both have, rarest first.")


class Visitor(FromJob):
    session: str
    visitor: str
    known: bool = Field(description="Whether someone logged in to one of its sessions.")
    size: int = Field(description="Its sessions in this log.")
    sessions: list[str] = Field(description=f"In order of time, at most {SHOWN_SESSIONS}.")
    joins: list[Join] = Field(description=f"This session's own first, at most {SHOWN_JOINS}.")


@router.get("/visitors/{session:path}", response_model=Visitor)
def get_visitor(
    session: Annotated[str, Path(description="As in the log.", openapi_examples=example(DEMO_SESSION))],
    service: CurrentService,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> dict[str, Any]:
    found = service.results.find(("stitch",), job, graph)
    return origin(found) | Stitched(found.graph, found.result).visitor(locate_sessions(found, [session.strip()])[0])
