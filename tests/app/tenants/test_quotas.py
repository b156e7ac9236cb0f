"""Quotas, as a client meets them. Their races are tested with the catalogue."""

from honestone_app import serve
from honestone_app.service import Service
from honestone_app.settings import Settings
from tests.support.client import as_csv, refusal
from tests.support.tenants import SETTINGS, client

QUICK = {"method": "hone", "steps": 1, "motifs": ["edge"]}


def chain(nodes):
    return as_csv((node, node + 1) for node in range(nodes - 1))


def bytes_on_disk(service):
    return sum(file.stat().st_size for file in service.data.glob("[gu]*/**/*") if file.is_file())


def test_an_upload_must_fit_as_it_is_sent_and_as_it_is_stored(start_service):
    service = start_service(worker=False, max_stored_bytes="20KB,south:1MB", **SETTINGS)
    north, south = client(service, "north"), client(service, "south")
    assert north.status_of_unsent_body("/graphs", 20_001) == 413
    assert "The graph takes" in refusal(north.try_upload(chain(1500)), 413, "over_quota")
    with north.http.stream(
        "POST", "/graphs", files={"file": chain(1500)}, headers={"Prefer": "respond-async"}
    ) as reply:
        failed = north.get(reply.headers["location"], wait=60)
    assert (failed["status"], failed["error_code"], failed["stored_bytes"]) == ("failed", "over_quota", 0)
    assert north.get("/tenant")["stored_bytes"] == 0

    assert south.upload(chain(1500))["stored_bytes"] == south.get("/tenant")["stored_bytes"] == bytes_on_disk(service)
    assert south.get("/tenant")["max_stored_bytes"] == 10**6


def test_a_retry_needs_no_room_and_deleting_makes_room(start_service):
    api = start_service(worker=False, max_stored_bytes="20KB").api

    def upload(key):
        return api.http.post("/graphs", files={"file": "a,b\n" * 4700}, headers={"Idempotency-Key": key})

    graph = upload("first").json()
    said = refusal(upload("second"), 413, "over_quota")
    assert f"has {20_000 - graph['stored_bytes']:,} bytes left of its quota of 20,000" in said
    assert upload("first").json() == graph
    api.call("DELETE", f"/graphs/{graph['id']}")
    assert upload("second").status_code == 201


def test_a_result_that_cannot_fit_is_refused_at_once_or_else_fails(start_service):
    service = start_service(max_stored_bytes="100KB")
    api, graph = service.api, service.api.upload(chain(100))["id"]
    assert "at least 102,400 bytes" in refusal(api.try_job(graph, dimensions=256, **QUICK), 413, "over_quota")
    kept = api.finish(graph, dimensions=2, alias="live")
    used = api.get("/tenant")["stored_bytes"]

    barely = (100_000 - used) // 400  # so that the vectors fit, and nothing else of the result does
    failed = api.wait(api.submit(graph, dimensions=barely, alias="live", **QUICK))
    assert (failed["status"], failed["error_code"], failed["stored_bytes"]) == ("failed", "over_quota", 0)
    assert api.get("/aliases/live")["job"] == kept["id"]
    assert api.get("/tenant")["stored_bytes"] == used == bytes_on_disk(service)


def test_a_job_reserves_no_more_than_its_result_takes(api):
    graph = api.upload(chain(500))["id"]
    for params in ({"kind": "motifs"}, QUICK, {}):
        reserved = api.post("/jobs", graph=graph, **params)
        assert 0 < reserved["stored_bytes"] <= api.wait(reserved["id"])["stored_bytes"]


def test_a_demo_that_does_not_fit_says_so_and_leaves_nothing(tmp_path, capsys):
    service = Service(Settings(data=tmp_path, max_stored_bytes="1KB"))
    service.set_up()
    serve._try_demo(service, "its address")
    assert "The demo does not fit the default tenant's quota" in capsys.readouterr().out
    assert service.store.graphs.ids() == service.store.files.graph_ids() == set()
    service.store.engine.dispose()


def test_one_tenants_full_queue_leaves_room_for_the_others(start_service):
    service = start_service(worker=False, max_queued_jobs="north:1", **SETTINGS)
    north, south = client(service, "north"), client(service, "south")
    graph = north.graph("a-b")
    waiting = north.submit(graph)
    assert "1 of your jobs" in refusal(north.try_job(graph), 429, "queue_full")
    south.submit(south.graph("a-b"))
    assert south.get("/tenant").items() >= {"name": "south", "queued_jobs": 1, "max_queued_jobs": 1000}.items()
    assert north.post(f"/jobs/{waiting}/cancel")["stored_bytes"] == 0
    north.submit(graph)
