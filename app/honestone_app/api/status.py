"""Probes for load balancers and orchestrators, and metrics for Prometheus."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError

from honestone import __version__
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.errors import UnavailableError
from honestone_app.store import Store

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
def ready(service: CurrentService) -> Readiness:
    """A job submitted now would run: the catalogue and the queue answer, and there is a worker."""
    service.store.check()
    worker_count = len(service.store.workers.memories())
    if service.delivery and not service.delivery.is_up():
        raise UnavailableError("Redis is not answering. Jobs are still recorded, and will run when it is back.")
    if not worker_count:
        raise UnavailableError("No worker is ready. On its first start a worker compiles its kernels, for a minute.")
    return Readiness(workers=worker_count)


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(service: CurrentService) -> PlainTextResponse:
    """Requests to all of this server's processes, and the state of the whole catalogue."""
    registry = CollectorRegistry()
    registry.register(MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else REGISTRY)
    registry.register(_CatalogueMetrics(service.store))
    return PlainTextResponse(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


@dataclass(frozen=True)
class _CatalogueMetrics(Collector):
    store: Store

    def collect(self) -> Iterator[Gauge]:
        gauges = []
        with suppress(OperationalError):
            gauges = list(self._gauges())
        yield Gauge("honestone_catalogue_up", "Whether the database answers.", bool(gauges))
        yield from gauges

    def _gauges(self) -> Iterator[Gauge]:
        jobs = Gauge("honestone_jobs", "Jobs in the catalogue.", labels=["status", "kind"])
        for labels, count in self.store.jobs.counts().items():
            jobs.add_metric(labels, count)
        graphs = Gauge("honestone_graphs", "Graphs in the catalogue.", labels=["status"])
        for status, count in self.store.graphs.counts().items():
            graphs.add_metric([status], count)
        oldest_queued = self.store.jobs.with_status("queued", limit=1)
        queue_seconds = time.time() - oldest_queued[0].created_at if oldest_queued else 0
        yield jobs
        yield graphs
        yield Gauge("honestone_queue_seconds", "The age of the oldest queued job.", queue_seconds)
        yield Gauge("honestone_workers", "Workers that are alive.", len(self.store.workers.memories()))
