"""A process that makes S3 requests for a worker, which must make none itself.

The first S3 client starts the AWS library's threads and connections, and that library cannot be started twice. A job
that was forked afterwards would have those connections in common with its parent, and none of those threads.
"""

import os
import signal
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NoReturn, TypeVar

T = TypeVar("T")


class Deputy:
    """For a process with one thread."""

    def __init__(self) -> None:
        self._owner_id = os.getpid()
        self._process_id = 0
        self._pipe: Connection | None = None

    def call(self, request: Callable[[], T]) -> T:
        """`request` must pickle. A forked job makes its own, since it starts the AWS library afresh."""
        if os.getpid() != self._owner_id:
            return request()
        self._pipe = self._pipe or self._start()
        try:
            self._pipe.send(request)
            reply: T | Exception = self._pipe.recv()
        except (EOFError, OSError):
            self._pipe.close()
            self._pipe = None
            os.waitpid(self._process_id, 0)
            raise ConnectionError("The process that makes this worker's requests has ended") from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _start(self) -> Connection:
        own_end, other_end = Pipe()
        self._process_id = os.fork()
        if not self._process_id:
            own_end.close()
            _answer(other_end)
        other_end.close()
        return own_end


def _answer(pipe: Connection) -> NoReturn:
    """Until the worker is gone. A worker that is stopping still has requests, so this outlasts the signal."""
    try:
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, signal.SIG_IGN)
        while True:
            request = pipe.recv()
            try:
                reply = request()
            except Exception as error:
                reply = error
            pipe.send(reply)
    finally:
        os._exit(0)
