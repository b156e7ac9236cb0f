"""With Redis: sleep until RQ says that jobs are waiting.

RQ's forking worker cannot interrupt a kernel on time, and orphans its child when it is killed. So this uses RQ's
`SimpleWorker`, which does not fork. The supervisor forks and watches the children, exactly as it does without Redis.
"""

import logging
import time
from contextvars import ContextVar
from types import FrameType
from typing import Any

from redis import RedisError
from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from honestone_app.jobs.delivery import QUEUE, REDIS_TIMEOUT_SECONDS, connect
from honestone_workers.supervisor import Supervisor

WAIT_SECONDS = 1  # for an entry, and before trying Redis again. RQ calls `heartbeat` between waits
BUSY_SECONDS = 7 * 24 * 3600  # RQ hears nothing from a busy worker, and after this long it logs the entry as abandoned

log = logging.getLogger(__name__)
_supervisor: ContextVar[Supervisor] = ContextVar("supervisor")


def run(*job_id: str) -> None:
    """What RQ calls. Only an entry from release 0.1.0 has a job's id."""
    _supervisor.get().run_jobs()


class _Worker(SimpleWorker):
    max_connection_wait_time = WAIT_SECONDS

    @property
    def dequeue_timeout(self) -> int:
        return WAIT_SECONDS

    @property
    def connection_timeout(self) -> int:
        return WAIT_SECONDS + 2 * REDIS_TIMEOUT_SECONDS

    def get_heartbeat_ttl(self, *args: Any, **kwargs: Any) -> int:
        return BUSY_SECONDS

    def subscribe(self) -> None:
        """Ignore RQ's commands. Jobs are cancelled in the catalogue, and RQ's listener can delay an exit a minute."""

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        if _supervisor.get().stopping and self.get_state() == WorkerStatus.IDLE:
            raise StopRequested
        _supervisor.get().report_alive()  # first, since Redis may not answer
        super().heartbeat(*args, **kwargs)

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """RQ's own handler talks to Redis, and so could raise in the middle of whatever the signal interrupted."""
        _supervisor.get().stop()


def work(supervisor: Supervisor, redis_url: str) -> None:
    _supervisor.set(supervisor)
    while not supervisor.stopping:
        supervisor.report_alive()
        try:
            _Worker(QUEUE, connection=connect(redis_url), serializer=JSONSerializer).work(logging_level="WARNING")
        except RedisError as error:
            log.warning("Redis is not answering: %s", error)
            time.sleep(WAIT_SECONDS)
