"""What an orchestrator does to the service: it sets variables of its own, and sends SIGTERM."""

import json
import socket
from http.client import IncompleteRead
from unittest.mock import MagicMock

import pytest
from typer.testing import CliRunner

from honestone_app import cli
from tests.support.client import as_csv
from tests.support.graphs import random_edges
from tests.support.in_process import InProcessService
from tests.support.servers import Deployment, eventually

# What Kubernetes sets for Services named `honestone` and `honestone-redis`.
SERVICE_LINKS = {
    "port": "tcp://127.0.0.1:1",
    "port_1_tcp": "tcp://127.0.0.1:1",
    "service_host": "127.0.0.1",
    "service_port": 1,
    "redis_port": "tcp://127.0.0.1:1",
}


def test_the_variables_of_a_kubernetes_service_are_not_settings(monkeypatch):
    ports = []
    monkeypatch.setattr("honestone_app.serve.serve", lambda settings, host, port, *_: ports.append(port))
    for changes_this_process in ("set_up_threads", "signal", "starting_up"):
        monkeypatch.setattr(cli, changes_this_process, MagicMock())
    environment = {f"HONESTONE_{name.upper()}": str(value) for name, value in SERVICE_LINKS.items()}
    for port in (environment["HONESTONE_PORT"], "8123"):
        CliRunner().invoke(cli.app, ["serve"], env=environment | {"HONESTONE_PORT": port}, catch_exceptions=False)
    assert ports == [8000, 8123]


def test_requests_finish_or_are_told_why_not(tmp_path):
    with InProcessService(tmp_path) as prepared:
        job = prepared.api.run(prepared.api.upload(as_csv(random_edges(20_000)))["id"])

    # With Redis and no worker, a job stays queued, and `serve` has no worker to start.
    service = Deployment(tmp_path, redis=True, workers=0, shutdown_seconds=2).start()
    try:
        api, body = service.api, json.dumps({"job": job, "nodes": ["absent"]}).encode()
        queued = api.submit(api.get(f"/jobs/{job}")["graph"])
        with (
            api.unread(f"/jobs/{queued}?wait=3600") as poll,
            api.unread(f"/jobs/{job}/files/embeddings.csv") as stalled,
            api.unread("/embeddings/lookup", unsent_bytes=len(body)) as slow,
            api.unread("/embeddings/lookup", unsent_bytes=len(body)) as too_slow,
        ):
            download = stalled.getresponse()
            # The first query loads kernels, which may take all the time allowed. Its reply also shows that the
            # service has accepted the connections before it.
            api.post("/embeddings/lookup", job=job, nodes=["absent"])
            service.server.terminate()
            assert json.load(poll.getresponse())["status"] == "queued"
            eventually(lambda: is_refusing(service.port))
            slow.send(body)
            assert json.load(slow.getresponse())["unknown"] == ["absent"]
            problem = json.load(too_slow.getresponse())
            assert (problem["status"], problem["code"]) == (503, "unavailable")
            assert "is stopping" in problem["detail"]
            assert service.server.wait(10) == 0
            with pytest.raises((IncompleteRead, ConnectionResetError)):
                download.read()
        assert "Traceback" not in service.log.read_text()
    finally:
        service.close()


def is_refusing(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0
