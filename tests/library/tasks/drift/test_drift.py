from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import honestone
from honestone.tasks.drift.compare import drift_from, profile_of
from honestone.tasks.drift.figures import figures_of
from honestone.tasks.drift.samples import entries_between
from honestone.tasks.stitching.figures import session_figures
from tests.support.events import TWO_SIDES, club_events, fan_events, timed_graph
from tests.support.graphs import numbered, random_edges, shaded_network
from tests.support.jobs import run_job, task_of

pytestmark = pytest.mark.filterwarnings("ignore:In (`features`|column)")

EVENTS = club_events(3000)
RING = [(node, (node + 1) % 400) for node in range(400)]


def drift(fitted, graph, figures=figures_of):
    return drift_from(profile_of(fitted, figures(fitted)), graph, figures(graph))


def too_far(found):
    assert found.refit
    return {measure.name: (measure.fitted, measure.now) for measure in found.measures if measure.is_too_far}


def test_entries_are_found_as_by_a_scan():
    graph = numbered(shaded_network(40)[:60], nodes=45)
    entry_of = {pair: entry for entry, pair in enumerate(zip(graph.rows, graph.indices, strict=True))}
    nodes, others = np.indices((45, 45)).reshape(2, -1)
    expected = [entry_of.get(pair, -1) for pair in zip(nodes, others, strict=True)]
    assert entries_between(graph, nodes, others).tolist() == expected


def test_the_figures_of_a_small_graph():
    rows = [("a", "b", 2, 0), ("b", "a", 2, 1), ("b", "c", -2, 2), ("c", "a", 1, 3), ("c", "a", 1, 4), ("d", "a", 2, 5)]
    days = [(*row[:3], 1_700_000_000 + 86_400 * row[3]) for row in rows]
    figures = figures_of(timed_graph(days, directed=True, weight_column="weight"))
    assert figures.amounts == pytest.approx(
        {
            "nodes": 4,
            "links per node": 2,
            "links of a typical hub": (3 * 2 * 2 * 1) ** (1 / 4),
            "typical weight": 2,
            "events per link": 1.5,
            "days of history": 5,
        }
    )
    assert figures.shares == pytest.approx(
        {
            "nodes with one link or none": 0.25,
            "clustering": (1 / 3 + 1 + 1) / 3,
            "links that go both ways": 0.25,
            "nodes that only send": 0.25,
            "nodes that only receive": 0,
            "negative weights": 0.2,
        },
        abs=0.02,
    )


def test_growth_is_reported_and_does_not_warn():
    found = drift(timed_graph(EVENTS[:2400]), timed_graph(EVENTS))
    assert (found.refit, found.links_kept, found.measures[0].name) == (False, 1, "days of history")
    assert found.measures[0].moved == pytest.approx(np.log2(len(EVENTS) / 2400), abs=0.01)


def test_only_the_new_edges_warn():
    found = drift(timed_graph(EVENTS[:2800]), timed_graph(EVENTS[2800:]))
    assert {"links per node", "days of history"} <= too_far(found).keys()
    assert "only the new edges" in found.verdict


def test_swapped_direction_warns_even_where_the_shape_is_symmetric():
    found = drift(numbered(RING, directed=True), numbered(np.fliplr(RING), directed=True))
    assert too_far(found) == {"one-way links that were reversed": (0, 1)}
    assert "swapped" in found.verdict


def test_swapped_sides_warn():
    rows = fan_events(1000)
    found = drift(timed_graph(rows, **TWO_SIDES), timed_graph(rows[:, [1, 0, 2]], **TWO_SIDES))
    assert too_far(found) == {"nodes of type user": (120, 40), "nodes of type item": (40, 120)}


def test_another_network_warns_unless_it_has_the_same_shape():
    fitted = numbered(random_edges(1000))
    twin = drift(fitted, numbered(random_edges(1000, seed=1)))
    assert (twin.refit, twin.links_kept < 0.03, "has the shape of" in twin.verdict) == (False, True, True)
    with_hubs = numbered(nx.barabasi_albert_graph(1000, 5, seed=0).edges)
    assert list(too_far(drift(fitted, with_hubs))) == ["links of a typical hub"]


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda table: None, {"nodes with any feature that is not empty or 0": (1, 0)}),
        (lambda table: table[:100], {"nodes with any feature that is not empty or 0": (1, 0.25)}),
        (lambda table: table.drop(columns="plan"), {"nodes with a value of 'plan'": (1, 0)}),
        (
            lambda table: table.assign(paid=table["paid"] * 1000),
            {"values of 'paid' above the fitted median": (0.499, 1)},
        ),
    ],
)
def test_lost_or_changed_features_are_named(spoil, expected):
    table = pd.DataFrame({"node": range(400), "paid": np.arange(400) + 1.5, "plan": ["free", "team"] * 200})
    fitted, spoilt = (honestone.read_graph(RING, features=features).graph for features in (table, spoil(table)))
    assert too_far(drift(fitted, spoilt)) == expected


def test_a_short_log_does_not_warn_and_one_without_cookies_does():
    def read(events):
        return honestone.read_graph(events, session_column="session", user_column="user").graph

    events = honestone.example_log(people=200)
    month, day = read(events), events[events["session"].isin(events["session"].unique()[-100:])]
    assert drift(month, read(day), session_figures).refit is False
    assert list(too_far(drift(month, read(day.drop(columns="cookie")), session_figures))) == [
        "sessions with an identifier"
    ]


def test_a_chain_is_compared_with_the_graph_of_the_fit():
    result, nodes = run_job("embed", numbered(RING[:99])), []
    for size in (150, 225):
        result = run_job("embed", numbered(RING[: size - 1]), model=result)
        nodes.append(result.summary.drift.measures[0].model_dump(include={"fitted", "now", "moved"}))
    assert nodes == [{"fitted": 100, "now": 150, "moved": 0.58}, {"fitted": 100, "now": 225, "moved": 1.17}]


def test_a_job_on_an_applied_embedding_reports_the_embeddings_drift():
    small, large = numbered(RING[:99]), numbered(RING[:299])
    fitted = run_job("embed", small)
    assert replace(task_of("roles", small), embedding=fitted).run().summary.drift is None
    roles = replace(task_of("roles", large), embedding=run_job("embed", large, model=fitted)).run()
    assert "fit the embedding again" in roles.summary.drift.verdict
    assert too_far(run_job("roles", large, model=roles).summary.drift) == {"nodes": (100, 300)}


def test_the_library_warns_at_the_users_line():
    model = honestone.HONERole().fit(RING[:99])
    with pytest.warns(UserWarning, match="nodes went from 100 to 400") as raised:
        model.apply(RING)
    assert [warning.filename for warning in raised] == [__file__]
