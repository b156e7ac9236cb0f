import pytest
from hypothesis import HealthCheck, settings

from tests.servers import Deployment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def deployments(tmp_path_factory):
    """Long-lived services by name, each started when first asked for."""
    started = {}

    def deployment(name):
        if name not in started:
            started[name] = Deployment(tmp_path_factory.mktemp(name), redis=name == "rq").start()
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
    """Each test runs once through each worker loop."""
    return deployments(request.param).api


@pytest.fixture
def deploy(tmp_path):
    """Start a service of the test's own, which it may break."""
    started = []

    def start(**options):
        started.append(Deployment(tmp_path, **options))
        return started[-1].start()

    yield start
    for running in started:
        running.close()
