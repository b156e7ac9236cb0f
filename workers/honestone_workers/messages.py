"""What a job's process sends to its supervisor while it runs, and the ways in which an attempt can end."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from honestone.errors import HonestoneError
from honestone_app.errors import DiskFullError, OutOfMemoryError, UnavailableError, UnexpectedError, is_disk_full
from honestone_app.store.jobs import JobProgress

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Update:
    progress: JobProgress | None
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


@dataclass(frozen=True)
class Lost:
    """Trying again may help, but the job may also be the cause, so this uses up an attempt."""

    error: HonestoneError


@dataclass(frozen=True)
class Stopped:
    """Through no fault of the job's. Unless it was cancelled or deleted, it is queued again."""


Outcome = Succeeded | Failed | Lost | Stopped


def outcome_of(error: Exception, timings: dict[str, float]) -> Failed | Lost:
    """Give any exception a code, and a message for the client."""
    if isinstance(error, UnavailableError):
        return Lost(error)
    if isinstance(error, HonestoneError):
        return Failed(error, timings)
    if isinstance(error, MemoryError):
        message = "The job ran out of memory. Lower `dimensions`, or use a larger worker."
        return Failed(OutOfMemoryError(message), timings)
    if isinstance(error, OSError):
        message = f"The job could not use the data folder: {error.strerror}."
        return Failed(DiskFullError(message), timings) if is_disk_full(error) else Lost(UnexpectedError(message))
    log.error("The job failed", exc_info=error)
    return Failed(UnexpectedError(f"The job failed unexpectedly: {type(error).__name__}: {error}"), timings)
