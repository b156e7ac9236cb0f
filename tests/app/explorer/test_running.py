"""Starting jobs on the page, following them, and what can be done with a run."""

import threading
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from honestone.tasks.task import Task
from honestone_app.demo import demo_edges
from tests.support.client import as_csv
from tests.support.explorer import Explorer
from tests.support.servers import eventually

STAR = "a-b a-c a-d a-e a-f"


@pytest.fixture
def gate():
    """No job gets past its start until this is set."""
    opened, run = threading.Event(), Task.run
    with patch.object(Task, "run", lambda task: opened.wait() and run(task)):
        yield opened
        opened.set()


def kinds_on(api, graph):
    return sorted(job["kind"] for job in api.get("/jobs", graph=graph)["items"])


def test_each_kind_runs_from_its_button_and_survives_a_reload(api, explorer, gate):
    labels = {node: node.split("-")[0] for edge in demo_edges() for node in edge}
    graph = api.upload(as_csv(demo_edges()), tables={"labels": as_csv(labels.items(), "node,class")})["id"]
    page, job = explorer.open(graph=graph), {"id": None}
    for button, kind in {"Find roles": "roles", "Classify": "classify"}.items():
        gate.clear()
        explorer.press(button)
        expect(page.locator(".run progress")).to_be_visible()
        page.reload()
        gate.set()
        assert (job := explorer.finished_run(other_than=job["id"]))["kind"] == kind
    for button, kind in {"Find anomalies": "anomalies", "Predict links": "links", "Count motifs": "motifs"}.items():
        explorer.press(button)
        assert (job := explorer.finished_run(other_than=job["id"]))["kind"] == kind
    assert kinds_on(api, graph) == ["anomalies", "classify", "embed", "links", "motifs", "roles"]


def test_a_double_click_and_a_lost_reply_each_make_one_job(api, explorer):
    graph = api.graph(STAR)
    page = explorer.open(graph=graph)
    page.get_by_role("button", name="Count motifs").dblclick(delay=50)
    motifs = explorer.finished_run()

    page.route("**/jobs", lambda route: route.fetch() and route.abort(), times=1)
    explorer.press("Embed")
    expect(page.get_by_role("alert")).to_have_text("The service cannot be reached.")
    explorer.press("Embed")
    assert explorer.finished_run(other_than=motifs["id"])["kind"] == "embed"
    expect(page.get_by_role("alert")).to_have_count(0)
    assert kinds_on(api, graph) == ["embed", "motifs"]


def test_it_catches_up_after_being_offline(api, explorer, gate):
    graph = api.graph(STAR)
    job = api.submit(graph, kind="motifs")
    page = explorer.open(graph=graph)
    expect(page.locator(".run progress")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_role("alert").first).to_have_text("The service cannot be reached.")
    gate.set()
    api.wait(job)
    page.context.set_offline(False)
    assert explorer.finished_run()["id"] == job
    expect(page.locator("main > [role=alert]")).to_have_count(0)


def test_options_tell_runs_apart_and_a_run_can_be_deleted(api, explorer):
    graph = api.graph(STAR)
    page = explorer.open(graph=graph)
    explorer.follow("Run with options")
    page.get_by_role("group", name="Kind of job").get_by_role("button", name="Embed").click()
    page.get_by_label("Method").select_option("hone")
    page.get_by_label("Motifs").fill("edge\nwedge")
    page.get_by_label("Dimensions", exact=True).fill("0")
    expect(page.get_by_role("alert")).to_contain_text("dimensions: Input should be greater than or equal to 1")
    expect(page.locator("[aria-invalid=true]")).to_have_accessible_name("Dimensions")
    page.get_by_label("Dimensions", exact=True).fill("4")
    expect(page.get_by_role("alert")).to_have_count(0)
    explorer.press("Start")
    first = explorer.finished_run()

    explorer.follow("Change options")
    page.get_by_label("Seed").fill("7")
    explorer.press("Start")
    second = explorer.finished_run(other_than=first["id"])
    assert second["params"] == first["params"] | {"seed": 7, "method": "hone", "motifs": ["edge", "wedge"]}
    expect(page.locator(".runs strong")).to_have_text(["Embedding by hone"] * 2)
    told = ["seed: 7 · dimensions: 4 · motifs: edge, wedge", "dimensions: 4 · motifs: edge, wedge"]
    expect(page.locator(".runs small[title]")).to_have_text(told)

    page.once("dialog", lambda dialog: dialog.accept())
    explorer.press("Delete run")
    assert explorer.finished_run(other_than=second["id"])["id"] == first["id"]
    assert kinds_on(api, graph) == ["embed"]


