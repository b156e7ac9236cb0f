"""Run a function in a child process, which can be killed at once and whose death harms nothing else."""

import mmap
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

Outcome = TypeVar("Outcome")
Update = TypeVar("Update")

HIGHEST_OOM_SCORE = "1000"
NICENESS = 10  # on a core that the API wants too, a child gets a tenth of the time


@dataclass(frozen=True)
class Died:
    """The process ended before its function returned."""

    exit_code: int | None

    @property
    def was_killed(self) -> bool:
        return self.exit_code == -signal.SIGKILL

    @property
    def cause(self) -> str:
        if self.was_killed:
            return "Its process was killed, which usually means that it ran out of memory."
        return f"Its process ended with status {self.exit_code}."


@dataclass(frozen=True)
class _Returned(Generic[Outcome]):
    """Marks the child's last message. All those before it are updates."""

    outcome: Outcome


class Child(Generic[Outcome, Update]):
    """The parent's handle on the process. Leaving the `with` block kills it."""

    def __init__(
        self, start_method: Literal["fork", "forkserver"], work: Callable[[Callable[[Update], None]], Outcome]
    ) -> None:
        """`work` is called with a function that sends an update to the parent."""
        self.last_update: Update | None = None
        self._receiver, sender = multiprocessing.Pipe(duplex=False)
        context: Any = multiprocessing.get_context(start_method)
        self._process = context.Process(target=_run, args=(work, sender))
        self._process.start()
        sender.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.join()
        self._receiver.close()

    def memory_bytes(self) -> int:
        """What the process holds now, less the mapped files, which the system can page out. Only Linux tells."""
        with suppress(OSError):
            resident, mapped = map(int, Path(f"/proc/{self._process.pid}/statm").read_text().split()[1:3])
            return (resident - mapped) * mmap.PAGESIZE
        return 0

    def wait(self, seconds: float) -> Outcome | Died | None:
        """Receive updates until the function returns or the time is up. None means that it is still running."""
        deadline = time.monotonic() + seconds
        while (seconds_left := deadline - time.monotonic()) > 0 and self._receiver.poll(seconds_left):
            try:
                message: _Returned[Outcome] | Update = self._receiver.recv()
            except (EOFError, OSError):
                self._process.join()
                return Died(self._process.exitcode)
            if isinstance(message, _Returned):
                return message.outcome
            self.last_update = message
        return None


def _run(work: Callable[[Callable[[object], None]], object], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which decides what to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(OSError):  # when memory runs out, Linux should kill this process and not its parent
        Path("/proc/self/oom_score_adj").write_text(HIGHEST_OOM_SCORE)
    os.nice(NICENESS)  # before any thread starts, since each inherits it
    threading.Thread(target=_exit_when_parent_dies, daemon=True).start()
    sender.send(_Returned(work(sender.send)))


def _exit_when_parent_dies() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
