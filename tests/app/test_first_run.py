"""`honestone serve --demo`, as a newcomer meets it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import openapi
from tests.support.client import refusal
from tests.support.servers import Deployment


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    deployment = Deployment(tmp_path_factory.mktemp("demo"), arguments=["--demo"]).start()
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


def test_every_example_works_as_it_stands(demo):
    tried = 0
    for path, operations in demo.api.get("/openapi.json")["paths"].items():
        for method, operation in operations.items():
            required = [parameter for parameter in operation.get("parameters", []) if parameter["required"]]
            if not all("examples" in parameter for parameter in required):
                assert method == "delete" or path.endswith("/cancel")
                continue
            values = {parameter["name"]: parameter["examples"]["demo"]["value"] for parameter in required}
            query = {
                parameter["name"]: values[parameter["name"]] for parameter in required if parameter["in"] == "query"
            }
            content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            for body in [example["value"] for example in content.get("examples", {}).values()] or [
                content.get("example")
            ]:
                reply = demo.api.http.request(method, path.format(**values), params=query, json=body)
                assert reply.is_success, (method, path, reply.text)
                if reply.status_code == 202:
                    assert demo.api.wait(reply.json()["id"])["status"] == "succeeded"
                tried += 1
    assert tried > 20


def test_swagger_ui_uploads_a_file_with_no_internet(demo, page, tmp_path):
    file = tmp_path / "edges.csv"
    file.write_text("a,b\nb,c\n")
    page.goto(f"{demo.api.address}/docs")
    upload = page.locator("#operations-graphs-upload_graph")
    upload.locator(".opblock-summary-control").click()
    upload.locator("input[type=file]").first.set_input_files(file)
    upload.get_by_role("button", name="Execute").click()
    expect(upload.locator(".live-responses-table")).to_contain_text('"edges": 2')


def test_openapi_yaml_is_current():
    assert (Path(__file__).parents[2] / "openapi.yaml").read_text() == openapi.document(), "run `make openapi`"
