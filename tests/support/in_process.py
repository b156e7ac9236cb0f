"""The service inside the test's process, on a loopback port, with its jobs in a thread.

It needs no imports and loads no kernel twice, so it is far cheaper than `Deployment`. Tests of kills need that one.
"""

import logging
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from unittest.mock import patch

import uvicorn
from sqlalchemy import event

from honestone_app import logs
from honestone_app.api.app import create_app
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_workers.supervisor import Supervisor
from tests.support.catalogues import skip_migrating
from tests.support.client import Api
from tests.support.servers import environment_without_settings, eventually

IDLE_SECONDS = 0.2


class _JobStopped(BaseException):
    """Not an `Exception`, which the job would catch."""


class ThreadChild:
    """Stands in for `Child`. A thread cannot be killed, so the job is stopped when it next reports progress."""

    def __init__(self, start_method, work):
        self.last_update = None
        self._stopping = False
        self._thread = ThreadPoolExecutor(1)
        self._future = self._thread.submit(work, self._receive)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stopping = True
        self._thread.shutdown()

    def memory_bytes(self):
        return 0

    def wait(self, seconds):
        return self._future.result() if wait([self._future], seconds).done else None

    def _receive(self, update):
        if self._stopping:
            raise _JobStopped
        self.last_update = update


def _log_request(level, message, fields):
    """Through `logging`, where pytest captures it. A line on stderr could arrive between two tests."""
    logging.getLogger("honestone_app.requests").info("%s %s", message, fields)


def _without_syncing(store):
    """No test cuts the power, so none need wait for the disk. A `Deployment` still does."""
    if store.engine.dialect.name == "sqlite":
        event.listen(store.engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = OFF"))
    return store


def _set_by_each_new_job(engine):
    signal = threading.Event()

    @event.listens_for(engine, "after_cursor_execute")
    def note(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO jobs"):
            connection.info["has_new_job"] = True

    @event.listens_for(engine, "checkin")
    def once_committed(connection, record):
        if record.info.pop("has_new_job", False):
            signal.set()

    return signal


class InProcessService:
    def __init__(self, folder, worker=True, **settings):
        self.data = folder / "data"
        with patch.dict(os.environ, environment_without_settings(), clear=True):
            self._settings = Settings(data=self.data, max_parallel_jobs=1, **settings)  # threads share the kernels
        self._service = Service(self._settings)
        self.store = _without_syncing(self._service.store)
        self._has_worker = worker
        self._cleanup = ExitStack()

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self._cleanup.callback(self.store.engine.dispose)
            self._cleanup.enter_context(patch.object(os, "fsync", lambda descriptor: None))
            skip_migrating(self.store)
            self._service.set_up()
            self._start_api()
            if self._has_worker:
                self._start_worker()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def _start_api(self):
        self._cleanup.enter_context(patch.object(logs.handler, "write", _log_request))
        listener = self._cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
        config = uvicorn.Config(
            create_app(self._service), log_config=None, access_log=False, timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        self._run_in_thread(lambda: server.run([listener]), stop=lambda: setattr(server, "should_exit", True))
        eventually(lambda: server.started, 300)
        self.api = Api(f"http://127.0.0.1:{listener.getsockname()[1]}")
        self._cleanup.callback(self.api.http.close)

    def _start_worker(self):
        self._cleanup.enter_context(patch("honestone_workers.running.Child", ThreadChild))
        supervisor = Supervisor(self._settings, store := _without_syncing(Store(self._settings)))
        self._cleanup.callback(store.engine.dispose)
        supervisor.report_alive()
        has_news = _set_by_each_new_job(self.store.engine)

        def work():
            """As `local_loop` does, but that asks the catalogue fifty times a second."""
            while not supervisor.stopping:
                supervisor.run_jobs()
                has_news.wait(IDLE_SECONDS)
                has_news.clear()

        self._run_in_thread(work, stop=lambda: (supervisor.stop(), has_news.set()))

    def _run_in_thread(self, run, stop):
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stop)
