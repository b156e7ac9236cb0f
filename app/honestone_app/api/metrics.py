"""Metrics for Prometheus. A tenant's key sees that tenant's, and a `metrics` key every tenant's, with a label."""

import os
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from fastapi import Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from sqlalchemy.exc import OperationalError

from honestone_app.api.routing import new_router, service_of
from honestone_app.store import TenantStore

router = new_router("status")


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request) -> PlainTextResponse:
    """The tenant's requests to all of this server's processes, and its graphs and jobs."""
    collector: Collector
    if stores := request.scope.get("watched_stores"):
        collector = _Metrics(stores)
    else:
        store = service_of(request).store
        collector = _OneTenant(_Metrics([store]), store.tenant)
    return PlainTextResponse(generate_latest(collector), media_type=CONTENT_TYPE_LATEST)


@dataclass(frozen=True)
class _Metrics(Collector):
    """All requests, and what these tenants hold. Each sample that is about a tenant has the label `tenant`."""

    stores: Collection[TenantStore]

    def collect(self) -> Iterator[Metric]:
        yield from (MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else REGISTRY).collect()
        gauges = []
        with suppress(OperationalError):
            gauges = self._gauges()
        yield Gauge("honestone_catalogue_up", "Whether the database answers.", bool(gauges))
        yield from gauges

    def _gauges(self) -> list[Gauge]:
        jobs = Gauge("honestone_jobs", "Jobs in the catalogue.", labels=["tenant", "status", "kind"])
        graphs = Gauge("honestone_graphs", "Graphs in the catalogue.", labels=["tenant", "status"])
        waiting = Gauge("honestone_queue_seconds", "The age of the oldest queued job.", labels=["tenant"])
        stored = Gauge("honestone_stored_bytes", "What counts against the quota.", labels=["tenant"])
        quotas = Gauge("honestone_max_stored_bytes", "The quota, if there is one.", labels=["tenant"])
        for store in self.stores:
            for labels, count in store.jobs.counts().items():
                jobs.add_metric([store.tenant, *labels], count)
            for status, count in store.graphs.counts().items():
                graphs.add_metric([store.tenant, status], count)
            oldest_queued = store.jobs.with_status("queued", limit=1)
            waiting.add_metric([store.tenant], time.time() - oldest_queued[0].created_at if oldest_queued else 0)
            usage = store.usage()
            stored.add_metric([store.tenant], usage.stored_bytes)
            if usage.max_stored_bytes is not None:
                quotas.add_metric([store.tenant], usage.max_stored_bytes)
        workers = Gauge("honestone_workers", "Workers that are alive.", len(store.workers.memories()))
        return [jobs, graphs, waiting, stored, quotas, workers]


@dataclass(frozen=True)
class _OneTenant(Collector):
    """Drops the samples of other tenants, and the label."""

    whole: Collector
    tenant: str

    def collect(self) -> Iterable[Metric]:
        for family in self.whole.collect():
            family.samples = [
                sample._replace(labels={name: value for name, value in sample.labels.items() if name != "tenant"})
                for sample in family.samples
                if sample.labels.get("tenant", self.tenant) == self.tenant
            ]
            yield family
