"""The caller's tenant, and how much of its quotas it uses."""

from pydantic import BaseModel, Field

from honestone_app.api.routing import CurrentService, new_router

router = new_router("tenant")


class Tenant(BaseModel):
    name: str
    stored_bytes: int = Field(description="The sum of `stored_bytes` over its graphs and jobs.")
    max_stored_bytes: int | None = Field(description="Null if there is no limit.")
    queued_jobs: int
    max_queued_jobs: int


@router.get("/tenant")
def get_tenant(service: CurrentService) -> Tenant:
    """The tenant that this key belongs to. A key sees only that tenant's graphs, jobs and aliases."""
    return Tenant(name=service.store.tenant, **vars(service.store.usage()))
