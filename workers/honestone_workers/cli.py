"""The `honestone-worker` command."""

import logging
import os

import typer

# These are read when NumPy and numba load, so nothing above may import either.
THREAD_SETTINGS = {
    # The one layer that is everywhere and survives a fork, so that jobs start with their kernels loaded.
    "NUMBA_THREADING_LAYER": "workqueue",
    # Idle BLAS and OpenMP threads would otherwise spin on the cores that the kernels need.
    "OMP_WAIT_POLICY": "PASSIVE",
    "OPENBLAS_THREAD_TIMEOUT": "4",
}


def work(parent: int | None = None) -> None:
    for name, value in THREAD_SETTINGS.items():
        os.environ.setdefault(name, value)
    import joblib

    # Unlike numba and BLAS, joblib heeds a container's CPU quota.
    threads = os.environ.setdefault("NUMBA_NUM_THREADS", str(joblib.cpu_count()))
    os.environ.setdefault("OMP_NUM_THREADS", threads)

    from honestone_app.settings import Settings
    from honestone_workers import local_loop, rq_loop, tasks
    from honestone_workers.supervisor import Supervisor

    logging.basicConfig(level=logging.INFO)
    settings = Settings()
    tasks.warm_up()
    with Supervisor(settings, parent) as supervisor:
        if settings.redis_url:
            rq_loop.work(supervisor, settings.redis_url)
        else:
            local_loop.work(supervisor)


def main() -> None:
    def honestone_worker() -> None:
        """Run jobs: from Redis if HONESTONE_REDIS_URL is set, and otherwise straight from the catalogue."""
        work()

    typer.run(honestone_worker)
