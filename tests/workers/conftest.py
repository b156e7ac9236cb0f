from functools import cache

import pytest

from tests.support.servers import Deployment
from tests.support.victims import WORKER_BYTES, Victim


@pytest.fixture(scope="package")
def victims(tmp_path_factory, request):
    """Shared services in real processes, `local` and `rq`. Each is started whenever it is asked for and is down."""
    services = []

    @cache
    def victim(name):
        settings = {"lost_after_seconds": 2, "max_job_bytes": WORKER_BYTES}
        if name == "rq":
            database = request.getfixturevalue("postgres").new_database()
            settings |= {"redis": True, "database_url": database, "database_timeout_seconds": 2}
        services.append(Deployment(tmp_path_factory.mktemp(name), **settings).start())
        return Victim(services[-1])

    def running(name):
        if (service := victim(name).service).server.poll() is not None:
            service.close()
            service.start()
        return victim(name)

    yield running
    for service in services:
        service.close()


@pytest.fixture(params=["local", "rq"])
def victim(victims, request):
    return victims(request.param)


@pytest.fixture
def shared(victims):
    return victims("rq")
