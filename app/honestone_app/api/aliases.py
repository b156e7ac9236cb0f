"""Lasting names for results."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import Body, Path
from pydantic import BaseModel, ConfigDict

from honestone_app.api.fields import example
from honestone_app.api.paging import Page, Paging
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.jobs.choose import succeeded_job
from honestone_app.store.aliases import AliasRecord
from honestone_app.store.graphs import DEMO
from honestone_app.text import AliasName

router = new_router("aliases")


class AliasTarget(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str


class Alias(BaseModel):
    name: str
    job: str
    updated_at: datetime

    @classmethod
    def of(cls, record: AliasRecord) -> Self:
        return cls.model_validate(vars(record))


@router.put("/aliases/{name}")
def put_alias(
    name: Annotated[AliasName, Path(openapi_examples=example("live"))],
    target: Annotated[AliasTarget, Body(openapi_examples=example({"job": DEMO}))],
    service: CurrentService,
) -> Alias:
    """Point a name at a succeeded job. The switch is instant, and the name works wherever a job's id does.

    With an object store, the switch and the reply wait until every API process has fetched the result.
    """
    return Alias.of(service.store.aliases.put(name, succeeded_job(service.store, target.job).id))


@router.get("/aliases")
def list_aliases(service: CurrentService, paging: Paging) -> Page[Alias]:
    records = service.store.aliases.page(paging.limit + 1, paging.position)
    return paging.page_of(records, Alias.of, lambda alias: alias.name)


@router.get("/aliases/{name}")
def get_alias(name: Annotated[str, Path(openapi_examples=example(DEMO))], service: CurrentService) -> Alias:
    return Alias.of(service.store.aliases.get(name))


@router.delete("/aliases/{name}", status_code=204)
def delete_alias(name: str, service: CurrentService) -> None:
    """Remove the name. The job that it points to is kept."""
    service.store.aliases.delete(name)
