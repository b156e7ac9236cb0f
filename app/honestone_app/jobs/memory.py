"""Whether a job will fit in a worker's memory."""

from typing import Any, Self

from pydantic import BaseModel, Field

from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.runtime.peak_memory import peak_bytes
from honestone_app.service import Service

LOWERABLE = ("dimensions", "local_dimensions")


class Estimate(BaseModel):
    memory_bytes: int = Field(description="The job's expected peak.")
    available_bytes: int | None = Field(description="What the largest worker has; null if there is no worker.")
    fits: bool
    advice: str | None = Field(description="If it does not fit, what would.")

    @classmethod
    def of(cls, graph: Graph, kind: str, params: dict[str, Any], service: Service) -> Self:
        available = service.settings.max_job_bytes or max(service.store.workers.memories(), default=None)

        def needs(**changes: Any) -> int:
            return peak_bytes(graph, kind, params | changes, available)

        needed = needs()
        if available is None or needed <= available:
            return cls(memory_bytes=needed, available_bytes=available, fits=True, advice=None)
        halved = [{name: params[name] >> times} for times in range(1, 8) for name in LOWERABLE if name in params]
        trials = [*halved, *([{"diffusion": False}] if params.get("diffusion") else [])]
        advice = "Use a worker with more memory, or a smaller graph."
        for changes in [] if params.get("model") else trials:
            ((name, value),) = changes.items()
            if (value is False or value >= 4) and needs(**changes) <= available:
                advice = f"Lower `{name}` to {str(value).lower()}, or use a worker with more memory."
                break
        return cls(memory_bytes=needed, available_bytes=available, fits=False, advice=advice)

    def check(self) -> None:
        if not self.fits:
            needed, available = (f"{(size or 0) / 1e9:.2f} GB" for size in (self.memory_bytes, self.available_bytes))
            raise InputError(f"The job needs about {needed} of memory, and a worker has {available}. {self.advice}")
