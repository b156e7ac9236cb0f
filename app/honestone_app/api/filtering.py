"""What the searches for neighbours and for links share: `where` and `exclude`, and the form of a batch."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from honestone.errors import InputError
from honestone.search.filters import Filter
from honestone_app.api.lookups import check_limit
from honestone_app.settings import Settings
from honestone_app.store.jobs import Finished
from honestone_app.text import NodeId

MAX_CONDITIONS = 32  # each reads a column of every node
MAX_SEARCHED_NODES = 1000  # each may scan every vector

WHERE = "Conditions on attributes that must all hold, such as `country=DE` or `age>=70`. Also `!=`, `<`, `<=` and `>`."
EXCLUDE = "The ids of nodes to leave out."

Where = Annotated[list[str], Query(default_factory=list, description=WHERE)]
Exclude = Annotated[list[str], Query(default_factory=list, description=EXCLUDE)]


class Search(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str | None = None
    graph: str | None = None
    k: int = Field(10, ge=1)
    where: list[str] = Field([], description=WHERE)
    exclude: list[NodeId] = Field([], description=EXCLUDE)

    def check_limits(self, settings: Settings) -> None:
        check_limit("k", self.k, settings.max_neighbours)


class BatchSearch(Search):
    nodes: list[NodeId]

    def check_limits(self, settings: Settings) -> None:
        super().check_limits(settings)
        check_limit("nodes", len(self.nodes), MAX_SEARCHED_NODES)
        if len(self.nodes) * self.k > settings.max_batch:
            raise InputError(f"The number of `nodes` times `k` is limited to {settings.max_batch}. Ask for fewer.")


class Filtered(BaseModel):
    warnings: list[str] = Field(description="Any value in `where` that no node has, and unknown ids in `exclude`.")


def check_filter_limits(where: Sequence[str], exclude: Sequence[str], settings: Settings) -> None:
    check_limit("where", len(where), MAX_CONDITIONS)
    check_limit("exclude", len(exclude), settings.max_batch)


def filter_for(searched: Finished, where: Sequence[str], exclude: Sequence[str], settings: Settings) -> Filter:
    check_filter_limits(where, exclude, settings)
    return Filter.of(searched.graph, where, exclude)
