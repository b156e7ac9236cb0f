"""Parameters and fields that several resources use. Their examples work on the demo graph."""

from decimal import Decimal
from typing import Annotated, Any

from fastapi import Path, Query
from fastapi.openapi.models import Example
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, WithJsonSchema

from honestone.readers.table import MAX_ID_BYTES
from honestone_app.demo import DEMO, DEMO_NODES


def example(value: Any) -> dict[str, Example]:
    return {"demo": {"summary": "With --demo", "value": value}}


def _digits(value: Any) -> Any:
    return str(value) if type(value) in (int, Decimal) else value


def _checked(node: str) -> str:
    node = node.strip()
    if not 0 < len(node.encode()) <= MAX_ID_BYTES or {"\n", "\r", "\0"} & set(node):
        raise ValueError(f"an id is one line of 1 to {MAX_ID_BYTES} bytes")
    return node


NodeId = Annotated[
    str, BeforeValidator(_digits), AfterValidator(_checked), WithJsonSchema({"type": ["string", "number"]})
]
NodeInPath = Annotated[str, Path(description="A node's id, percent-encoded.", openapi_examples=example(DEMO_NODES[0]))]
JobInPath = Annotated[str, Path(description="A job's id, or an alias.", openapi_examples=example(DEMO))]
JobInQuery = Annotated[str | None, Query(description="A job's id or an alias. By default, the newest on `graph`.")]
GraphInQuery = Annotated[str | None, Query(description="By default, the only graph that has such a result.")]


class FromJob(BaseModel):
    job: str
    graph: str


class FromSpace(FromJob):
    space: str = Field(description="Two vectors are comparable when this is equal.")


class Scored(BaseModel):
    node: str
    score: float
