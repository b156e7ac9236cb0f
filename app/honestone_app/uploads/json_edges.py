"""An edge as it arrives in JSON: a pair of ids, or an object that may also have a weight and a time."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any

import numpy as np
import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, WithJsonSchema, WrapValidator

from honestone.readers.report import ReadAs
from honestone.readers.tables.table import Table
from honestone_app.text import NodeId

MAX_TIME_LENGTH = 100


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) in (int, float, Decimal) else value


Time = Annotated[
    str,
    Field(max_length=MAX_TIME_LENGTH),
    BeforeValidator(_number_as_text),
    WithJsonSchema({"type": ["string", "number"]}),
]


class EdgeObject(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    source: NodeId
    target: NodeId
    weight: float | None = Field(
        None, allow_inf_nan=False, description="May be negative. If any edge has one, the others weigh 1."
    )
    time: Time | None = Field(None, description="A date, or a count since 1970. If any edge has one, all need one.")


JsonPair = tuple[NodeId, NodeId]
_PAIR = TypeAdapter(JsonPair)


def _pair_or_object(value: Any, validate_as_union: object) -> tuple[str, str] | EdgeObject:
    """Choose by the value's type. A union would report the errors of both shapes."""
    return EdgeObject.model_validate(value) if isinstance(value, dict) else _PAIR.validate_python(value)


# The schema is written out in place, since the upload's schema cannot refer to others.
JsonEdge = Annotated[
    tuple[str, str] | EdgeObject,
    WrapValidator(_pair_or_object),
    WithJsonSchema({"anyOf": [_PAIR.json_schema(), EdgeObject.model_json_schema()]}),
]


def ends_of(edges: Sequence[JsonEdge]) -> tuple[pa.Array, pa.Array]:
    """The sources and the targets. Python's strings would hold the GIL for long while they were pickled for a child."""
    pairs = [(edge.source, edge.target) if isinstance(edge, EdgeObject) else edge for edge in edges]
    return pa.array([pair[0] for pair in pairs], pa.string()), pa.array([pair[1] for pair in pairs], pa.string())


def weights_of(edges: Sequence[JsonEdge]) -> list[float] | None:
    """None if no edge has a weight."""
    weights = [edge.weight if isinstance(edge, EdgeObject) else None for edge in edges]
    if all(weight is None for weight in weights):
        return None
    return [1.0 if weight is None else weight for weight in weights]


def times_of(edges: Sequence[JsonEdge]) -> list[str] | None:
    """None if no edge has a time. Otherwise an edge without one has an empty string, which the reader refuses."""
    times = [edge.time if isinstance(edge, EdgeObject) else None for edge in edges]
    if all(time is None for time in times):
        return None
    return [(time or "").strip() for time in times]


def table_of(edges: Sequence[JsonEdge]) -> Table:
    """With the columns `source` and `target`, and `weight` and `time` if any edge has them."""
    sources, targets = ends_of(edges)
    cells = {"source": sources, "target": targets, "weight": weights_of(edges), "time": times_of(edges)}
    columns = {name: pa.chunked_array([pa.array(column)]) for name, column in cells.items() if column is not None}
    lines = np.arange(len(edges)) + 1
    return Table(list(columns), list(columns.values()), lines, ReadAs(format="pairs"), line_noun="Edge")
