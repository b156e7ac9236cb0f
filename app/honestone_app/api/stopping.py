"""The application's part in stopping. uvicorn takes no more connections, waits, and then cancels what is left."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from types import FrameType

from honestone_app.errors import UnavailableError

REPLY_SECONDS = 1  # for the cancelled requests to say why


class StopNotice:
    """uvicorn tells an application to stop only after its requests have ended, which is too late for long polls."""

    def __init__(self) -> None:
        self.is_given = False

    def listen_for_signals(self) -> None:
        """Call this in the main thread, after uvicorn has set its own handlers."""
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(self._give, handler))

    def _give(self, handler: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None) -> None:
        self.is_given = True
        handler(number, frame)


def cut_short() -> UnavailableError:
    return UnavailableError("The service is stopping, and could not finish this request in time. Send it again.")


async def let_cancelled_requests_reply() -> None:
    if cancelled := [task for task in asyncio.all_tasks() if task.cancelling()]:
        await asyncio.wait(cancelled, timeout=REPLY_SECONDS)
