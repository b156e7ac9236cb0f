"""The state of one API process: its store, its queue, its caches and the uploads that it is reading."""

import logging
from typing import TYPE_CHECKING

from sqlalchemy.exc import OperationalError

from honestone_app.jobs.pruning import prune_versions
from honestone_app.jobs.recovery import Recovery
from honestone_app.jobs.result_cache import ResultCache
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.uploads.loading import Loader

if TYPE_CHECKING:
    from honestone_app.jobs.delivery import Delivery

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.delivery = _delivery(settings.redis_url) if settings.redis_url else None
        self.results = ResultCache(self.store)
        self.loader = Loader(self.store, settings.max_parallel_uploads)
        self._recovery = Recovery(self.store, self.delivery, settings.lost_after_seconds)

    def do_housekeeping(self) -> None:
        """Send heartbeats, recover from other processes' crashes, and prune. Call this every second or so."""
        try:
            self.results.notice_changes()
            self.loader.beat()
            self._recovery.sweep()
            if self.settings.keep_versions:
                prune_versions(self.store, self.settings.keep_versions)
        except OperationalError as error:
            log.warning("The catalogue is not answering: %s", error.orig)
            self._recovery.restart_timers()  # workers cannot send heartbeats either, so they are not lost


def _delivery(redis_url: str) -> "Delivery":
    from honestone_app.jobs.delivery import Delivery  # Redis and RQ are slow to import, and most services have neither

    return Delivery(redis_url)
