"""Probes for load balancers and orchestrators."""

from fastapi import Request
from pydantic import BaseModel

from honestone import __version__
from honestone_app.api.routing import new_router

router = new_router("status")


class Health(BaseModel):
    version: str


class Readiness(BaseModel):
    workers: int


@router.get("/health")
async def health() -> Health:
    """The process is alive."""
    return Health(version=__version__)


@router.get("/ready")
def ready(request: Request) -> Readiness:
    """A job submitted now would run: the catalogue and the queue answer, and there is a worker."""
    return Readiness(workers=request.app.state.ready_workers())
