"""Links, keys, the keyboard and a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.catalogues import add_graph
from tests.support.explorer import Explorer

MAX_TABS = 40


def title(page):
    return page.get_by_role("heading", level=1)


def tab_to(page, control):
    for _ in range(MAX_TABS):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key does not reach {control}.")


def test_from_a_file_to_a_download_by_keyboard(explorer):
    def activate(role, name):
        tab_to(page, page.get_by_role(role, name=name, exact=True))
        page.keyboard.press("Enter")

    page = explorer.open()
    with page.expect_file_chooser() as chooser:
        tab_to(page, page.get_by_label("Add a graph or a web log"))
        page.keyboard.press("Space")
    chooser.value.set_files({"name": "keys.csv", "mimeType": "text/csv", "buffer": b"source,target,n\na,b,2\nb,c,3\n"})
    expect(page.locator(".facts")).to_be_visible()
    tab_to(page, page.get_by_label("Use of column n"))
    page.keyboard.press("w")
    activate("button", "Add the graph")
    expect(page.locator("header.graph .facts")).to_contain_text("weighted")
    expect(page.locator("main")).to_be_focused()

    activate("button", "Count motifs")
    activate("button", "Download")
    with page.expect_download() as download:
        activate("link", "edge_orbits.csv")
    assert download.value.suggested_filename == "keys-edge_orbits.csv"


def test_a_link_opens_its_own_graph_or_a_notice_on_a_phone_too(service, api, explorer):
    old = api.graph("a-b", name="Zürich " + "long" * 40)
    for number in range(100):
        add_graph(service.store, f"newer-{number}")
    explorer.page.set_viewport_size({"width": 360, "height": 640})
    page = explorer.open(graph=old, job="gone")
    expect(title(page)).to_contain_text("Zürich")
    expect(page.get_by_role("alert")).to_contain_text("'gone'")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.once("dialog", lambda dialog: dialog.accept())
    explorer.press("Delete graph")
    expect(title(page)).not_to_contain_text("Zürich")
    page.evaluate("id => location.hash = id", old)  # as the links of earlier releases are written
    expect(page.get_by_role("alert")).to_contain_text("There is no such graph")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)

    explorer.press("Menu")
    page.get_by_label("Find a graph").fill("NEWER-0")
    page.get_by_role("navigation", name="Graphs").get_by_role("link").click()
    expect(page.get_by_role("navigation", name="Graphs")).to_be_hidden()
    assert explorer.place["graph"] == "newer-0"


def test_a_wrong_key_is_asked_for_again_and_a_key_can_be_changed(start_service, page, tmp_path):
    def use(secret):
        page.get_by_label("API key").fill(secret)
        explorer.press("Use key")

    api = start_service(api_keys="ana:sesame,bo:barley", tenants="bo:south").api
    api.http.headers["Authorization"] = "Bearer sesame"
    api.run(api.graph("a-b b-c c-a", name="triangle.csv"), kind="motifs")
    explorer = Explorer(page, api, tmp_path)
    explorer.open()
    use("ключ")
    expect(page.get_by_role("alert")).to_contain_text("Wrong key")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Wrong key")

    use("sesame")
    explorer.press("Download")
    with page.expect_download() as download:
        explorer.follow("node_orbits.csv")
    assert download.value.suggested_filename == "triangle-node_orbits.csv"
    assert download.value.path().read_text().splitlines()[1].startswith('"a",2,0,0,1')
    assert "sesame" not in page.content()

    explorer.follow("Change key")
    use("barley")
    expect(title(page)).to_have_text("Drop a graph or a web log here")
    expect(page.locator("aside")).to_contain_text("Tenant south")
    expect(page.locator("body")).not_to_contain_text("triangle")
