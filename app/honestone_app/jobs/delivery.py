"""Wake RQ workers when jobs are waiting.

An entry names no job, since only a worker knows what it has the memory for: it takes its jobs from the catalogue. So
Redis may lose an entry or hold one too many, and `recovery` sends more for as long as a job waits.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import redis
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from honestone.errors import OptionError

QUEUE = "honestone"
TASK = "honestone_workers.rq_loop.run"  # by name, since the app never imports a worker
PAIRING_KEY = "honestone:pairing"
PAIRING_SECONDS = 3  # it must not outlive its service for long, or it would turn away the next one's workers
REDIS_TIMEOUT_SECONDS = 1
KEEP_FAILURES_SECONDS = 3600
KEEP_RESULTS_SECONDS = 10  # with none, RQ deletes the entry at once, and raises if Redis has lost it already
NO_TIMEOUT = -1  # the supervisor enforces the time limit

log = logging.getLogger(__name__)


def connect(url: str) -> Redis:
    """No error quotes the URL, since any part of a misread one may be part of its password."""
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise OptionError("`redis_url` must begin with redis://, rediss:// or unix://.")
    try:
        parts = urlsplit(url)
        if parts.netloc and "@" in parts.path + parts.query.partition("=")[0] + parts.fragment:
            raise ValueError("the password was cut short")
        connection = Redis.from_url(
            url,
            socket_timeout=REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), retries=1, supported_errors=(redis.ConnectionError,)),
        )
        pool = connection.connection_pool
        pool.connection_class(**pool.connection_kwargs)  # which sends nothing, but refuses an unknown option
    except (ValueError, TypeError, RedisError):
        raise OptionError(
            "`redis_url` must look like redis://:PASSWORD@HOST:PORT/NUMBER. "
            "In the password, write / as %2F, ? as %3F and # as %23."
        ) from None
    return connection


class Delivery:
    def __init__(self, redis_url: str) -> None:
        self._redis = connect(redis_url)
        self._queue = Queue(QUEUE, connection=self._redis, serializer=JSONSerializer)
        self.was_up = True  # at the last try

    def wake(self, workers: int) -> None:
        """Top the queue up to an entry for each of so many workers."""
        # RQ gives each entry a new id. Two with one id would share a record.
        entry = Queue.prepare_data(
            TASK, timeout=NO_TIMEOUT, result_ttl=KEEP_RESULTS_SECONDS, failure_ttl=KEEP_FAILURES_SECONDS
        )
        with self._trying():
            if (missing := workers - self._queue.count) > 0:
                self._queue.enqueue_many([entry] * missing)

    def announce_pairing(self, pairing_id: str) -> None:
        """Say which catalogue and data folder this queue serves. Call this every second or so."""
        with self._trying():
            self._redis.set(PAIRING_KEY, pairing_id, ex=PAIRING_SECONDS)

    def announced_pairing(self) -> str | None:
        with self._trying():
            if isinstance(announced := self._redis.get(PAIRING_KEY), bytes):
                return announced.decode()
        return None

    def is_up(self) -> bool:
        with self._trying():
            self._redis.ping()
        return self.was_up

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            if self.was_up:
                log.warning("Redis is not answering, so queued jobs must wait: %s", error)
            self.was_up = False
        else:
            self.was_up = True
