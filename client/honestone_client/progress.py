"""A job's progress, as a bar that is redrawn in place on standard error."""

import sys
import time

from honestone_client.records import Job

BAR_WIDTH, LINE_WIDTH = 24, 72


def has_audience() -> bool:
    """Whether this is a terminal or a notebook, and not a log."""
    return sys.stderr.isatty() or "ipykernel" in sys.modules


class ProgressBar:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def show(self, job: Job) -> None:
        stage, done = job.status, float(job.status == "succeeded")
        if job.status == "running" and (progress := job.reply["progress"]):
            stage, done = progress["stage"], progress["done"]
        bar = ("#" * round(BAR_WIDTH * done)).ljust(BAR_WIDTH, "-")
        line = f"{job.kind} [{bar}] {done:4.0%} {time.monotonic() - self._started:4.0f} s  {stage}"
        print(f"\r{line:{LINE_WIDTH}}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        print(file=sys.stderr)
