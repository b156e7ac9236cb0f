"""Dropping files on the page, choosing how they are read, and making versions."""

import gzip
import subprocess

import pytest
from playwright.sync_api import expect

from honestone import example_log
from tests.support.in_process import InProcessService
from tests.support.servers import program

PAYMENTS = "when,payer,amount,payee\n2026-01-01,ana,5,bo\n2026-01-02,bo,7,cy\n2026-01-05,ana,1,bo\n"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "lake").mkdir()
    with InProcessService(folder, import_prefixes=(folder / "lake").as_uri()) as running:
        yield running


@pytest.fixture
def page_with(explorer):
    """The page, with these files dropped on it."""

    def drop(files):
        explorer.open()
        explorer.drop(files)
        return explorer.page

    return drop


def use_of(page, column):
    return page.get_by_label(f"Use of column {column}", exact=True)


def facts(page):
    return page.locator(".facts li")


def test_each_dropped_file_is_read_afresh(explorer, page_with):
    page = page_with({"brazil.csv": "x,y,z\nJosé,b,c\nb,c,d\n".encode("cp1252"), "labels.csv": "id,class\nb,1\nc,2\n"})
    expect(page.get_by_role("alert")).to_contain_text("brazil.csv: Line 2 is not utf-8 text.")
    expect(page.get_by_label("Encoding")).to_be_focused()
    expect(page.locator("[aria-invalid=true]")).to_have_count(1)
    page.keyboard.insert_text("cp1252")
    page.get_by_label("Header").select_option("true")
    expect(page.locator(".rows td").first).to_have_text("José")
    use_of(page, "z").select_option("Target")
    expect(facts(page)).to_have_text(["4 nodes", "2 edges", "2 labelled nodes"])
    expect(page.get_by_role("alert")).to_have_count(0)

    explorer.drop({"europe.csv": "José,b\nb,c\nc,José\n"})
    expect(page.locator(".rows td")).to_have_text(["José", "b", "b", "c", "c", "José"])
    graph = explorer.save()
    assert (graph["name"], graph["nodes"], graph["edges"], graph["labelled_nodes"]) == ("europe.csv", 3, 3, 0)
    assert explorer.api.get(f"/graphs/{graph['id']}/nodes", search="Jos")["nodes"][0]["node"] == "José"


def test_columns_are_chosen_on_the_rows_and_the_request_can_be_pasted(explorer, page_with):
    page = page_with({"it's <b>.csv": PAYMENTS})
    for column, use in {"payee": "Source", "payer": "Target", "amount": "Weight", "when": "Time"}.items():
        use_of(page, column).select_option(use)
    use_of(page, "payer").select_option("Source")  # so the two ends swap
    expect(use_of(page, "payee")).to_have_value("target_column")
    page.get_by_label("Directed").select_option("true")
    expect(facts(page)).to_contain_text(["3 events", "directed", "weighted", "2026-01-01 00:00 to 2026-01-05 00:00"])
    command = page.locator(".request pre").text_content()

    graph = explorer.save()
    columns = [graph["read_as"][f"{use}_column"] for use in ("source", "target", "weight", "time")]
    assert columns == ["payer", "payee", "amount", "when"]
    expect(page.get_by_role("heading", level=1)).to_have_text("it's <b>.csv")

    program("curl")
    subprocess.run(command, shell=True, check=True, cwd=explorer.folder, capture_output=True)
    pasted = explorer.api.get("/graphs")["items"][0]
    assert (pasted["id"] != graph["id"], pasted["read_as"], pasted["directed"]) == (True, graph["read_as"], True)


def test_a_session_column_makes_a_web_log_that_can_be_stitched(explorer, page_with):
    page = page_with({"log.csv": example_log(people=300).to_csv(index=False)})
    use_of(page, "session").select_option("Session")
    use_of(page, "user").select_option("User")
    expect(use_of(page, "cookie").locator(":checked")).to_have_text("Compared")
    expect(use_of(page, "time")).to_have_value("time_column")
    graph = explorer.save()
    explorer.press("Stitch sessions")
    assert explorer.finished_run()["summary"]["sessions"] == graph["sessions"] > 300


