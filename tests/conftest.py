import os
import re
import shutil
from contextlib import ExitStack, closing
from functools import cache

# Before NumPy loads, as the commands do. Idle threads would otherwise spin on the cores that other tests need.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from honestone.runtime.start_up import starting_up
from tests.support import scheduling
from tests.support.servers import Deployment, Postgres, program

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with starting_up():
        return (yield)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=scheduling.turn)


def pytest_xdist_make_scheduler(config, log):
    return scheduling.Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_make_parametrize_id(val, argname):
    """Packed files hold the time, and every process must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session", autouse=True)
def seaweedfs(request, tmp_path_factory):
    """A function that gives the one server. That takes 15 s to be ready, so it is started ahead of its tests."""
    with ExitStack() as stack:

        @cache
        def server():
            from tests.support.object_store import ObjectStore

            return stack.enter_context(closing(ObjectStore(tmp_path_factory.mktemp("seaweedfs"))))

        if shutil.which("weed") and any("object_store" in test.fixturenames for test in request.session.items):
            server()
        yield server


@pytest.fixture(scope="session")
def object_store(seaweedfs):
    with seaweedfs().in_use() as server:
        yield server


def in_process_service(folder, **options):
    from tests.support.in_process import InProcessService  # slow, and the process that deals out tests needs none

    return InProcessService(folder, **options)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """The default service, in this process. Its threads end with the module, since other tests fork."""
    with in_process_service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture(scope="module")
def api(service):
    return service.api


@pytest.fixture
def start_service(tmp_path):
    """Start a service in this process, with the test's own settings or data."""
    with ExitStack() as stack:
        yield lambda folder=tmp_path, **options: stack.enter_context(in_process_service(folder, **options))


@pytest.fixture
def deploy(tmp_path):
    """Start a service of the test's own in real processes. This is slow, so keep it for faults."""
    started = []

    def start(folder=tmp_path, **options):
        started.append(Deployment(folder, **options))
        return started[-1].start()

    yield start
    for running in started:
        running.close()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium-headless-shell") or program("chromium")  # the shell needs half the CPU time
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page in real Chromium. It fails the test if it throws, or asks for anything beyond this machine."""
    faults = []
    with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)  # Swagger UI computes for seconds before it shows an operation
        page.on("pageerror", faults.append)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: faults.append(route) or route.abort())
        yield page
    assert faults == []


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    """Of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/catalogue.sqlite"
    return request.getfixturevalue("postgres").empty_database()


@pytest.fixture
def open_store(tmp_path):
    """Make a `Store`, which has not yet touched its catalogue."""
    from honestone_app.settings import Settings
    from honestone_app.store import Store

    def make(address=None, data=tmp_path / "data", **settings):
        store = Store(Settings(data=data, database_url=address, **settings))
        stack.callback(store.engine.dispose)
        return store

    with ExitStack() as stack:
        yield make


@pytest.fixture
def store(open_store, address):
    """With one graph, called `graph`."""
    from tests.support.catalogues import add_graph, skip_migrating

    store = open_store(address)
    skip_migrating(store)
    store.set_up()
    add_graph(store, "graph")
    return store
