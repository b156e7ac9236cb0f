"""An import as the catalogue keeps it until a worker is free."""

from typing import Any

from pydantic import BaseModel

from honestone.readers.options import ReadLimits


class ImportPlan(BaseModel, frozen=True):
    """The API has checked it against its own settings, so a worker needs none of those."""

    uri: str
    prefixes: list[str]  # the tenant's that hold `uri`, within which its links must stay
    options: dict[str, Any]  # the `ReadOptions` that were given
    limits: ReadLimits
    has_tables: bool = False  # whether the form had other files, such as `labels`
    parent: str | None = None
    since: str | None = None
