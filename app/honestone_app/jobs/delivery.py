"""Hand job ids to RQ workers. Redis holds nothing else, and may lose them: `recovery` sends them again."""

import logging
from collections.abc import Sequence

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from honestone_app.store.jobs import JobRecord

QUEUE = "honestone"
TASK = "honestone_workers.rq_loop.run"  # by name, since the app never imports a worker
REDIS_TIMEOUT_SECONDS = 1
KEEP_FAILURES_SECONDS = 3600
NO_TIMEOUT = -1  # the supervisor enforces the time limit

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, redis_url: str) -> None:
        self._redis = Redis.from_url(
            redis_url,
            socket_timeout=REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), retries=1),
        )
        self._queue = Queue(QUEUE, connection=self._redis, serializer=JSONSerializer)

    def send(self, jobs: Sequence[JobRecord]) -> None:
        """Queue those of these jobs that are not queued already. A job delivered twice is still claimed once."""
        if not jobs:
            return
        try:
            queued_entries = set(self._queue.get_job_ids())
            for job in jobs:
                entry = f"{job.id}-{job.attempt + 1}"  # one for each attempt
                if entry not in queued_entries:
                    self._queue.enqueue(
                        TASK,
                        job.id,
                        job_id=entry,
                        job_timeout=NO_TIMEOUT,
                        result_ttl=0,
                        failure_ttl=KEEP_FAILURES_SECONDS,
                    )
        except RedisError as error:
            log.warning("Redis is not answering, so queued jobs must wait: %s", error)

    def is_up(self) -> bool:
        try:
            return bool(self._redis.ping())
        except RedisError:
            return False
