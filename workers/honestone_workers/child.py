"""One attempt at a job, in a forked process. It writes files and sends messages, and never opens the catalogue."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Self

from honestone.errors import InputError
from honestone_app.store.files import Files
from honestone_workers.task import Task
from honestone_workers.tasks import RUNNERS

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Succeeded:
    summary: dict[str, Any]
    tables: list[str]
    timings: dict[str, float]


@dataclass(frozen=True)
class Failed:
    """Trying again would not help."""

    error: str
    timings: dict[str, float]


@dataclass(frozen=True)
class Died:
    cause: str


class Child:
    """The parent's handle on the process. Leaving the `with` block kills it."""

    def __init__(self, task: Task, files: Files) -> None:
        self.progress: dict[str, Any] | None = None
        self.timings: dict[str, float] = {}
        self._messages, sender = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.get_context("fork").Process(target=_attempt, args=(task, files, sender))
        self._process.start()
        sender.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.join()
        self._messages.close()

    def wait(self, seconds: float) -> Succeeded | Failed | Died | None:
        """Follow its progress for a while; None if it is still running."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and self._messages.poll(left):
            try:
                message = self._messages.recv()
            except (EOFError, OSError):
                self._process.join()
                return Died(_cause_of_death(self._process.exitcode))
            if isinstance(message, Succeeded | Failed):
                return message
            self.progress, self.timings = message
        return None


def _cause_of_death(exit_code: int | None) -> str:
    if exit_code == -signal.SIGKILL:
        return "Its process was killed, which usually means that it ran out of memory."
    return f"Its process ended with status {exit_code}."


class _Stopwatch:
    """Sends progress to the parent, and adds up the time in each stage."""

    def __init__(self, sender: Connection) -> None:
        self._sender = sender
        self._seconds: dict[str, float] = {}
        self._stage: str | None = None
        self._since = time.perf_counter()

    def __call__(self, stage: str, done: float = 0.0, **figures: float) -> None:
        timings, self._stage = self.timings(), stage
        self._sender.send(({"stage": stage, "done": round(done, 3), **figures}, timings))

    def timings(self) -> dict[str, float]:
        since, self._since = self._since, time.perf_counter()
        if self._stage:
            self._seconds[self._stage] = self._seconds.get(self._stage, 0) + self._since - since
        return {stage: round(seconds, 4) for stage, seconds in self._seconds.items()}


def _attempt(task: Task, files: Files, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which decides
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    job, stopwatch = task.job, _Stopwatch(sender)
    try:
        result = RUNNERS[job.kind](task, stopwatch)
        stopwatch("saving")
        files.write_result(job.graph, job.id, job.attempt, result, task.graph.ids)
        sender.send(Succeeded(result.summary, list(result.tables), stopwatch.timings()))
    except InputError as error:
        sender.send(Failed(str(error), stopwatch.timings()))
    except MemoryError:
        sender.send(
            Failed("The job ran out of memory. Lower `dimensions`, or use a larger worker.", stopwatch.timings())
        )
    except Exception as error:
        log.exception("Job %s failed", job.id)
        cause = error.strerror if isinstance(error, OSError) and error.strerror else f"{type(error).__name__}: {error}"
        sender.send(Failed(f"The job failed unexpectedly: {cause}", stopwatch.timings()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
