"""Tell every API process that an alias, a result or a graph is changing. `jobs/result_cache.py` is the listener."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple, Protocol

from sqlalchemy import Engine, select, update
from sqlalchemy.exc import OperationalError

from honestone_app.store.data_folder import DataFolder
from honestone_app.store.schema import announcements
from honestone_app.store.statements import change, fetch

LEASE_SECONDS = 0.25

BeforeCommit = Callable[[object], None]


class Changes(Protocol):
    def announced(self) -> AbstractContextManager[BeforeCommit]:
        """Make the change within this block, and call what it gives just before committing."""

    def look(self) -> None:
        """Bring `last_seen` up to date. This may block."""

    def last_seen(self) -> int:
        """A number that changes with each announcement. It is quick enough for the event loop."""

    def needs_look(self) -> bool:
        """Whether the caller must `look` before it trusts `last_seen`. It is as quick."""


class FolderChanges:
    """By the time of a folder that all processes share, which a query can read at almost no cost."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @contextmanager
    def announced(self) -> Iterator[BeforeCommit]:
        yield lambda connection: self._folder.touch()

    def look(self) -> None:
        pass

    def last_seen(self) -> int:
        return self._folder.touched_at()

    def needs_look(self) -> bool:
        return False


class _Reading(NamedTuple):
    announcements: int
    begun_at: float


class CatalogueChanges:
    """By a count in the catalogue, for machines that share no disk.

    Not every query can afford to read the count, so a reading is trusted for `LEASE_SECONDS`, and a change waits that
    long after its announcement. Whoever then sees the change finds it in the next query, on any machine.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reading = _Reading(announcements=0, begun_at=-math.inf)
        self._renewing: _Reading | None = None

    @contextmanager
    def announced(self) -> Iterator[BeforeCommit]:
        self._announce()
        time.sleep(LEASE_SECONDS)
        yield lambda connection: None
        with suppress(OperationalError):  # the change is made, and this only closes what was opened meanwhile
            self._announce()

    def look(self) -> None:
        begun_at = time.monotonic()
        self._reading = _Reading(fetch(self._engine, select(announcements))[0]["made"], begun_at)

    def last_seen(self) -> int:
        return self._reading.announcements

    def needs_look(self) -> bool:
        age = time.monotonic() - (reading := self._reading).begun_at
        if age > LEASE_SECONDS / 2 and self._renewing != reading:  # one caller renews it while the others go on
            self._renewing = reading
            return True
        return age >= LEASE_SECONDS

    def _announce(self) -> None:
        change(self._engine, update(announcements).values(made=announcements.c.made + 1))
