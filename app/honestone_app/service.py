"""What one API process holds."""

from functools import lru_cache

from honestone_app.jobs.choose import choose_job
from honestone_app.jobs.delivery import Delivery
from honestone_app.jobs.recovery import Recovery
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.jobs import Finished

OPEN_RESULTS = 16


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.delivery = Delivery(settings.redis_url) if settings.redis_url else None
        self.recovery = Recovery(self.store, self.delivery, settings.lost_after_seconds)
        self._open = lru_cache(OPEN_RESULTS)(lambda job_id: self.store.jobs.open(self.store.jobs.get(job_id)))

    def result(self, kinds: tuple[str, ...], job: str | None, graph: str | None = None) -> Finished:
        return self._open(choose_job(self.store, kinds, job, graph).id)

    def close_results(self) -> None:
        """A deleted file takes up its space for as long as it is mapped."""
        self._open.cache_clear()
