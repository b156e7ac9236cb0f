import pytest

from tests.support.servers import Deployment


@pytest.fixture(scope="package")
def deployments(tmp_path_factory, request):
    """Shared services in real processes, `local` and `rq`, each started when first asked for."""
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
