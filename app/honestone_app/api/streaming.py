"""Send a file as it is made, at a bounded cost however many clients ask, and whatever they do then."""

import asyncio
import logging
from collections.abc import AsyncIterator, Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from honestone.numerics.arrays import chunks
from honestone_app.api.protocol import is_head
from honestone_app.errors import UnavailableError

SEND_BYTES = 1 << 18
STALL_SECONDS = 30  # for a client to take that much
TURN_SECONDS = 45  # time enough for stalled clients to be dropped, and less than a proxy's usual patience

log = logging.getLogger(__name__)


class Downloads:
    """One API process's. They share one thread, which leaves the other cores, and the requests' threads, to queries."""

    def __init__(self, max_parallel: int) -> None:
        self.thread = ThreadPoolExecutor(1)
        self._max_parallel = max_parallel
        self._turns = asyncio.Semaphore(max_parallel)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(TURN_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise UnavailableError(
                f"{self._max_parallel} downloads are under way, which is the limit (`max_parallel_downloads`). "
                "Try again shortly."
            ) from None
        try:
            yield
        finally:
            self._turns.release()


class Download(StreamingResponse):
    """Starlette cancels `stream_response` when the client disconnects."""

    def __init__(
        self, content: Iterator[bytes], downloads: Downloads, headers: Mapping[str, str], media_type: str
    ) -> None:
        super().__init__((), headers=headers, media_type=media_type)
        self._pieces, self._downloads = _in_short_pieces(content), downloads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if is_head(scope):
            await super().stream_response(send)  # which has nothing to send but the headers
        else:
            await super().__call__(scope, receive, send)

    async def stream_response(self, send: Send) -> None:
        async with self._downloads.turn():
            try:
                async for message in self._messages():
                    async with asyncio.timeout(STALL_SECONDS):
                        await send(message)
            except TimeoutError:  # uvicorn closes the connection, so the client can tell that the file is not whole
                log.warning("A download was dropped, since its client had stopped reading")
            finally:
                self._downloads.thread.submit(self._pieces.close)  # after any piece that is still being made

    async def _messages(self) -> AsyncIterator[Message]:
        yield {"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers}
        while piece := await asyncio.wrap_future(self._downloads.thread.submit(next, self._pieces, b"")):
            yield {"type": "http.response.body", "body": piece, "more_body": True}
        yield {"type": "http.response.body", "body": b"", "more_body": False}


def _in_short_pieces(content: Iterator[bytes]) -> Generator[bytes, None, None]:
    """None is empty."""
    for piece in content:
        for part in chunks(len(piece), SEND_BYTES):
            yield piece[part]
