"""A job's estimate: whether it will fit in a worker's memory, and whether counting its motifs will be slow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from pydantic import BaseModel, Field

from honestone.errors import InputError, OptionError
from honestone.motifs.cost import CountingCost
from honestone.runtime.peak_memory import IDLE_BYTES, outputs_mapped
from honestone.tasks.kind import Params
from honestone.tasks.task import Task
from honestone_app.service import TenantService

LOWERABLE = ("dimensions", "local_dimensions")
LOWEST_ADVISED = 4


class Estimate(BaseModel):
    memory_bytes: int = Field(description="The job's expected peak. On a cluster, that of the job's own process.")
    available_bytes: int | None = Field(description="What the largest worker has; null if there is no worker.")
    fits: bool
    distributed: bool = Field(False, description="Whether it would run on the Dask cluster.")
    counting_seconds: float | None = Field(
        None, description="Roughly, the CPU time to count the graph's motifs once; null if the job needs no counts."
    )
    advice: str | None = Field(description="If it does not fit, what would. Otherwise, how to count much more quickly.")

    @classmethod
    def of(cls, task: Task, params: Params, service: TenantService, distributed: bool | None) -> Self:
        """If `distributed` is None, a job that does not fit goes to the cluster if it needs less memory there."""
        available = service.settings.max_job_bytes or max(service.store.workers.memories(), default=None)
        has_cluster = service.settings.dask_scheduler is not None
        if distributed and not has_cluster:
            raise OptionError("`distributed` needs a Dask cluster, and HONESTONE_DASK_SCHEDULER is not set.")
        estimate = cls._of(task, params, available, bool(distributed))
        if distributed is None and has_cluster and not estimate.fits:
            on_cluster = cls._of(task, params, available, distributed=True)
            return on_cluster if on_cluster.memory_bytes < estimate.memory_bytes else estimate
        return estimate

    @classmethod
    def _of(cls, task: Task, params: Params, available: int | None, distributed: bool) -> Self:
        with outputs_mapped(distributed and task.maps_outputs):
            needed = _peak_bytes(task, available or float("inf"))
            advice = None if available is None or needed <= available else _advice(task, params, available)
        return cls(
            memory_bytes=needed, available_bytes=available, fits=advice is None, distributed=distributed, advice=advice
        )

    def with_counting(self, cost: CountingCost | None) -> Self:
        if cost is None:
            return self
        return self.model_copy(
            update={"counting_seconds": round(cost.seconds, 2), "advice": self.advice or cost.advice}
        )

    def check(self) -> None:
        if not self.fits:
            needed, available = (f"{(size or 0) / 1e9:.2f} GB" for size in (self.memory_bytes, self.available_bytes))
            raise InputError(f"The job needs about {needed} of memory, and a worker has {available}. {self.advice}")


def least_bytes(task: Task) -> int:
    """The peak on a worker so small that the job moves all that it can to disk."""
    return _peak_bytes(task, available=1)


def _peak_bytes(task: Task, available: float) -> int:
    return int(IDLE_BYTES + task.peak_bytes(available))


def _advice(task: Task, params: Params, available: int) -> str:
    for name, value in () if task.model else _smaller_settings(params):
        if _peak_bytes(replace(task, method=task.method.model_copy(update={name: value})), available) <= available:
            return f"Lower `{name}` to {str(value).lower()}, or use a worker with more memory."
    return "Use a worker with more memory, or a smaller graph."


def _smaller_settings(params: Params) -> Iterator[tuple[str, int | bool]]:
    """Changes to one parameter of the embedding, the mildest first."""
    for halvings in range(1, 8):
        for name in LOWERABLE:
            if (value := params.get(name, 0) >> halvings) >= LOWEST_ADVISED:
                yield name, value
    if params.get("diffusion"):
        yield "diffusion", False
