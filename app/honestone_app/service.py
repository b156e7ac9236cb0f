"""The state of one API process: its store, its queue, its caches and the uploads that it is reading."""

import logging
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from honestone_app.errors import UnavailableError
from honestone_app.jobs.prefetching import Prefetcher
from honestone_app.jobs.pruning import prune_versions
from honestone_app.jobs.recovery import Recovery
from honestone_app.jobs.result_cache import ResultCache
from honestone_app.outages import Outages
from honestone_app.settings import Settings
from honestone_app.store import Store, TenantStore
from honestone_app.store.sqlite import refill_reserve
from honestone_app.uploads.loading import Loader

if TYPE_CHECKING:
    from honestone_app.jobs.delivery import Delivery

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TenantService:
    """All that a request may use. `AccessMiddleware` gives each request that of its key's tenant."""

    settings: Settings
    store: TenantStore
    results: ResultCache
    loader: Loader
    delivery: "Delivery | None"


class Service:
    def __init__(self, settings: Settings) -> None:
        settings.check_tenants()
        self.settings = settings
        self.store = Store(settings)
        self.delivery = delivery_for(settings)
        self.loader = Loader(self.store, settings.max_parallel_uploads)
        self.tenants = {tenant: self._serving(tenant) for tenant in settings.tenant_names}
        self._recovery = Recovery(self.store, self.delivery, settings.lost_after_seconds)
        self._outages = Outages()
        self._prefetcher = self.store.prefetches and Prefetcher(self.store, self.store.prefetches)
        self._next_tidying_at = 0.0

    def set_up(self) -> None:
        """Call this once, before any API process starts. It waits for the catalogue, for as long as that takes."""
        if self.settings.tenants:
            for key in self.settings.api_keys:
                if key.access != "metrics":
                    log.info("API key", extra={"key": key.name, "tenant": self.settings.tenant_of(key)})
        self._outages.retry(self.store.set_up)
        with self._outages.tolerated():
            if unknown := len(self.store.leftovers.unknown()):
                log.warning("Stored folders that the catalogue does not know: %d. See `honestone leftovers`", unknown)
            if keyless := sorted(self.store.graphs.tenants() - self.tenants.keys()):
                log.warning("Tenants that have graphs, and no key in HONESTONE_TENANTS: %s", ", ".join(keyless))

    def ready_workers(self) -> int:
        """Raise unless a job submitted now would run."""
        self.store.check()
        worker_count = len(self.store.workers.memories())
        if self.delivery and not self.delivery.is_up():
            raise UnavailableError("Redis is not answering. Jobs are still recorded, and will run when it is back.")
        if not worker_count:
            raise UnavailableError(
                "No worker is ready. On its first start a worker compiles its kernels, for up to two minutes."
            )
        return worker_count

    def do_housekeeping(self) -> None:
        """Send heartbeats, recover from other processes' crashes, and prune. Call this every second or so."""
        with self._outages.tolerated():
            for tenant in self.tenants.values():
                tenant.results.notice_changes()
            self.loader.beat()
            self._tidy_cache()
            self._recovery.sweep()
            if self._prefetcher:  # after the sweep, which fails if this process has lost the bucket
                self._prefetcher.poll()
            if self.settings.keep_versions:
                prune_versions(self.store, self.settings.keep_versions)
            refill_reserve(self.store.engine)
        if self._outages.is_ongoing:
            self._recovery.restart_timers()  # workers cannot send heartbeats either, so they are not lost

    def stop(self) -> None:
        self.loader.stop()
        if self._prefetcher:
            self._prefetcher.stop()

    def _tidy_cache(self) -> None:
        if time.monotonic() > self._next_tidying_at:
            self._next_tidying_at = time.monotonic() + self.settings.lost_after_seconds
            if not self.store.leftovers.tidy_cache():
                for tenant in self.tenants.values():
                    tenant.results.close_idle()
                self.store.leftovers.tidy_cache()

    def _serving(self, tenant: str) -> TenantService:
        store = TenantStore(self.store, tenant)
        return TenantService(self.settings, store, ResultCache(store), self.loader, self.delivery)


def delivery_for(settings: Settings) -> "Delivery | None":
    if not settings.redis_url:
        return None
    from honestone_app.jobs.delivery import Delivery  # Redis and RQ are slow to import, and most services have neither

    return Delivery(settings.redis_url)