def test_a_model_is_applied_and_an_alias_follows_it(api, explorer):
    fitted, other = api.finish(api.graph(STAR), kind="roles"), api.graph("b-a b-c b-d b-e b-f b-g")
    page = explorer.open(graph=fitted["graph"])
    page.on("dialog", lambda dialog: dialog.accept())
    explorer.press("Aliases")
    page.get_by_label("Alias", exact=True).fill("live")
    explorer.press("Add the alias")
    expect(page.locator(".runs .chip")).to_have_text("live")
    explorer.press("Delete run")
    expect(page.locator(".run [role=alert]")).to_contain_text("live")

    explorer.press("Download")
    explorer.follow("roles.csv")
    expect(page.locator(".run [role=alert]")).to_have_count(0)

    explorer.press("Apply to another graph")
    page.get_by_label("Graph to apply it to").select_option(other)
    explorer.press("Apply")
    applied = explorer.finished_run(other_than=fitted["id"])
    assert (applied["graph"], applied["params"]["model"]) == (other, fitted["id"])
    explorer.press("Aliases")
    page.get_by_label("Alias", exact=True).fill("live")
    explorer.press("Move the alias here")
    expect(page.locator(".runs .chip")).to_have_text("live")

    explorer.open(graph=fitted["graph"], job=fitted["id"])
    page.get_by_role("navigation", name="Aliases").get_by_role("link", name="live").click()
    assert explorer.finished_run(other_than=fitted["id"])["id"] == applied["id"]
    explorer.press("Aliases")
    explorer.press("Remove")
    expect(page.locator(".runs .chip")).to_have_count(0)
    assert api.get("/aliases")["items"] == []


def test_a_refused_download_says_why_and_the_next_clears_it(api, explorer):
    graph = api.graph(STAR, name="star.csv")
    page = explorer.open(graph=graph, job=api.run(graph, kind="motifs"))
    explorer.press("Download")
    with patch("honestone.exports.spreadsheet.MAX_CELLS", 10):
        explorer.follow("node_orbits.xlsx")
        expect(page.get_by_role("alert")).to_contain_text("10 cells. Take it as CSV or Parquet.")
    with page.expect_download() as download:
        explorer.follow("node_orbits.csv")
    assert download.value.suggested_filename == "star-node_orbits.csv"
    assert download.value.path().read_text().splitlines()[1].startswith('"a",5,0,10,0')
    expect(page.get_by_role("alert")).to_have_count(0)


def test_cancel_and_restart_on_an_rq_worker(deploy, page, tmp_path):
    service = deploy(redis=True, max_parallel_jobs=1)
    api, explorer = service.api, Explorer(page, service.api, tmp_path)
    page.set_default_timeout(120_000)
    graph = api.graph(STAR)
    endless = api.submit(graph, method="graphstone", training_steps=1_000_000, dimensions=2)
    eventually(service.job_processes)

    explorer.open(graph=graph)
    explorer.press("Count motifs")  # which has to queue
    expect(page.locator(".run h2")).to_have_text("Motifs")
    cancelled = explorer.place["job"]
    explorer.press("Cancel")
    page.get_by_role("button", name="Restart").dblclick(delay=50)
    expect(page.locator(".run [role=status]")).to_have_text("Queued")
    restarted = explorer.place["job"]

    explorer.follow("Embedding by graphstone")
    expect(page.locator(".run h2")).to_have_text("Embedding by graphstone")
    explorer.press("Cancel")
    expect(page.locator(".run")).to_contain_text("It was cancelled.")
    page.go_back()
    assert explorer.finished_run(other_than=endless)["id"] == restarted
    statuses = {job["id"]: job["status"] for job in api.get("/jobs")["items"]}
    assert statuses == {endless: "cancelled", cancelled: "cancelled", restarted: "succeeded"}
