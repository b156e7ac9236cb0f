"""With Redis: take job ids from RQ.

RQ's forking worker cannot interrupt a kernel on time, and orphans its child when it is killed. So this uses RQ's
`SimpleWorker`, which does not fork. The supervisor forks and watches the child, exactly as it does without Redis.
"""

import logging
import time
from contextvars import ContextVar
from types import FrameType
from typing import Any

from redis import Redis, RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from honestone_app.jobs.delivery import QUEUE
from honestone_app.store.workers import REPORT_SECONDS
from honestone_workers.supervisor import RETRY_SECONDS, Supervisor

log = logging.getLogger(__name__)
_supervisor: ContextVar[Supervisor] = ContextVar("supervisor")


def run(job_id: str) -> None:
    """What RQ calls."""
    _supervisor.get().run(job_id)


class _Worker(SimpleWorker):
    max_connection_wait_time = 2.0

    @property
    def dequeue_timeout(self) -> int:
        return REPORT_SECONDS  # RQ calls `heartbeat` between waits

    def subscribe(self) -> None:
        """Ignore RQ's commands. Jobs are cancelled in the catalogue, and RQ's listener can delay an exit a minute."""

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        super().heartbeat(*args, **kwargs)
        _supervisor.get().report_alive()
        # RQ misses a signal that comes between the end of a job and its wait for the next.
        if _supervisor.get().stopping and self.get_state() == WorkerStatus.IDLE:
            raise StopRequested

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        _supervisor.get().stop()
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]


def work(supervisor: Supervisor, redis_url: str) -> None:
    _supervisor.set(supervisor)
    while not supervisor.stopping:
        try:
            worker = _Worker(QUEUE, connection=Redis.from_url(redis_url), serializer=JSONSerializer)
            worker.work(logging_level="WARNING")
        except RedisError as error:
            log.warning("Redis is not answering: %s", error)
            supervisor.catch_signals()  # take them back from RQ's worker
            time.sleep(RETRY_SECONDS)
