"""Run the API, with a worker of its own when there is no Redis."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import uvicorn

from honestone_app.demo import DEMO, DEMO_NODES, demo_jobs
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store.database import migrate
from honestone_app.store.jobs import UNFINISHED

log = logging.getLogger(__name__)


def serve(host: str, port: int, demo: bool) -> None:
    service = Service(Settings())
    migrate(service.store.engine)
    config = uvicorn.Config("honestone_app.api.app:create_app", host, port, factory=True, timeout_graceful_shutdown=5)
    with ExitStack() as stack:
        listening = stack.enter_context(config.bind_socket())  # first, so that a port in use starts nothing
        if not service.delivery:
            stack.enter_context(_embedded_worker())
        if demo:
            threading.Thread(target=_show_demo, args=(service, f"http://{host}:{port}"), daemon=True).start()
        uvicorn.Server(config).run([listening])


@contextmanager
def _embedded_worker() -> Iterator[None]:
    """Keep one worker running. It leaves by itself if this process is killed."""
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            with subprocess.Popen([sys.executable, "-P", "-m", "honestone_workers"]) as worker:
                while worker.poll() is None and not stopping.wait(0.2):
                    pass
                worker.terminate()
            if not stopping.wait(1):
                log.warning("The worker ended with status %s, and is being started again", worker.returncode)

    keeper = threading.Thread(target=keep_running)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _show_demo(service: Service, address: str) -> None:
    print(
        f"Swagger UI is at {address}/docs. Embedding the demo graph; the first start compiles for a minute.", flush=True
    )
    for alias, job in demo_jobs(service).items():
        while job.status in UNFINISHED:
            time.sleep(0.2)
            job = service.store.jobs.get(job.id)
        if job.status != "succeeded":
            print(f"The demo's {job.kind} job has {job.status}. {job.error or ''}", flush=True)
            return
        service.store.aliases.put(alias, job.id)
    paths = [
        "docs",
        *(f"{route}/{DEMO_NODES[0]}?graph={DEMO}" for route in ("neighbours", "roles", "links", "embeddings")),
    ]
    print("\nThe demo is ready. Try:", *(f"  {address}/{path}" for path in paths), sep="\n", flush=True)
