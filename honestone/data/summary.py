"""The base of every summary: the figures that a job reports, as they appear in JSON and in `openapi.yaml`."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Summary(BaseModel):
    """A summary, or a record inside one. The names of its fields are public."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)  # a command uses few of the summaries


def if_present(description: str | None = None) -> Any:
    """A field that is left out of the JSON while it is None."""
    return Field(None, description=description, exclude_if=lambda value: value is None)
