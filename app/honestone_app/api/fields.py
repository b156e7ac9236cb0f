"""Parameters and fields that several resources use. Their examples work on the demo graph."""

from typing import Annotated, Any

from fastapi import Header, Path, Query, Request
from fastapi.openapi.models import Example
from pydantic import BaseModel, Field

from honestone_app.demo import DEMO, DEMO_LOG, DEMO_NODES
from honestone_app.store.requests import Requester


def example(value: Any) -> dict[str, Example]:
    return {"demo": {"summary": "With --demo", "value": value}}


NodeInPath = Annotated[str, Path(description="A node's id, percent-encoded.", openapi_examples=example(DEMO_NODES[0]))]
GraphInPath = Annotated[str, Path(openapi_examples=example(DEMO))]
JobInPath = Annotated[str, Path(description="A job's id, or an alias.", openapi_examples=example(DEMO))]
JobInQuery = Annotated[str | None, Query(description="A job's id or an alias. By default, the newest on `graph`.")]
# The examples name their graph, or they would ask about the user's own as soon as it had a result.
ONLY_GRAPH = "By default, the only graph that has such a result."
GraphInQuery = Annotated[str | None, Query(description=ONLY_GRAPH, openapi_examples=example(DEMO))]
LogInQuery = Annotated[str | None, Query(description=ONLY_GRAPH, openapi_examples=example(DEMO_LOG))]
Unknown = Annotated[list[str], Field(description="The ids asked for that the graph does not have.")]
StoredBytes = Annotated[
    int | None, Field(description="What it takes of its tenant's quota. Until it has ended, what is reserved for it.")
]
IdempotencyKey = Annotated[
    str | None, Header(alias="Idempotency-Key", description="A retry with the same key makes nothing new.")
]


def requester_of(request: Request, idempotency_key: str | None, content: str) -> Requester:
    """`content` is any text that differs whenever the request's body does."""
    key_name = request.scope.get("key_name")
    if idempotency_key:
        return Requester.by(key_name, idempotency_key, content)
    return Requester(created_by=key_name)


class FromJob(BaseModel):
    job: str
    graph: str


class FromSpace(FromJob):
    space: str = Field(description="Two vectors are comparable when this is equal.")


class Scored(BaseModel):
    node: str
    score: float
