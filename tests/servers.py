"""Real processes on loopback ports."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from tests.client import Api

BIN = Path(sys.executable).parent


def program(name):
    """The path of a program that a test needs. Without it the test is skipped, except in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The first true value of a function that is tried again and again."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(httpx.TransportError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def kill(*processes):
    """SIGKILL processes and all under them."""
    family = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            family += [process, *process.children(recursive=True)]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for process in processes:
        process.wait(10)


class Deployment:
    """`honestone serve` over one folder; with `redis`, also a Redis server and RQ workers."""

    def __init__(self, folder, redis=False, workers=1, arguments=(), **settings):
        self.folder, self.data, self.log = folder, folder / "data", folder / "log"
        self.port, self.arguments = free_port(), arguments
        self.worker_count = workers if redis else 0
        self.redis_port = free_port() if redis else None
        self.server = self.redis = None
        self.workers = []
        settings = {"data": self.data, "lost_after_seconds": 3, **settings}
        if redis:
            program("redis-server")
            settings["redis_url"] = f"redis://127.0.0.1:{self.redis_port}"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("HONESTONE_")}
        self.environment |= {f"HONESTONE_{name.upper()}": str(value) for name, value in settings.items()}
        self.api = Api(f"http://127.0.0.1:{self.port}")

    def spawn(self, *command):
        with self.log.open("ab") as log:
            return psutil.Popen(list(map(str, command)), env=self.environment, stdout=log, stderr=subprocess.STDOUT)

    def start_redis(self):
        self.redis = self.spawn("redis-server", "--bind", "127.0.0.1", "--port", self.redis_port, "--save", "")

    def start_server(self):
        self.server = self.spawn(BIN / "honestone", "serve", "--port", self.port, *self.arguments)

    def start_worker(self):
        self.workers.append(self.spawn(BIN / "honestone-worker"))

    def start(self):
        if self.redis_port:
            self.start_redis()
        self.start_server()
        for _ in range(self.worker_count):
            self.start_worker()

        def ready():
            assert self.server.poll() is None, self.log.read_text()
            return self.api.http.get("/ready").json().get("workers", 0) >= max(1, self.worker_count)

        try:
            if self.worker_count or not self.redis_port:
                eventually(ready, 300)
            else:
                eventually(lambda: self.api.http.get("/health"))
        except BaseException:
            self.close()
            raise
        return self

    def worker_processes(self):
        return [worker for worker in self.workers if worker.poll() is None] or self.server.children()

    def job_processes(self):
        return [child for worker in self.worker_processes() for child in worker.children()]

    def close(self):
        kill(*filter(None, [self.server, *self.workers, self.redis]))
        self.workers = []
