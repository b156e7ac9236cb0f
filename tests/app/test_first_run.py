"""`honestone serve --demo`, as a newcomer meets it, and then as schemathesis does."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import openapi
from tests.support.client import as_csv, refusal
from tests.support.events import club_events
from tests.support.graphs import random_edges
from tests.support.servers import BIN, Deployment

LOG_KERNEL_CACHE = {"NUMBA_DEBUG_CACHE": "1", "PYTHONUNBUFFERED": "1"}
SCHEMA = Path(__file__).parents[2] / "openapi.yaml"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Generated requests may name real things, and must not wait on them.
SCHEMATHESIS_CONFIG = """
[parameters]
"query.wait" = 0
"""


@pytest.fixture(scope="module")
def compiler(tmp_path_factory):
    """`--compile`, ended. On a fresh clone this is where the whole suite's kernels are compiled."""
    deployment = Deployment(tmp_path_factory.mktemp("compiler"))
    deployment.environment |= LOG_KERNEL_CACHE
    assert deployment.spawn(BIN / "honestone-worker", "--compile").wait() == 0, deployment.log.read_text()
    return deployment


@pytest.fixture(scope="module")
def demo(compiler, tmp_path_factory):
    deployment = Deployment(tmp_path_factory.mktemp("demo"), arguments=["--demo"], max_queued_jobs=5)
    deployment.environment |= LOG_KERNEL_CACHE
    deployment.start()
    deployment.wait_for_demo()
    yield deployment
    deployment.close()


def test_the_printed_addresses_work(demo):
    replies = [
        demo.api.http.get(url, follow_redirects=True)
        for url in re.findall(r"^  (http\S+)$", demo.log.read_text(), re.MULTILINE)
    ]
    assert {reply.status_code for reply in replies} == {200}
    assert replies[2].json()["neighbours"][0]["node"].startswith("hub-")


def test_a_query_without_a_job_picks_the_only_graph_and_the_demo_yields(demo):
    api = demo.api
    assert api.about("embeddings", "hub-0")["graph"] == "demo"
    first, second = api.graph("a-b"), api.graph("a-b")
    _, newest = api.run(first), api.run(first)
    assert api.about("embeddings", "a")["job"] == newest
    api.run(second)
    assert all(graph in refusal(api.http.get("/embeddings/a"), 409) for graph in (first, second))
    assert api.about("embeddings", "a", graph=first)["job"] == newest
    for graph in (first, second):
        api.call("DELETE", f"/graphs/{graph}")


@pytest.fixture(scope="module")
def examples_tried(demo):
    """Send every example in the schema, which covers each kind of job and each query, and count them."""
    tried = 0
    for path, operations in demo.api.get("/openapi.json")["paths"].items():
        for method, operation in operations.items():
            filled = [one for one in operation.get("parameters", []) if one["required"] or "examples" in one]
            if not all("examples" in parameter for parameter in filled):
                assert method == "delete" or path.endswith("/cancel")
                continue
            values = {parameter["name"]: parameter["examples"]["demo"]["value"] for parameter in filled}
            query = {parameter["name"]: values[parameter["name"]] for parameter in filled if parameter["in"] == "query"}
            bodies = operation.get("requestBody", {}).get("content", {})
            if list(bodies) == ["multipart/form-data"]:  # a schema can hold no example of a file
                demo.api.call(method, path.format(**values), params=query, files={"file": ("edges.csv", "a,b\n")})
                continue
            content = bodies.get("application/json", {})
            for body in [example["value"] for example in content.get("examples", {}).values()] or [
                content.get("example")
            ]:
                reply = demo.api.http.request(method, path.format(**values), params=query, json=body)
                assert reply.is_success, (method, path, reply.text)
                if reply.status_code == 202:
                    assert demo.api.wait(reply.json()["id"])["status"] == "succeeded"
                tried += 1
    return tried


