"""The report of each kind of job, and what the explorer says about one node, in Chromium."""

import re
import subprocess
from itertools import combinations

import pytest
from playwright.sync_api import expect

from honestone import example_log
from honestone_app.demo import DEMO_LABELS, demo_edges
from tests.support.client import as_csv
from tests.support.events import club_events, events_csv
from tests.support.graphs import FOLLOWS
from tests.support.servers import program
from tests.support.views import assert_fits_a_phone, dots, figures_of, find, names_in, region

FIRST_COLOUR = "#4269d0"
ODD_IDS = ["..", "a/../b c", "50% #1?&", "<b>x</b>", "José"]
ALIKE = "Most alike, by hone-role"


@pytest.fixture(scope="module")
def shared_page(browser):
    """The tests move by the address alone, since loading the page takes far longer than any view does."""
    with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
        yield context.new_page()


@pytest.fixture
def page(shared_page):
    shared_page.clear_page_errors()
    yield shared_page
    assert shared_page.page_errors() == []


@pytest.fixture(scope="module")
def ring(api):
    """The demo's graph, with an embedding for the map."""
    graph = api.graph(demo_edges())
    api.run(graph)
    return graph


def test_roles_have_named_pictures_and_members_and_colour_the_map(explorer, api, ring):
    job = api.finish(ring, kind="roles")
    page = explorer.open(graph=ring, job=job["id"])
    for picture in ("Graph", "Map"):
        expect(dots(page, picture)).to_have_count(131)
        expect(dots(page, picture, FIRST_COLOUR)).to_have_count(71)  # role 0: the customers

    chosen = region(page, "Chosen role")
    chosen.get_by_role("button", name="Next").click()
    second_page = api.get(f"/jobs/{job['id']}/members", role=0, limit=20)["items"][10:]
    expect(names_in(chosen)).to_have_text([member["node"] for member in second_page])

    hubs = api.about("roles", "hub-0", job=job["id"])
    region(page, "Roles").get_by_role("link", name=hubs["name"]).click()
    expect(names_in(chosen)).to_have_text([re.compile(r"hub-\d")] * 8)
    star = chosen.locator(".marks li", has_text="Centre of a star")
    expect(star).to_contain_text("is the centre of 120 stars")  # three of a median hub's ten links
    expect(star.locator("circle")).to_have_count(4)
    assert_fits_a_phone(page)

    page.get_by_label("Grouping").select_option("coarse")
    expect(region(page, "Roles").locator("tbody tr")).to_have_count(len(job["summary"]["coarse_roles"]))


def test_applied_roles_show_their_moves_and_misfits(explorer, api):
    fitted = api.run(api.graph("a-b a-c a-d a-e a-f"), kind="roles")
    graph = api.graph("b-a b-c b-d b-e b-f b-g x-y y-z z-x")
    job = api.run(graph, kind="roles", model=fitted)
    page = explorer.open(graph=graph, job=job)
    expect(region(page, "Since the model's graph")).to_contain_text("2 nodes changed role, and 4 did not.")
    misfits = [member["node"] for member in api.get(f"/jobs/{job}/misfits")["items"]]
    assert {"x", "y", "z"} <= {*misfits}
    region(page, "Roles").get_by_role("link", name=f"{len(misfits)} nodes").click()
    expect(names_in(region(page, "Misfits"))).to_have_text(misfits)

    explorer.press("Embed to draw the map")
    expect(dots(page, "Map")).to_have_count(10)


def test_motifs_are_counted_ranked_and_drawn(explorer, api):
    graph = api.graph("a-b b-c c-a c-d")
    page = explorer.open(graph=graph, job=api.run(graph, kind="motifs"), node="c")
    expect(region(page, "Motifs in the whole graph").locator("strong")).to_have_text(list("421000100"))
    counts = ["3 links", "2 between an unlinked pair", "1 in a triangle", "1 holding a triangle's tail"]
    expect(region(page, "Motif counts").locator("li")).to_have_text(counts)
    page.get_by_label("Place").select_option("Hanging off a triangle")
    expect(names_in(region(page, "Nodes by motif"))).to_have_text(list("dabc"))
    expect(dots(page, "Graph", dots(page, "Graph").last.get_attribute("fill"))).to_have_count(1)


