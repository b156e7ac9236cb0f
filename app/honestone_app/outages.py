"""Go on, or wait, while the catalogue or the data folder cannot be used."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from honestone_app.errors import UnavailableError
from honestone_app.store.database import reason

RETRY_SECONDS = 0.25
REMINDER_SECONDS = 10

log = logging.getLogger(__name__)


class Outages:
    def __init__(self) -> None:
        self.is_ongoing = False  # whether the last block was cut short
        self._next_warning_at = 0.0

    @contextmanager
    def tolerated(self) -> Iterator[None]:
        """An outage ends the block, and is logged now and then."""
        self.is_ongoing = False
        try:
            yield
        except OperationalError as error:
            self._note(f"The catalogue is not answering: {reason(error)}")
        except UnavailableError as error:
            self._note(str(error))

    def retry(self, action: Callable[[], object]) -> None:
        """Repeat an action until no outage cuts it short."""
        while True:
            with self.tolerated():
                action()
                return
            time.sleep(RETRY_SECONDS)

    def _note(self, message: str) -> None:
        self.is_ongoing = True
        if time.monotonic() >= self._next_warning_at:
            self._next_warning_at = time.monotonic() + REMINDER_SECONDS
            log.warning("%s", message)
