"""Ids and class names as they arrive in JSON."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from honestone.readers.tables.table import MAX_ID_BYTES


def _digits(value: Any) -> Any:
    return str(value) if type(value) in (int, Decimal) else value


def _checked(name: str) -> str:
    name = name.strip()
    if not 0 < len(name.encode()) <= MAX_ID_BYTES or {"\n", "\r", "\0"} & set(name):
        raise ValueError(f"an id is one line of 1 to {MAX_ID_BYTES} bytes")
    return name


NodeId = Annotated[
    str, BeforeValidator(_digits), AfterValidator(_checked), WithJsonSchema({"type": ["string", "number"]})
]
NodeIds = Annotated[list[NodeId], Field(fail_fast=True)]  # of any length, so only the first fault is reported
ClassName = Annotated[NodeId, BeforeValidator(lambda value: str(value).lower() if type(value) is bool else value)]


def _unlike_a_job_id(name: str) -> str:
    if name.startswith("job_"):
        raise ValueError("an alias may not start with `job_`, which marks job ids; choose another name")
    return name


AliasName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"), AfterValidator(_unlike_a_job_id)]