@pytest.fixture(scope="module")
def used(demo, examples_tried):
    """The demo after its examples, an uploaded file, and the jobs and queries that take other paths."""
    api = demo.api
    rows = as_csv(((*edge, 1 + row % 3) for row, edge in enumerate(random_edges(300))), "from,to,amount")
    graph = api.upload(rows, directed=True, weight_column="amount")["id"]
    for params in ({}, {"method": "hone"}, {"method": "graphstone", "training_steps": 1, "walk_length": 5}):
        api.about("neighbours", 1, job=api.run(graph, **params))
    api.about("roles", 1, job=api.run(graph, kind="roles"))
    api.post("/links/score", job=api.run(graph, kind="links"), pairs=[[1, 2]], explain=True)
    api.call("DELETE", f"/graphs/{graph}")
    for sides in ({"directed": True}, {"source_type": "user", "target_type": "item"}):
        timed = api.upload(as_csv(club_events(1000), "source,target,time"), time_column="time", **sides)["id"]
        forecast = api.run(timed, kind="links")
        ends = api.table(forecast, "predictions")[0]
        anomalies = api.run(timed, kind="anomalies", like=[ends["source"]])
        api.about("anomalies", ends["source"], job=anomalies)
        for job in (forecast, anomalies):
            api.post("/infer", job=job, node=ends["source"], edges=[[ends["source"], ends["target"]]])
        api.about("links", ends["source"], job=forecast)
        api.post("/links/score", job=forecast, pairs=[[ends["source"], ends["target"]]], explain=True)
    return demo


def test_every_example_works_as_it_stands(examples_tried):
    assert examples_tried > 20


def cache_entries(log):
    """numba keeps a file for each signature of each kernel, and logs its name as it loads or saves it."""
    return set(re.findall(r"data (?:loaded from|saved to) '.*?([^/']+\.nbc)'", log.read_text()))


def test_compiling_ahead_covers_every_kernel_that_the_service_uses(used, compiler):
    """Whether the cache is warm or cold, so no kernel compiles in a service whose image ran `--compile`."""
    assert cache_entries(used.log)
    assert sorted(cache_entries(used.log) - cache_entries(compiler.log)) == []


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="there is no /proc to show a process's libraries")
def test_the_api_process_runs_no_parallel_kernel(used):
    """numba loads its threading layer for the first one. That layer aborts if two threads use it at once."""

    def has_threading_layer(process):
        libraries = Path(f"/proc/{process.pid}/maps").read_text()
        return bool(re.search(r"numba/np/ufunc/(workqueue|omppool|tbbpool)", libraries))

    (worker,) = used.worker_processes()
    assert has_threading_layer(worker)
    assert not has_threading_layer(used.server)


def opened_in_swagger(page, name):
    operation = page.locator(f".opblock[id$='-{name}']")
    operation.locator(".opblock-summary-control").click()
    return operation


def executed(page, operation):
    with page.expect_response(lambda reply: reply.request.resource_type == "fetch") as sent:
        operation.get_by_role("button", name="Execute").click()
    assert sent.value.ok, sent.value.text()
    return sent.value.json()


def test_swagger_ui_uploads_a_file_and_json_and_its_queries_still_run(demo, examples_tried, page, tmp_path):
    file = tmp_path / "edges.csv"
    file.write_text("a,b\nb,c\n")
    page.goto(f"{demo.api.address}/docs")
    upload = opened_in_swagger(page, "upload_graph")
    upload.locator("input[type=file]").first.set_input_files(file)
    assert executed(page, upload)["edges"] == 2

    upload.get_by_label("Request content type").select_option("application/json")
    expect(upload.locator("textarea")).to_contain_text("Ana")
    graph = executed(page, upload)
    assert (graph["nodes"], graph["edges"]) == (4, 4)

    demo.api.run(graph["id"], kind="roles")
    demo.api.run(graph["id"])
    for query in ("neighbours", "role"):  # Swagger UI is slow to open each, and `examples_tried` sends them all
        assert executed(page, opened_in_swagger(page, f"get_{query}"))["node"] == "hub-0"
    assert executed(page, opened_in_swagger(page, "find_visitor"))["person"] == "user-150"


def test_openapi_yaml_is_current():
    assert SCHEMA.read_text() == openapi.document(), "run `make openapi`"


def test_no_generated_request_gets_a_500_or_a_reply_that_the_schema_lacks(demo, tmp_path):
    """This comes last, since the requests may delete anything."""
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS_CONFIG)
    options = f"--url {demo.api.address} --seed 0 --max-examples 12 --checks {CHECKS} --phases examples,fuzzing"
    run = subprocess.run(
        [BIN / "schemathesis", "run", SCHEMA, *options.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout[-6000:]
    assert '"level":"error"' not in demo.log.read_text()
