"""Real processes on loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

from tests.support.client import Api

BIN = Path(sys.executable).parent


def program(name):
    """The path of a program that a test needs. Without it the test is skipped, except in CI."""
    debians_postgresql = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]))
    path = shutil.which(name, path=debians_postgresql) or shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(f"{name} is not installed")
    return path


def environment_without_settings():
    return {name: value for name, value in os.environ.items() if not name.startswith("HONESTONE_")}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The first true value of a function that is tried again and again, and less often as the wait goes on."""
    started = time.monotonic()
    while True:
        with suppress(httpx.TransportError, psycopg.OperationalError):
            if value := condition():
                return value
        waited = time.monotonic() - started
        assert waited < seconds, "timed out"
        time.sleep(min(max(0.02, waited / 30), 0.25))


def kill(*processes):
    """SIGKILL processes and all under them."""
    family = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            family += [process, *process.children(recursive=True)]
    _signal_all(family, signal.SIGKILL)
    for process in processes:
        if isinstance(process, psutil.Popen):
            process.wait(10)


@contextmanager
def frozen(process):
    """SIGSTOP a process and all under it, for the length of the block."""
    process.suspend()
    family = [process, *process.children(recursive=True)]
    try:
        _signal_all(family, signal.SIGSTOP)
        yield
    finally:
        _signal_all(family, signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def small_disk(folder, size):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill_disk(folder):
    """Take every byte that is left."""
    with suppress(OSError), (folder / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(2**16))


class Postgres:
    """A server of its own, in a folder outside pytest's, which only root could enter."""

    def __init__(self):
        initdb, self._server = program("initdb"), program("postgres")
        self._folder, self._port = Path(tempfile.mkdtemp(prefix="honestone-postgres-")), free_port()
        self._reused = None
        self._options = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # which PostgreSQL refuses to be
            shutil.chown(self._folder, self._options.setdefault("user", "nobody"))
        subprocess.run([initdb, "-D", "data", "-U", "test", "-E", "UTF8", "--no-sync"], check=True, **self._options)
        self.start()

    def url(self, database):
        return f"postgresql://test@127.0.0.1:{self._port}/{database}"

    def start(self):
        command = [self._server, "-D", "data", "-h", "127.0.0.1", "-p", str(self._port), "-k", "", "-F"]
        self._process = psutil.Popen(command, **self._options)
        eventually(lambda: psycopg.connect(self.url("postgres"))).close()

    def processes(self):
        return [self._process, *self._process.children()]

    def crash(self):
        self._process.send_signal(signal.SIGQUIT)  # at once, with no checkpoint
        self._process.wait(10)

    def frozen(self):
        return frozen(self._process)

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def empty_database(self):
        """The same one each time, which is far quicker than making another and removing its files."""
        self._reused = self._reused or self.new_database()
        with psycopg.connect(self._reused, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self._reused

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)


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
        self.environment = environment_without_settings()
        self.configure(**settings)
        self.api = Api(f"http://127.0.0.1:{self.port}")

    def configure(self, **settings):
        """For the processes that start from now on."""
        self.environment |= {f"HONESTONE_{name.upper()}": str(value) for name, value in settings.items()}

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

    def wait_for_demo(self):
        eventually(lambda: "The demo is ready" in self.log.read_text(), 200)

    def worker_processes(self):
        if self.redis_port:
            return [worker for worker in self.workers if worker.poll() is None]
        with suppress(psutil.NoSuchProcess):
            return [child for child in self.server.children() if "honestone_workers" in child.cmdline()]
        return []

    def job_processes(self):
        with suppress(psutil.NoSuchProcess):
            return [child for worker in self.worker_processes() for child in worker.children()]
        return []

    def attempts_of(self, job):
        return sorted(path.name for path in self.data.glob(f"graphs/*/{job}.*"))

    def close(self):
        kill(*filter(None, [self.server, *self.workers, self.redis]))
        self.workers = []
