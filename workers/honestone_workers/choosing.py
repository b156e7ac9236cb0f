"""Which queued job a worker starts next.

A worker takes jobs in turn, one at a time: always the oldest that its memory can hold. While that runs long, small jobs
may go ahead and run beside it. None does while the oldest job is waiting for memory, so that job cannot be starved.
"""

from collections.abc import Sequence

from honestone_app.store.jobs import JobRecord, Jobs
from honestone_workers.running import RunningJob

SMALL_JOB_BYTES = 10**9
LONG_JOB_SECONDS = 1  # behind a quicker job, it is better to wait than to share the CPUs


def is_turn_free(running: Sequence[RunningJob]) -> bool:
    return not any(job.is_in_turn for job in running)


def next_job(jobs: Jobs, running: Sequence[RunningJob], memory: int) -> JobRecord | None:
    free = memory - sum(job.needed_bytes for job in running)
    if is_turn_free(running):
        oldest = jobs.first_queued(by="seq", max_memory=memory)
        return oldest if oldest and oldest.memory <= free else None
    if any(job.seconds < LONG_JOB_SECONDS for job in running):
        return None
    # Each must be smaller than the last, or a batch of like jobs would take every place.
    smaller = [job.record.memory - 1 for job in running if not job.is_in_turn]
    return jobs.first_queued(by="memory", max_memory=min(free, SMALL_JOB_BYTES, *smaller))
