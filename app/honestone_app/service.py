"""The state of one API process: its store, its queue, its caches and the uploads that it is reading."""

import logging
from typing import TYPE_CHECKING

from honestone_app.jobs.pruning import prune_versions
from honestone_app.jobs.recovery import Recovery
from honestone_app.jobs.result_cache import ResultCache
from honestone_app.outages import Outages
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.sqlite import refill_reserve
from honestone_app.uploads.loading import Loader

if TYPE_CHECKING:
    from honestone_app.jobs.delivery import Delivery

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.delivery = delivery_for(settings)
        self.results = ResultCache(self.store)
        self.loader = Loader(self.store, settings.max_parallel_uploads)
        self._recovery = Recovery(self.store, self.delivery, settings.lost_after_seconds)
        self._outages = Outages()

    def set_up(self) -> None:
        """Call this once, before any API process starts. It waits for the catalogue, for as long as that takes."""
        self._outages.retry(self.store.set_up)
        with self._outages.tolerated():
            if unknown := len(self.store.leftovers.unknown()):
                log.warning("Stored folders that the catalogue does not know: %d. See `honestone leftovers`", unknown)

    def do_housekeeping(self) -> None:
        """Send heartbeats, recover from other processes' crashes, and prune. Call this every second or so."""
        with self._outages.tolerated():
            self.results.notice_changes()
            self.loader.beat()
            self._recovery.sweep()
            if self.settings.keep_versions:
                prune_versions(self.store, self.settings.keep_versions)
            refill_reserve(self.store.engine)
        if self._outages.is_ongoing:
            self._recovery.restart_timers()  # workers cannot send heartbeats either, so they are not lost


def delivery_for(settings: Settings) -> "Delivery | None":
    if not settings.redis_url:
        return None
    from honestone_app.jobs.delivery import Delivery  # Redis and RQ are slow to import, and most services have neither

    return Delivery(settings.redis_url)
