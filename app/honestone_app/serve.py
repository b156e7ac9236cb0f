"""Run the API, with a worker of its own when there is no Redis."""

import logging
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import uvicorn
from uvicorn.supervisors import Multiprocess

from honestone_app import logs
from honestone_app.demo import DEMO, DEMO_LOG, DEMO_NODES, DEMO_SESSION, demo_jobs
from honestone_app.errors import BusyError, OverQuotaError
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store.jobs import UNFINISHED

POLL_SECONDS = 0.2
RETRY_SECONDS = 1
HEALTH_CHECK_SECONDS = 60  # before uvicorn replaces an API process that does not answer

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, processes: int, demo: bool) -> None:
    logs.set_up(settings.log_format)
    service = Service(settings)
    is_ipv6 = ":" in host
    address = f"http://[{host}]:{port}" if is_ipv6 else f"http://{host}:{port}"
    config = uvicorn.Config(
        "honestone_app.api.factory:start_app",
        factory=True,
        workers=processes,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=settings.shutdown_seconds,
        timeout_worker_healthcheck=HEALTH_CHECK_SECONDS,
    )
    service.set_up()
    with ExitStack() as stack:
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        # Listen first, so that no worker is started if the port is in use.
        listener = stack.enter_context(socket.create_server((host, port), family=family))
        # Each API process counts its requests in a file here, and `/metrics` adds them up.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="honestone-"))
        if not service.delivery:
            stack.enter_context(_embedded_worker())
        if demo:
            threading.Thread(target=_try_demo, args=(service, address), daemon=True).start()
        log.info("Listening", extra={"address": address})
        if processes > 1:
            _ApiProcesses(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


class _ApiProcesses(Multiprocess):
    def terminate_all(self) -> None:
        """While this process listens too, a new client would hang until the others had stopped, and not be refused."""
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


@contextmanager
def _embedded_worker() -> Iterator[None]:
    """Keep one worker running. It exits by itself if this process is killed."""
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            with subprocess.Popen([sys.executable, "-P", "-m", "honestone_workers"]) as worker:
                while worker.poll() is None and not stopping.wait(POLL_SECONDS):
                    pass
                worker.terminate()
            if not stopping.wait(RETRY_SECONDS):
                log.warning("The worker ended with status %s, and is being started again", worker.returncode)

    restarter = threading.Thread(target=keep_running)
    restarter.start()
    try:
        yield
    finally:
        stopping.set()
        restarter.join()


def _try_demo(service: Service, address: str) -> None:
    try:
        _show_demo(service, address)
    except (OverQuotaError, BusyError) as error:
        print(f"The demo does not fit the default tenant's quota. {error}", flush=True)


def _show_demo(service: Service, address: str) -> None:
    print(f"The service is at {address}. Running the demo; a first start compiles for about two minutes.", flush=True)
    for alias, job in demo_jobs(service):
        while job.status in UNFINISHED:
            time.sleep(POLL_SECONDS)
            job = service.store.jobs.get(job.id)
        if job.status != "succeeded":
            print(f"The demo's {job.kind} job has {job.status}. {job.error or ''}", flush=True)
            return
        service.store.aliases.put(alias, job.id)
    queries = [f"{route}/{DEMO_NODES[0]}?graph={DEMO}" for route in ("neighbours", "roles", "links", "embeddings")]
    paths = ["", "docs", *queries, f"visitors/{DEMO_SESSION}?graph={DEMO_LOG}"]
    print("\nThe demo is ready. Try:", *(f"  {address}/{path}" for path in paths), sep="\n", flush=True)
