"""An API process's part in moving an alias with an object store: it fetches the result first."""

import logging
import threading
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from honestone.errors import HonestoneError
from honestone_app.store import Store
from honestone_app.store.database import new_id
from honestone_app.store.prefetches import Prefetches

log = logging.getLogger(__name__)


class Prefetcher:
    def __init__(self, store: Store, prefetches: Prefetches) -> None:
        self._store, self._prefetches = store, prefetches
        self._name = new_id("api")
        self._fetching: set[str] = set()

    def poll(self) -> None:
        """Report that this process is alive, and begin what it has been asked for."""
        self._prefetches.report(self._name)
        for job_id in self._prefetches.asked_of(self._name):
            if job_id not in self._fetching:
                self._fetching.add(job_id)
                # A daemon, so that a long download does not keep a stopping process alive.
                threading.Thread(target=self._fetch, args=(job_id,), daemon=True).start()

    def stop(self) -> None:
        with suppress(OperationalError):
            self._prefetches.retire(self._name)

    def _fetch(self, job_id: str) -> None:
        try:
            with suppress(OperationalError):  # the request stays, and the next poll finds it
                self._prefetches.answer(self._name, job_id, self._fault_in_opening(job_id))
        finally:
            self._fetching.discard(job_id)

    def _fault_in_opening(self, job_id: str) -> str | None:
        try:
            self._store.jobs.open(self._store.jobs.get(job_id), is_patient=True)
        except OperationalError:
            raise
        except HonestoneError as error:
            return str(error)
        except Exception as error:
            log.exception("A result could not be fetched", extra={"job": job_id})
            return f"It could not be fetched: {getattr(error, 'strerror', None) or type(error).__name__}."
        return None