def test_classes_list_suspects_and_plot_the_chosen_threshold(explorer, api, ring):
    labels = {f"{kind}-{number}": kind for kind in ("hub", "gate", "stop") for number in range(6)}
    job = api.finish(ring, kind="classify", labels=labels | DEMO_LABELS)
    page = explorer.open(graph=ring, job=job["id"], label="hub", node="gate-7")
    classes = region(page, "Classes")
    expect(classes.locator(".key-figures dd")).to_have_text(["3", "18", "113"])
    expect(classes.locator("figcaption")).to_contain_text("this flags 6, and 6 rightly: a precision of 100%")
    expect(classes.locator("g.chosen")).to_have_text("threshold 0.5")
    ranked = api.get(f"/jobs/{job['id']}/ranking", by="hub", limit=10)["items"]
    expect(names_in(classes)).to_have_text([item["node"] for item in ranked])
    expect(region(page, "Class")).to_contain_text("Class gate, with a probability of")
    expect(figures_of(page, "Commonest class").first).to_have_text("0.500")
    expect(page.locator(".glossary")).to_contain_text("From 18 labelled nodes")
    expect(page.get_by_role("list", name="Colours").locator("li")).to_have_text(
        ["Class gate", "Class hub", "Class stop"]
    )
    assert_fits_a_phone(page)


def test_suspects_are_ranked_with_their_reasons(explorer, api):
    graph = api.upload(FOLLOWS.read_text())["id"]
    page = explorer.open(graph=graph, job=api.run(graph, kind="anomalies"))
    region(page, "Rings and blocks").get_by_role("link", name="ring-7", exact=True).click()
    expect(region(page, "Anomaly score")).to_contain_text("It is in a near-clique of 12 nodes, with 'ring-0'")
    expect(page.get_by_role("figure", name="Graph")).to_contain_text("Around ring-7.")

    page = explorer.open(graph=graph, job=api.run(graph, kind="anomalies", like=[f"ring-{n}" for n in range(4)]))
    expect(page.locator(".glossary")).to_contain_text("From 4 examples.")
    expect(names_in(region(page, "Suspects")).first).to_have_text(re.compile(r"ring-([4-9]|1\d)"))
    assert_fits_a_phone(page)


def test_missing_links_are_listed_once_and_explained(explorer, api, ring):
    job = api.finish(ring, kind="links")
    page = explorer.open(graph=ring, job=job["id"])
    expect(figures_of(page, "Adamic").first).to_have_text(f"{job['summary']['baselines']['adamic_adar']['auc']:.3f}")
    links = region(page, "The likeliest missing links")
    expect(names_in(links)).to_have_count(10)
    assert len({frozenset(pair.split()) for pair in names_in(links).all_inner_texts()}) == 10
    links.get_by_role("button", name="Why").first.click()
    expect(links.locator(".why pre")).to_contain_text('"explain":true')
    assert_fits_a_phone(page)

    paper = api.finish(ring, kind="links", protocol="paper")
    explorer.open(graph=ring, job=paper["id"])
    expect(region(page, "The paper's experiment")).to_contain_text(f"From {paper['summary']['pairs']} pairs.")


def test_a_forecast_stands_beside_its_baselines(explorer, api):
    graph = api.upload(events_csv(club_events(400, clubs=3, members=15)), time_column="time")["id"]
    job = api.finish(graph, kind="links")
    summary, page = job["summary"], explorer.open(graph=graph, job=job["id"], node=44)
    expect(figures_of(page, "This run")).to_have_count(2)
    shown = [float(text) for text in figures_of(page, "This run").all_inner_texts()]
    assert shown == pytest.approx([summary["recall_at_10"], summary["mrr"]], abs=6e-4)
    for text in (summary["verdict"], "Recent popularity", f"From {summary['held_out']['links']} new links"):
        expect(region(page, "How far to trust it")).to_contain_text(text)

    first, *others = [link["node"] for link in api.about("links", 44, job=job["id"], k=8)["links"]]
    upcoming = region(page, "Next links")
    expect(names_in(upcoming)).to_have_text([first, *others])
    upcoming.get_by_text("Filter").click()
    upcoming.get_by_label("A node to leave out").fill(first)
    explorer.press("Leave out")
    expect(names_in(upcoming).first).to_have_text(others[0])


