import re

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support.servers import Deployment, Postgres, program

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Packed files hold the time, and every process must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def deployments(tmp_path_factory, request):
    """Long-lived services by name, each started when first asked for."""
    started = {}

    def deployment(name):
        if name not in started:
            shared = (
                {"redis": True, "database_url": request.getfixturevalue("postgres").new_database()}
                if name == "rq"
                else {}
            )
            started[name] = Deployment(tmp_path_factory.mktemp(name), **shared).start()
        return started[name]

    yield deployment
    for running in started.values():
        running.close()


@pytest.fixture
def api(deployments):
    """The default service: SQLite and its own worker."""
    return deployments("local").api


@pytest.fixture(params=["local", "rq"])
def either_api(request, deployments):
    """Each test runs on SQLite with the local worker, and on PostgreSQL with an RQ worker."""
    return deployments(request.param).api


@pytest.fixture
def deploy(tmp_path):
    """Start a service of the test's own, which it may break."""
    started = []

    def start(folder=tmp_path, **options):
        started.append(Deployment(folder, **options))
        return started[-1].start()

    yield start
    for running in started:
        running.close()


@pytest.fixture
def page():
    """A page in real Chromium. It fails the test if it throws, or asks for anything beyond this machine."""
    chromium, faults = program("chromium"), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1360, "height": 900})
        page.on("pageerror", faults.append)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: faults.append(route) or route.abort())
        yield page
    assert faults == []
