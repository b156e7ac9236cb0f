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

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, redis_url: str) -> None:
        self._redis = Redis.from_url(redis_url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1))
        self._queue = Queue(QUEUE, connection=self._redis, serializer=JSONSerializer)

    def send(self, jobs: Sequence[JobRecord]) -> None:
        """Queue those of these jobs that are not queued already. A job delivered twice is still claimed once."""
        try:
            waiting = set(self._queue.get_job_ids()) if jobs else set()
            for job in jobs:
                if (entry := f"{job.id}-{job.attempt + 1}") not in waiting:
                    self._queue.enqueue(TASK, job.id, job_id=entry, job_timeout=-1, result_ttl=0, failure_ttl=3600)
        except RedisError as error:
            log.warning("Redis is not answering, so queued jobs must wait: %s", error)

    def is_up(self) -> bool:
        try:
            return bool(self._redis.ping())
        except RedisError:
            return False
