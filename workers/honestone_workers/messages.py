"""What a job's process sends to its supervisor: updates while it runs, and then how it ended."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from honestone.errors import HonestoneError
from honestone_app.errors import DiskFullError, OutOfMemoryError, UnexpectedError, is_disk_full
from honestone_app.store.jobs import JobProgress

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Update:
    progress: JobProgress
    timings: dict[str, float]  # seconds spent in each stage


Report = Callable[[Update], None]


@dataclass(frozen=True)
class Succeeded:
    summary: dict[str, Any]  # as JSON
    tables: list[str]
    timings: dict[str, float]


@dataclass(frozen=True)
class Failed:
    """Trying again would not help."""

    error: HonestoneError
    timings: dict[str, float]

    @classmethod
    def because_of(cls, error: Exception, timings: dict[str, float]) -> Self:
        """Give any exception a code, and a message for the client."""
        if isinstance(error, HonestoneError):
            return cls(error, timings)
        if isinstance(error, MemoryError):
            message = "The job ran out of memory. Lower `dimensions`, or use a larger worker."
            return cls(OutOfMemoryError(message), timings)
        if isinstance(error, OSError):
            message = f"The job could not use the data folder: {error.strerror}."
            return cls(DiskFullError(message) if is_disk_full(error) else UnexpectedError(message), timings)
        log.error("The job failed", exc_info=error)
        return cls(UnexpectedError(f"The job failed unexpectedly: {type(error).__name__}: {error}"), timings)
