"""Tell every API process that an alias, a result or a graph is changing. `jobs/result_cache.py` is the listener."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

from sqlalchemy import Engine, select, update
from sqlalchemy.exc import OperationalError

from honestone_app.store.data_folder import DataFolder
from honestone_app.store.schema import announcements
from honestone_app.store.statements import change, fetch

BeforeCommit = Callable[[object], None]


class Changes(Protocol):
    fresh_seconds: float  # no listener may reuse an answer for longer than this

    def announced(self) -> AbstractContextManager[BeforeCommit]:
        """Make the change within this block, and call what it gives just before committing."""

    def look(self) -> None:
        """Bring `last_seen` up to date. This may block."""

    def last_seen(self) -> int:
        """A number that changes with each announcement. It is quick enough for the event loop."""


class FolderChanges:
    """By the time of a folder that all processes share, which a query can read at almost no cost."""

    fresh_seconds = 1.0  # in case a commit is slow, or a network file system hides an announcement

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @contextmanager
    def announced(self) -> Iterator[BeforeCommit]:
        yield lambda connection: self._folder.touch()

    def look(self) -> None:
        pass

    def last_seen(self) -> int:
        return self._folder.touched_at()


class CatalogueChanges:
    """By a count in the catalogue, for machines that share no disk.

    A query cannot afford to read the count. So a change waits, after its announcement, until every answer from before
    has expired. Whoever then sees the change finds it in the next query, on any machine.
    """

    fresh_seconds = 0.25

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._count = 0

    @contextmanager
    def announced(self) -> Iterator[BeforeCommit]:
        self._announce()
        time.sleep(self.fresh_seconds)
        yield lambda connection: None
        with suppress(OperationalError):  # the change is made, and this only closes what was opened meanwhile
            self._announce()

    def look(self) -> None:
        self._count = fetch(self._engine, select(announcements))[0]["made"]

    def last_seen(self) -> int:
        return self._count

    def _announce(self) -> None:
        change(self._engine, update(announcements).values(made=announcements.c.made + 1))
