"""What tenants could learn of each other with no id in hand, and the mistakes that would mix them."""

import logging
import shutil
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from honestone_app.cli.exits import BAD_OPTION, no_traceback
from honestone_app.jobs import result_cache
from honestone_app.service import Service
from honestone_app.settings import Settings
from tests.support.client import refusal
from tests.support.servers import eventually
from tests.support.tenants import SETTINGS, client


def listed(api, path, field="id"):
    """One page at a time."""
    pages = [api.get(path, limit=1)]
    while pages[-1]["next"]:
        pages.append(api.get(path, limit=1, cursor=pages[-1]["next"]))
    return [item[field] for page in pages for item in page["items"]]


def samples(api, name):
    families = text_string_to_metric_families(api.http.get("/metrics").raise_for_status().text)
    return [(each.labels, each.value) for family in families for each in family.samples if each.name == name]


def test_lists_aliases_and_defaults_are_each_tenants_own(start_service, monkeypatch):
    monkeypatch.setattr(result_cache, "COMMIT_SECONDS", 0)  # so that answers are remembered from the first
    service = start_service(**SETTINGS)
    north, colleague, south, plain = (client(service, name) for name in ("north", "north-2", "south", "plain"))
    graphs = {api: api.graph("a-b b-c") for api in (north, south)}
    jobs = {api: api.run(graph, alias="live") for api, graph in graphs.items()}
    for query in ({}, {"job": "live"}):
        for api, job in [*jobs.items(), (colleague, jobs[north])]:
            assert {api.about(route, "a", **query)["job"] for route in ("embeddings", "neighbours")} == {job}
        refusal(plain.http.get("/embeddings/a", params=query), 404)

    second = north.graph("a-b")
    newer = north.run(second, alias="live")
    said = refusal(north.http.get("/embeddings/a"), 409)
    assert said.startswith(f"2 graphs have embed results: {', '.join(sorted([graphs[north], second]))}.")
    assert (listed(colleague, "/graphs"), listed(colleague, "/jobs")) == ([second, graphs[north]], [newer, jobs[north]])
    assert north.get("/graphs", limit=1)["next"] == "north:2"  # which does not count the graph in between
    assert [listed(api, "/aliases", "job") for api in (north, south, plain)] == [[newer], [jobs[south]], []]
    north.call("DELETE", "/aliases/live")
    assert south.about("embeddings", "a", job="live")["job"] == jobs[south]


def test_metrics_are_each_tenants_own_except_to_a_metrics_key(start_service):
    service = start_service(worker=False, **SETTINGS)
    north, south, plain, scraper = (client(service, name) for name in ("north", "south", "plain", "scraper"))

    def requests(api):
        counts = samples(api, "honestone_request_seconds_count")
        return sum(count for labels, count in counts if labels["route"] == "/jobs")

    before = [requests(api) for api in (north, south, plain, scraper)]
    north.submit(north.graph("a-b"))
    eventually(lambda: requests(north) == before[0] + 1)
    assert [requests(api) for api in (south, plain, scraper)] == [before[1], before[2], before[3] + 1]

    queued = {"status": "queued", "kind": "embed"}
    assert samples(north, "honestone_jobs") == [(queued, 1)]
    assert samples(scraper, "honestone_jobs") == [({"tenant": "north", **queued}, 1)]
    for api in (south, plain):
        assert samples(api, "honestone_jobs") == samples(api, "honestone_graphs") == []
        assert samples(api, "honestone_queue_seconds") == samples(api, "honestone_stored_bytes") == [({}, 0)]
        assert "north" not in api.http.get("/metrics").text
    assert "only read /metrics" in refusal(scraper.http.get("/graphs"), 403)


def test_a_key_that_moves_to_another_tenant_leaves_its_idempotency_keys(start_service, caplog):
    def upload_twice(tenants):
        api = client(start_service(worker=False, api_keys="ann:ann-secret", tenants=tenants), "ann")
        request = {"json": {"edges": [["a", "b"]]}, "headers": {"Idempotency-Key": "first"}}
        (graph,) = {api.call("POST", "/graphs", **request)["id"] for _ in range(2)}
        return graph

    assert upload_twice("ann:north") != upload_twice("ann:default")
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert warnings == ["Tenants that have graphs, and no key in HONESTONE_TENANTS: north"]


def test_the_first_releases_data_is_the_default_tenants(start_service, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "stored" / "format-1.tar.xz", tmp_path)
    service = start_service(worker=False, **SETTINGS)
    north, plain = client(service, "north"), client(service, "plain")
    assert plain.about("embeddings", "hub-0", job="hone-role")["vector"]
    assert [listed(north, path) for path in ("/graphs", "/jobs", "/aliases")] == [[], [], []]
    on_disk = sum(file.stat().st_size for file in service.data.glob("graphs/*/*/**/*") if file.is_file())
    assert [api.get("/tenant")["stored_bytes"] for api in (north, plain)] == [0, on_disk]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"tenants": "north:north,suoth:south"}, "Entry 2 of HONESTONE_TENANTS does not begin with the name of a key"),
        ({"tenants": "south-secret:south"}, "has these names: north, north-2, plain, scraper, south"),
        ({"tenants": "north:north,south"}, "entry 2 is not KEYNAME:TENANT"),
        ({"tenants": "north:"}, "entry 1 is not KEYNAME:TENANT"),
        ({"tenants": "north:North"}, "lower-case"),
        ({"tenants": "north:north south:south"}, "entry 1 is not KEYNAME:TENANT"),
        ({"tenants": "south:south-secret:south"}, "entry 1 is not KEYNAME:TENANT"),
        ({"tenants": "north:north,north:south"}, "entry 2 names a key for the second time"),
        ({"tenants": " , "}, "at least one"),
        ({"tenants": "scraper:north"}, "names a `metrics` key"),
        ({"api_keys": ""}, "there are no keys"),
        ({"max_stored_bytes": "1GB,nroth:2GB"}, "'nroth', which is no tenant. The tenants are: default, north, south"),
        ({"max_stored_bytes": "north:lots"}, "`max_stored_bytes`"),
        ({"max_queued_jobs": "east:5"}, "'east', which is no tenant"),
        ({"max_queued_jobs": "north:0"}, "`max_queued_jobs`"),
        ({"max_queued_jobs": "1,000"}, "each tenant once"),
    ],
)
def test_a_mistake_stops_the_start_and_shows_no_key(settings, said, tmp_path, monkeypatch, capsys):
    for name, value in (SETTINGS | settings).items():
        monkeypatch.setenv(f"HONESTONE_{name.upper()}", value)
    with pytest.raises(SystemExit, check=lambda exit: exit.code == BAD_OPTION), no_traceback():
        Service(Settings(data=tmp_path))
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert "secret" not in line
