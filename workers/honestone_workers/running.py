"""A claimed job, and the child process that runs it."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from sqlalchemy.exc import OperationalError

from honestone_app.child import Child, Died
from honestone_app.errors import OutOfMemoryError, UnexpectedError
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.jobs import IMPORT, JobRecord
from honestone_workers.attempt import attempt
from honestone_workers.importing import Importer
from honestone_workers.messages import Lost, Outcome, Report, Stopped, Update, outcome_of
from honestone_workers.preparing import prepare


class RunningJob:
    def __init__(self, record: JobRecord, store: Store, settings: Settings, memory: int, is_in_turn: bool) -> None:
        """Start the process, with a budget of `memory` bytes."""
        self.record = record
        self.is_in_turn = is_in_turn  # whether it was the oldest, and not a small job that went ahead
        self.outcome: Outcome | None = None  # None for as long as the process runs
        self.update = Update(None, {})
        self.used_bytes = 0  # when it was last watched
        self.needed_bytes = record.memory  # its estimate, or the most that it has used if that is more
        self.is_prefetching = False  # whether API processes have been asked to fetch its result
        self._started_at = time.monotonic()
        self._process = ExitStack()
        try:
            self._child: Child[Outcome, Update] = Child("fork", _work_of(record, store, settings, memory))
            self._process.enter_context(self._child)
        except OperationalError:
            self.outcome = Stopped()
        except Exception as error:  # which must not end the worker's other jobs
            self.outcome = outcome_of(error, timings={})

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started_at

    def watch(self, seconds: float) -> None:
        """Wait for the process to end, for at most this long."""
        outcome = self._child.wait(seconds)
        self.update = self._child.last_update or self.update
        if isinstance(outcome, Died):
            self.end(Lost((OutOfMemoryError if outcome.was_killed else UnexpectedError)(outcome.cause)))
        elif outcome is not None:
            self.end(outcome)
        else:
            self.used_bytes = self._child.memory_bytes()
            self.needed_bytes = max(self.needed_bytes, self.used_bytes)

    def end(self, outcome: Outcome) -> None:
        """Kill the process. A job that has ended already keeps its outcome."""
        self._process.close()
        self.outcome = self.outcome or outcome


def _work_of(record: JobRecord, store: Store, settings: Settings, memory: int) -> Callable[[Report], Outcome]:
    if record.kind == IMPORT:
        return Importer(record, store.files, store.own_locations, memory)
    return partial(attempt, prepare(record, store, memory), settings)
