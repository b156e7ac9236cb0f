"""Finding a node, and what the explorer says about it, in Chromium."""

import re
import subprocess
from itertools import combinations

import pytest
from playwright.sync_api import expect

from honestone_app.demo import demo_edges
from tests.support.client import as_csv
from tests.support.servers import program
from tests.support.views import dots, find, names_in, region

ODD_IDS = ["..", "a/../b c", "50% #1?&", "<b>x</b>", "José"]
ALIKE = "Most alike, by hone-role"


@pytest.fixture(scope="module")
def embedding(api):
    edges = [*demo_edges(), *((node, "hub-7") for node in [*ODD_IDS, "Josefa", "San José"])]
    countries = as_csv([(f"hub-{number}", "DE" if number % 2 else "FR") for number in range(8)], "node,country")
    return api.finish(api.upload(as_csv(edges), tables={"nodes": countries})["id"])


def opened(explorer, job, **place):
    return explorer.open(graph=job["graph"], job=job["id"], **place)


def test_search_takes_any_id_and_keeps_it_as_text(explorer, embedding):
    page = opened(explorer, embedding)
    for typed, node in zip([*ODD_IDS[:-1], "JOSE"], ODD_IDS, strict=True):
        find(page, typed)
        expect(region(page, "Node").get_by_role("heading", level=2)).to_have_text(node)
        expect(region(page, ALIKE).locator(".score").first).to_have_text("1.000")
    assert page.locator(".answers b").count() == 0
    opened(explorer, embedding, node="nobody")
    expect(region(page, "Node").get_by_role("alert")).to_contain_text("has no node 'nobody'")


def test_the_keyboard_reaches_matches_and_dots(explorer, embedding):
    page = opened(explorer, embedding)
    page.get_by_role("combobox", name="Find a node").fill("jose")
    matches = page.get_by_role("listbox", name="Matches").locator(".id")
    expect(matches).to_have_text(["José", "Josefa", "San José"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Josefa")).to_be_focused()

    drawing = page.get_by_role("figure", name="Graph")
    drawing.get_by_role("application").focus()
    for key in ("ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    expect(drawing.locator(".readout")).not_to_contain_text("Josefa")
    pointed = drawing.locator(".readout").inner_text().split(" · ")[0]
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=pointed, exact=True)).to_be_focused()


def test_alike_nodes_are_explained_and_filtered_and_the_shown_request_runs(explorer, embedding):
    page = opened(explorer, embedding, node="hub-2")
    alike = region(page, ALIKE)
    explorer.press("Why hub-5?")
    expect(alike.locator(".why")).to_contain_text("hub-2 has 11 links (hub-5: the same")

    alike.get_by_text("Filter, or search another graph").click()
    alike.get_by_label("Value").fill("FR")
    explorer.press("Keep")
    page.reload()
    expect(names_in(alike)).to_have_text([re.compile("hub-[046]")] * 3)
    command = alike.locator("pre").text_content().replace("curl", f"{program('curl')} --noproxy '*'")
    reply = subprocess.run(command, shell=True, capture_output=True, text=True, check=True).stdout
    assert re.findall(r"hub-\d", reply) == ["hub-2", *names_in(alike).all_inner_texts()]
    explorer.press("Remove country=FR")
    expect(names_in(alike)).to_have_count(8)


def test_another_graph_of_the_same_space_can_be_searched(explorer, api, embedding):
    other = api.graph([(f"far {one}", f"far {two}") for one, two in demo_edges()], name="abroad")
    applied = api.run(other, model=embedding["id"])
    page = opened(explorer, embedding, node="hub-2")
    page.get_by_text("Filter, or search another graph").click()
    page.get_by_label("Search in").select_option(applied)
    expect(names_in(region(page, ALIKE)).first).to_have_text("far hub-2")
    explorer.follow("far hub-2")
    expect(page.get_by_role("heading", name="far hub-2")).to_be_visible()
    assert explorer.place == {"graph": other, "job": applied, "node": "far hub-2"}


def test_a_new_node_gets_a_role_and_neighbours(explorer, api, embedding):
    roles = api.finish(embedding["graph"], kind="roles")
    page = opened(explorer, roles)
    page.get_by_text("Ask about a new node").click()
    page.get_by_label("It links to").fill("hub-1\nnobody\n")
    explorer.press("Ask")
    customers = api.about("roles", "customer-1-0", job=roles["id"])["name"]
    expect(region(page, "Role").locator(".finding")).to_have_text(customers.capitalize())
    expect(region(page, "Role")).to_contain_text("The graph lacks 1 of the other ends, such as 'nobody'.")
    page.reload()
    expect(names_in(region(page, ALIKE)).first).to_contain_text("customer-")
    expect(page.get_by_label("It links to")).to_have_value("hub-1\nnobody")


def test_a_dense_graph_is_thinned_and_a_click_chooses_a_dot(explorer, api):
    clubs = [pair for club in "ab" for pair in combinations([f"{club}{number}" for number in range(20)], 2)]
    page = explorer.open(graph=api.graph([*clubs, ("a0", "b0")]))
    drawing = page.get_by_role("figure", name="Graph")
    expect(drawing).to_contain_text(re.compile(r"Only the \d\d closest of 381 links"))
    dots(page, "Graph").last.click(force=True)  # the best-linked are on top
    expect(region(page, "Node")).to_contain_text("20 links, such as")
