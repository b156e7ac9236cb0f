"""Which queued job a worker starts next.

A worker takes jobs in turn, one at a time: from the tenant that it has served least recently, the oldest job that its
memory can hold. While that runs long, small jobs may go ahead and run beside it, and tenants take turns at those too.
None does while the job whose turn it is waits for memory, so that job cannot be starved.
"""

from collections.abc import Sequence

from honestone_app.store.jobs import JobRecord, Jobs
from honestone_workers.running import RunningJob

SMALL_JOB_BYTES = 10**9
LONG_JOB_SECONDS = 1  # behind a quicker job, it is better to wait than to share the CPUs


def is_turn_free(running: Sequence[RunningJob]) -> bool:
    return not any(job.is_in_turn for job in running)


class Chooser:
    """Each worker keeps its own order of tenants. With one order for all, a tenant's small jobs on a small worker could
    use up its turns, and starve the job that only a large worker can hold.
    """

    def __init__(self, jobs: Jobs, memory: int) -> None:
        self._jobs, self._memory = jobs, memory
        # Tenants, the most recently served last. A small job that goes ahead does not cost its tenant a turn.
        self._served_in_turn: list[str] = []
        self._served_ahead: list[str] = []

    def next_job(self, running: Sequence[RunningJob]) -> JobRecord | None:
        free = self._memory - sum(job.needed_bytes for job in running)
        if is_turn_free(running):
            oldest = self._jobs.first_queued("seq", self._memory, last=self._served_in_turn)
            return oldest if oldest and oldest.memory <= free else None
        if any(job.seconds < LONG_JOB_SECONDS for job in running):
            return None
        # Each must be smaller than the last, or a batch of like jobs would take every place.
        smaller = [job.record.memory - 1 for job in running if not job.is_in_turn]
        return self._jobs.first_queued("memory", min(free, SMALL_JOB_BYTES, *smaller), last=self._served_ahead)

    def note_start(self, job: RunningJob) -> None:
        served, tenant = self._served_in_turn if job.is_in_turn else self._served_ahead, job.record.tenant
        served[:] = [*(other for other in served if other != tenant), tenant]
