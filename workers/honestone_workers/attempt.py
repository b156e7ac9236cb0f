"""One attempt at a job, in a forked process. It writes files and sends updates, and never opens the catalogue."""

import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from importlib.util import find_spec

from honestone.runtime.spill import workspace
from honestone_app.errors import UnavailableError
from honestone_app.jobs.tasks import DISTRIBUTED
from honestone_app.settings import Settings
from honestone_app.store.jobs import JobProgress
from honestone_workers.messages import Outcome, Report, Succeeded, Update, outcome_of
from honestone_workers.preparing import PreparedJob


def attempt(prepared: PreparedJob, settings: Settings, report: Report) -> Outcome:
    job, stopwatch = prepared.record, Stopwatch(report)
    try:
        with workspace(prepared.files.spill_folder(job.graph), prepared.memory), _cluster_for(prepared, settings):
            result = replace(prepared.task, progress=stopwatch).run()
        stopwatch("saving")
        prepared.files.write_result(job.last_attempt, result, prepared.task.graph.ids)
        return Succeeded(result.summary.model_dump(mode="json"), list(result.tables), stopwatch.timings())
    except Exception as error:
        return outcome_of(error, stopwatch.timings())


def _cluster_for(prepared: PreparedJob, settings: Settings) -> AbstractContextManager[None]:
    if not prepared.record.params.get(DISTRIBUTED):
        return nullcontext()
    if settings.dask_scheduler is None or find_spec("distributed") is None:
        raise UnavailableError(
            "The job is `distributed`, so its worker needs HONESTONE_DASK_SCHEDULER and the extra `honestone[cluster]`."
        )
    from honestone_workers.cluster.client import on_dask

    scratch_url = prepared.files.scratch_url(prepared.record.last_attempt)
    return on_dask(settings.dask_scheduler, scratch_url, settings.dask_timeout_seconds)


class Stopwatch:
    """Sends progress to the parent, and adds up the time in each stage."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._seconds: dict[str, float] = {}
        self._stage: str | None = None
        self._since = time.perf_counter()

    def __call__(self, stage: str, done: float = 0.0, **figures: float) -> None:
        timings, self._stage = self.timings(), stage
        self._report(Update(JobProgress(stage=stage, done=round(done, 3), **figures), timings))

    def timings(self) -> dict[str, float]:
        since, self._since = self._since, time.perf_counter()
        if self._stage:
            self._seconds[self._stage] = self._seconds.get(self._stage, 0) + self._since - since
        return {stage: round(seconds, 4) for stage, seconds in self._seconds.items()}