def test_reading_again_replaces_the_graph_on_screen(explorer, page_with):
    page = page_with({"first.csv": "p,q\nq,r\nr,p\n"})
    first = explorer.save()
    explorer.drop({"second.csv": "x,y\n"})
    second = explorer.save()

    explorer.follow("first.csv")
    expect(page.get_by_role("heading", level=1)).to_have_text("first.csv")
    explorer.follow("Read the file again")
    page.get_by_label("Header").select_option("true")
    again = explorer.save("Replace the graph")
    assert (first["edges"], again["name"], again["edges"]) == (3, "first.csv", 2)
    newest = [graph["id"] for graph in explorer.api.get("/graphs")["items"]]
    assert (newest[:2], first["id"] in newest) == ([again["id"], second["id"]], False)

    page.reload()  # which loses the file
    explorer.follow("Read the file again")
    expect(page.locator(".upload")).to_contain_text("choose it again")
    explorer.drop({"first.csv": "p,q\n"})
    assert explorer.save("Replace the graph")["edges"] == 1
    expect(page.get_by_role("link", name="first.csv")).to_have_count(1)


def test_labels_features_and_edges_make_versions(explorer):
    parent = explorer.api.upload(PAYMENTS, source_column="payer", target_column="payee", time_column="when")["id"]
    page = explorer.open(graph=parent)
    explorer.follow("Add labels or features")
    explorer.drop({"brazil.csv": "node,class\nrio,1\n"}, on="[data-part=labels]")
    expect(page.get_by_role("alert")).to_contain_text("brazil.csv: No id in column 'node' is a node of the graph.")
    explorer.drop({"kinds.csv": "node,class\nana,1\nbo,2\n"}, on="[data-part=labels]")
    explorer.drop({"features.csv": "node,tier,verified\nana,gold,yes\nbo,gold,\n"})
    expect(page.locator(".upload .warning", has_text="features.csv: ")).to_contain_text("1 of the 3 nodes had no row")
    labelled = explorer.save("Make the version")
    assert (labelled["parent"], labelled["labelled_nodes"]) == (parent, 2)
    expect(page.locator("header.graph .settings")).to_contain_text("category columns: tier; flag columns: verified")
    expect(page.get_by_role("button", name="Classify")).to_be_visible()

    explorer.follow("Add or remove edges")
    explorer.drop({"today.csv": "when,payer,amount,payee\n2026-01-09,bo,5,di\n"}, on="[data-part=file]")
    page.get_by_label("Since").fill("2026-01-03")
    assert explorer.save("Make the version")["events"] == 2
    expect(page.locator("header.graph")).to_contain_text("1 row added, 2 events expired, 1 new node, 1 node dropped.")
    page.get_by_role("navigation", name="Versions").get_by_role("link", name="Version 1").click()
    expect(facts(page).nth(2)).to_have_text("3 events")


def test_a_bad_file_names_its_line_and_a_mended_one_must_be_chosen_again(explorer, page_with):
    page = page_with({"bad.csv": "a,b\nb\nc,d\n"})
    expect(page.get_by_role("alert")).to_contain_text("bad.csv: Line 2 has 1 cell")
    (explorer.folder / "bad.csv").unlink()
    explorer.press("Add the graph")
    expect(page.get_by_role("alert")).to_contain_text("bad.csv: It has changed since it was chosen")

    explorer.drop({"one.csv": "a,b\n", "two.csv": "b,c\n"})
    expect(page.get_by_role("alert").first).to_contain_text("It is not clear what each of these 2 files holds.")
    explorer.drop({"bad.csv": "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"})
    expect(page.locator(".rows td")).to_have_text(["1", "2"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_only_the_start_of_a_large_file_is_sent_for_its_preview(explorer):
    content = b"source,target\n" + (b"a" * 999 + b",b\n") * 21_000 + b"a row with one cell\n"
    page = explorer.open()
    for name, file in {"plain.csv": content, "packed.csv.gz": gzip.compress(content, compresslevel=0)}.items():
        explorer.drop({name: file})
        expect(page.locator("[data-part=file]")).to_contain_text(name)
        expect(page.locator(".outcome")).to_have_text("The file is large, so only its start has been checked.")
        expect(use_of(page, "target")).to_have_value("target_column")


def test_a_uri_is_imported(service, explorer):
    (service.data.parent / "lake/edges.csv").write_text("a,b\nb,c\n")
    page = explorer.open()
    explorer.follow("Import from a URI")
    page.get_by_label("URI", exact=True).fill((service.data.parent / "lake/edges.csv").as_uri())
    explorer.save()
    expect(facts(page)).to_have_text(["3 nodes", "2 edges"])
