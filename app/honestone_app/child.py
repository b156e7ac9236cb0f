"""Work in a process of its own, which can be killed at once and whose death harms nothing else."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Generic, Literal, Self, TypeVar

T = TypeVar("T")
Report = Callable[[Any], None]


@dataclass(frozen=True)
class Died:
    cause: str


class Child(Generic[T]):
    """The parent's handle on the process. Leaving the `with` block kills it."""

    def __init__(self, start: Literal["fork", "forkserver"], work: Callable[[Report], T]) -> None:
        """`work` is given a function that sends the parent news, and returns its outcome."""
        self.news: Any = None
        self._messages, sender = multiprocessing.Pipe(duplex=False)
        context: Any = multiprocessing.get_context(start)
        self._process = context.Process(target=_run, args=(work, sender))
        self._process.start()
        sender.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.join()
        self._messages.close()

    def wait(self, seconds: float) -> T | Died | None:
        """Follow its news for a while; None if it is still running."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and self._messages.poll(left):
            try:
                is_outcome, message = self._messages.recv()
            except (EOFError, OSError):
                self._process.join()
                if self._process.exitcode == -signal.SIGKILL:
                    return Died("Its process was killed, which usually means that it ran out of memory.")
                return Died(f"Its process ended with status {self._process.exitcode}.")
            if is_outcome:
                return message  # type: ignore[no-any-return]
            self.news = message
        return None


def _run(work: Callable[[Report], object], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which decides
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(OSError):  # when memory runs out, Linux should kill this process and not its parent
        Path("/proc/self/oom_score_adj").write_text("1000")
    threading.Thread(target=_die_with_parent, daemon=True).start()
    sender.send((True, work(lambda news: sender.send((False, news)))))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