def test_topics_are_explained_and_different_walks_look_different(explorer, api, ring):
    job = api.finish(ring, method="graphstone", walk_length=4, walks=20, training_steps=1, topics=3)
    page = explorer.open(graph=ring, job=job["id"], node="hub-0")
    topics = page.locator(".report").get_by_role("region", name="Topics")
    expect(topics).to_contain_text("GraphSTONE took 20 random walks of 4 nodes")
    open_walk = topics.get_by_label("The walk 1-2-3-4").first
    expect(open_walk.locator(".return")).to_have_count(0)
    assert len({step.bounding_box()["y"] for step in open_walk.locator("circle").all()}) == 1
    drawings = topics.locator(".walk").evaluate_all("walks => walks.map(walk => [walk.ariaLabel, walk.innerHTML])")
    assert len({walk for walk, _ in drawings}) == len({drawing for _, drawing in drawings}) > 3
    words = page.evaluate(
        "import('/explorer/figures/walk.js').then(walk => ['1-2-3-4', '1-2-1-2', '1-2-3-1-3'].map(walk.walkInWords))"
    )
    assert words == [
        "never meets a node twice",
        "turns back at steps 2 and 3",
        "closes a loop at step 3, and turns back at step 4",
    ]
    mixture = next(row["mixture"] for row in api.table(job["id"], "topics") if row["node"] == "hub-0")
    main_topic = region(page, "Node").get_by_role("region", name="Topics").locator(".name").first
    expect(main_topic).to_have_text(f"Topic {mixture.index(max(mixture))}")
    assert_fits_a_phone(page)


def test_a_visitor_is_found_by_login_and_the_threshold_is_on_the_plot(explorer, api):
    log = example_log(people=400)
    graph = api.upload(log.to_csv(index=False), session_column="session", user_column="user")["id"]
    job = api.finish(graph, kind="stitch", min_precision=0.85)
    summary, page = job["summary"], explorer.open(graph=graph, job=job["id"])
    plot = region(page, "Visitors").locator(".plot")
    expect(plot.locator("text.label")).to_have_text(
        ["asked for: 85%", "same cookie", "same address and browser", f"threshold {summary['threshold']}"]
    )

    find(page, "USER-150")
    visitor, panel = api.get("/visitors", job=job["id"], login="user-150"), region(page, "Node")
    explorer.press(f"Show {visitor['size']} sessions")
    expect(panel.locator("tbody a")).to_have_text(visitor["sessions"])
    expect(panel.locator(".timeline circle")).to_have_count(visitor["size"])
    events = (log["session"] == visitor["sessions"][0]).sum()
    expect(panel.locator("tbody tr").first).to_contain_text(re.compile(rf"Mar 2025, \d\d:\d\d\s*{events} event"))
    expect(panel).to_contain_text("Why they were joined")
    assert_fits_a_phone(page)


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
    page = opened(explorer, embedding)
    find(page, "hub-2")
    alike = region(page, ALIKE)
    explorer.press("Why hub-5?")
    expect(alike.locator(".why")).to_contain_text("hub-2 has 11 links (hub-5: the same")

    alike.get_by_text("Filter, or search another graph").click()
    alike.get_by_label("Value").fill("FR")
    explorer.press("Keep")
    assert explorer.place["alike"] == "country=FR"
    expect(names_in(alike)).to_have_text([re.compile("hub-[046]")] * 3)
    command = alike.locator("pre").text_content().replace("curl", f"{program('curl')} --noproxy '*'")
    reply = subprocess.run(command, shell=True, capture_output=True, text=True, check=True).stdout
    assert re.findall(r"hub-\d", reply) == ["hub-2", *names_in(alike).all_inner_texts()]
    explorer.press("Remove country=FR")
    expect(names_in(alike)).to_have_count(8)


def test_another_graph_of_the_same_space_can_be_searched(explorer, api, embedding):
    other = api.graph([(f"far {one}", f"far {two}") for one, two in demo_edges()], name="abroad")
    applied = api.run(other, model=embedding["id"])
    page = opened(explorer, embedding)
    find(page, "hub-2")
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
    explorer.press("Close")
    page.go_back()
    expect(names_in(region(page, ALIKE)).first).to_contain_text("customer-")


def test_a_dense_graph_is_thinned_and_a_click_chooses_a_dot(explorer, api):
    clubs = [pair for club in "ab" for pair in combinations([f"{club}{number}" for number in range(20)], 2)]
    page = explorer.open(graph=api.graph([*clubs, ("a0", "b0")]))
    drawing = page.get_by_role("figure", name="Graph")
    expect(drawing).to_contain_text(re.compile(r"Only the \d\d closest of 381 links"))
    dots(page, "Graph").last.click(force=True)  # the best-linked are on top
    expect(region(page, "Node")).to_contain_text("20 links, such as")
