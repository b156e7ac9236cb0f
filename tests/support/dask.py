"""A real `dask scheduler` and its `dask worker`s, on loopback."""

from contextlib import ExitStack, contextmanager

import psutil
from distributed import Client

from tests.support.object_store import KEY
from tests.support.servers import BIN, environment_without_settings, eventually, free_port, frozen, kill

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
WORKER_FLAGS = ["--nthreads", "1", "--no-nanny", "--memory-limit", "0", "--local-directory", "."]
CREDENTIALS = {"AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": KEY, "AWS_EC2_METADATA_DISABLED": "true"}


class Dask:
    def __init__(self, folder, worker_count=2):
        self._folder, self._port, self._names = folder, free_port(), [f"worker-{n}" for n in range(worker_count)]
        self.address = f"tcp://127.0.0.1:{self._port}"
        self.scheduler = self.client = None
        self.workers = {}

    def running(self):
        """Start whatever is not."""
        if self.scheduler is None or self.scheduler.poll() is not None:
            self.close()
            self.scheduler = self._spawn("scheduler", "--port", str(self._port))
        for name in set(self._names) - set(self.workers):
            self.workers[name] = self._spawn("worker", self.address, "--name", name, *WORKER_FLAGS)
        self.client = self.client or Client(self.address, timeout=120, set_as_default=False)
        self.client.wait_for_workers(len(self.workers), timeout=120)
        return self

    def close(self):
        if self.client:
            self.client.close()
        kill(*filter(None, [self.scheduler]), *self.workers.values())
        self.client, self.workers = None, {}

    def kill_worker(self, name):
        kill(self.workers.pop(name))

    def busy_workers(self):
        """The names of those that have been given a task, and have not finished it."""
        workers = self.client.run_on_scheduler
        return workers(lambda dask_scheduler: {one.name for one in dask_scheduler.workers.values() if one.processing})

    def tasks_run(self):
        """By each worker so far."""
        return self.client.run(lambda dask_worker: dask_worker.state.executed_count)

    @contextmanager
    def holding_tasks(self, submit):
        """Yields what `submit` returns, once every worker has a task that it cannot start before the block ends."""
        with ExitStack() as stack:
            for worker in self.workers.values():
                stack.enter_context(frozen(worker))
            submitted = submit()
            eventually(lambda: self.busy_workers() == set(self.workers), 120)
            yield submitted

    def _spawn(self, *arguments):
        with (self._folder / "dask.log").open("ab") as log:
            command, environment = [BIN / "dask", *arguments, *LOOPBACK], environment_without_settings() | CREDENTIALS
            return psutil.Popen(command, cwd=self._folder, env=environment, stdout=log, stderr=log)
