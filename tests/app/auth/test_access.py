"""Keys, and what stands in for them on loopback."""

import logging

import pytest
from playwright.sync_api import expect

from tests.support.client import Api, refusal
from tests.support.in_process import InProcessService
from tests.support.servers import Deployment

FULL, READ = "full-secret-3f9a", "read-secret-81c2"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with InProcessService(tmp_path_factory.mktemp("locked"), api_keys=f"ann:{FULL},viewer:{READ}:read") as service:
        yield service


def client(service, key):
    api = Api(service.api.address)
    api.http.headers["Authorization"] = f"Bearer {key}"
    return api


def test_only_probes_and_pages_are_open(locked):
    for path in ("/health", "/ready", "/docs", "/openapi.json", "/"):
        assert locked.api.http.get(path).status_code == 200
    for api in (locked.api, client(locked, "wrong")):
        for path in ("/graphs", "/jobs", "/metrics", "/embeddings/a"):
            assert "API key" in refusal(api.http.get(path), 401, "unauthorized")
    assert locked.api.http.get("/graphs", headers={"X-API-Key": READ}).status_code == 200


@pytest.mark.parametrize("path", ["/explorer/../graphs", "/explorer/%2e%2e/graphs", "/explorer/../settings.py"])
def test_an_open_folder_leads_to_nothing_outside_it(locked, path):
    assert locked.api.get_verbatim("/explorer/shell/main.js").status_code == 200
    refusal(locked.api.get_verbatim(path), 404)  # a 401 would mean that the client had resolved the `..`


def test_graphs_and_jobs_record_their_key_and_the_log_never_shows_it(locked, caplog):
    caplog.set_level(logging.DEBUG)
    api = client(locked, FULL)
    graph = api.post("/graphs", edges=[["a", "b"]])
    assert (graph["created_by"], api.finish(graph["id"])["created_by"]) == ("ann", "ann")
    log = str([vars(record) for record in caplog.records if "honestone" in record.name])
    assert "'key': 'ann'" in log
    assert "Job accepted" in log
    assert "secret" not in log


def test_a_read_only_key_queries_and_changes_nothing(locked):
    full, reader = client(locked, FULL), client(locked, READ)
    graph = full.graph("a-b")
    job = full.run(graph)
    assert reader.scores(job, ("a", "b")) == [1]
    assert reader.post("/neighbours/lookup", job=job, nodes=["z"])["unknown"] == ["z"]
    assert len(reader.post("/neighbours", job=job, vector=[1] * 128)["neighbours"]) == 2
    for reply in (reader.try_job(graph), reader.try_upload("a,b"), reader.http.delete(f"/jobs/{job}")):
        assert "read-only" in refusal(reply, 403, "forbidden")


def test_a_key_is_checked_before_the_body_is_read(locked):
    assert locked.api.status_of_unsent_body("/graphs", 2**30) == 401


def test_swagger_ui_sends_the_key(locked, page):
    page.goto(f"{locked.api.address}/docs")
    page.locator("button.authorize").click()
    page.locator(".auth-container input").fill(READ)
    page.locator(".auth-container button.authorize").click()
    page.locator(".auth-container button.btn-done").click()
    listing = page.locator("#operations-aliases-list_aliases")
    listing.locator(".opblock-summary-control").click()
    listing.get_by_role("button", name="Execute").click()
    expect(listing.locator(".live-responses-table")).to_contain_text('"items": []')


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}])
def test_without_keys_other_sites_are_refused(api, headers):
    refusal(api.http.post("/graphs", json={"edges": [["a", "b"]]}, headers=headers), 403)
    assert api.http.get("/graphs", headers={"Origin": api.address}).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "said"),
    [
        (["--host", "0.0.0.0"], {}, 1, "HONESTONE_API_KEYS"),
        ([], {"api_keys": f"ann:{FULL}:admin"}, 2, "entry 1 is not NAME:KEY"),
    ],
)
def test_an_unsafe_or_mistaken_start_is_refused(tmp_path, arguments, settings, status, said):
    service = Deployment(tmp_path, arguments=arguments, **settings)
    service.start_server()
    assert service.server.wait(60) == status
    assert said in service.log.read_text()
    assert "secret" not in service.log.read_text()
