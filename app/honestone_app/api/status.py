"""Probes for load balancers and orchestrators."""

from pydantic import BaseModel

from honestone import __version__
from honestone_app.api.routing import Running, new_router
from honestone_app.errors import UnavailableError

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
def ready(service: Running) -> Readiness:
    """A job submitted now would run: the catalogue and the queue answer, and there is a worker."""
    workers = service.store.workers.count()
    if service.delivery and not service.delivery.is_up():
        raise UnavailableError("Redis is not answering. Jobs are still recorded, and will run when it is back.")
    if not workers:
        raise UnavailableError("No worker is ready. On its first start a worker compiles its kernels, for a minute.")
    return Readiness(workers=workers)
