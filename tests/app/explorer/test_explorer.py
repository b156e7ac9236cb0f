"""The page at `/`, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from honestone import example_log
from honestone_app.demo import demo_edges
from tests.support.client import as_csv
from tests.support.events import club_events, events_csv
from tests.support.graphs import FOLLOWS

expect.set_options(timeout=120_000)  # a job's kernels may have to be compiled


def choose_file(page, name, content):
    page.locator("#drop input").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content.encode()})
    expect(page.locator("#reading h2")).to_have_text(name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def find(page, text):
    page.get_by_role("searchbox").fill(text)
    page.get_by_role("searchbox").press("Enter")


@pytest.fixture
def explorer(api, page):
    page.goto(api.address)
    expect(page.locator("#options label").first).to_be_attached()
    return page


def test_an_upload_shows_the_kinds_of_its_features(explorer):
    table = b"node,tier,verified\na,gold,yes\nb,gold,\n"
    explorer.locator("#options input[name=features]").set_input_files(
        {"name": "features.csv", "mimeType": "text/csv", "buffer": table}
    )
    choose_file(explorer, "path.csv", "a,b\nb,c\n")
    expect(explorer.locator("#reading")).to_contain_text("category columns: tier; flag columns: verified")
    expect(explorer.locator("#reading .warning")).to_contain_text("1 of the 3 nodes had no row")


def test_from_a_dropped_file_to_roles_neighbours_and_links(explorer):
    dropped = explorer.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'ring.csv')); return data; }",
        as_csv(demo_edges()).replace(",", ";"),
    )
    explorer.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(explorer.locator("#reading")).to_contain_text("131 nodes · 195 edges")
    expect(explorer.locator("#reading")).to_contain_text("separator: semicolon")

    press(explorer, "Find roles")
    expect(explorer.locator("#report article", has_text="clique members").first.locator("svg").first).to_be_visible()
    expect(explorer.locator("#report")).to_contain_text("More coarsely")
    for picture in ("#map", "#network"):
        expect(explorer.locator(f"{picture} circle")).to_have_count(131)
        expect(explorer.locator(f"{picture} circle[fill='#4269d0']")).to_have_count(71)  # role 0: the customers

    find(explorer, "HUB-2")
    expect(explorer.locator("#node h3").first).to_have_text("hub-2")
    press(explorer, "Why?")
    expect(explorer.locator("#node li").first).to_contain_text("this node has 11 links (the neighbour: the same")
    explorer.locator("#node").get_by_role("button", name="hub-5").click()
    expect(explorer.locator("#map circle.chosen")).to_contain_text("hub-5")
    with explorer.expect_download() as download:
        explorer.get_by_role("link", name="csv").click()
    assert download.value.path().read_text().count("\n") == 132

    press(explorer, "Predict links")
    expect(explorer.locator("#report table")).to_contain_text("adamic adar")
    expect(explorer.locator("#node")).to_contain_text("Likely links")


def test_applied_roles_show_their_moves(api, page):
    fitted = api.run(api.graph("a-b a-c a-d a-e a-f"), kind="roles")
    graph = api.graph("b-a b-c b-d b-e b-f b-g")
    api.run(graph, kind="roles", model=fitted)
    page.goto(f"{api.address}/#{graph}")
    expect(page.locator("#report")).to_contain_text("(6, +1)")
    expect(page.locator("#report")).to_contain_text("2 nodes changed role, and 4 did not.")


def test_a_timed_file_gets_a_forecast(api, explorer):
    explorer.get_by_text("How to read it").click()
    explorer.locator("[name=time_column]").fill("time")
    choose_file(explorer, "messages.csv", events_csv(club_events(400, clubs=3, members=15)))
    press(explorer, "Predict links")
    expect(explorer.locator("#report table")).to_contain_text("recent popularity")

    job = json.loads(explorer.locator("#report pre").text_content())
    summary, (header, this_job, *_) = job["summary"], explorer.locator("#report tr").all()
    expect(header.locator("th")).to_have_text(["On held-out data", "Recall@10", "MRR"])
    figures = [float(cell) for cell in this_job.locator("td").all_text_contents()[1:]]
    assert figures == pytest.approx([summary["recall_at_10"], summary["mrr"]], abs=6e-4)
    for text in (summary["verdict"], "so mind their intervals"):
        expect(explorer.locator("#report")).to_contain_text(text)
    find(explorer, "44")
    likely = [link["node"] for link in api.about("links", 44, job=job["id"], k=8)["links"]]
    expect(explorer.locator("#node table button")).to_have_text(likely)


def test_anomalies_are_listed_with_their_reasons(explorer):
    choose_file(explorer, "follows.csv", FOLLOWS.read_text())
    press(explorer, "Find anomalies")
    explorer.locator("#report article", has_text="near-clique of 12").get_by_role("button", name="ring-7").click()
    expect(explorer.locator("#node li").first).to_contain_text("It is in a near-clique of 12 nodes, with 'ring-0'")


def test_topics_are_drawn_and_markup_stays_text(explorer):
    choose_file(explorer, "<i>name.csv", as_csv([*demo_edges(), ("<b>x</b>", "hub-0")]))
    explorer.get_by_label("Method").select_option("graphstone")
    press(explorer, "Embed")
    expect(explorer.locator("#report figure", has_text="anchor")).to_have_count(5)
    find(explorer, "<b>")
    expect(explorer.locator("#node h3").first).to_have_text("<b>x</b>")
    assert explorer.locator("b, i").count() == 0


def test_a_log_is_stitched_and_a_visitor_explained(explorer):
    explorer.get_by_text("How to read it").click()
    explorer.locator("[name=session_column]").fill("session")
    explorer.locator("[name=user_column]").fill("user")
    choose_file(explorer, "log.csv", example_log(people=300).to_csv(index=False))
    expect(explorer.locator("#reading")).to_contain_text("cookie → attribute")
    press(explorer, "Stitch sessions")
    explorer.locator("#report table button").first.click(timeout=120_000)
    expect(explorer.locator("#node")).to_contain_text("Why they were joined")


def test_a_bad_file_shows_its_line(explorer):
    explorer.locator("#drop input").set_input_files(
        {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"a,b\nb\nc,d\n"}
    )
    expect(explorer.get_by_role("alert")).to_contain_text("Line 2")


def test_with_a_key(start_service, page):
    page.goto(start_service(api_keys="ana:sesame").api.address)
    page.get_by_label("API key").fill("sesame")
    press(page, "Use key")
    choose_file(page, "triangle.csv", "source,target\na,b\nb,c\nc,a\n")
    press(page, "Count motifs")
    expect(page.locator("#report")).to_contain_text("triangle 1")
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").first.click()
    assert download.value.path().read_text().splitlines()[1].startswith('"a",2,0,0,1')
