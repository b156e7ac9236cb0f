"""Times and signs, from an upload to the words that describe a role."""

import json

import pytest
from typer.testing import CliRunner

from honestone_app.cli import app
from tests.support.client import as_csv, refusal

TIMES = ("timed", "events", "first_time", "last_time")


def test_json_edges_may_have_weights_and_times(api):
    edges = [
        {"source": "a", "target": 7, "weight": -1.5, "time": "15/03/2026 12:00"},
        {"source": "a", "target": 7, "time": "01/03/2026"},
    ]
    graph = api.get(f"/graphs/{api.post('/graphs', edges=edges)['id']}")
    assert [graph[name] for name in TIMES] == [True, 2, "2026-03-01T00:00:00Z", "2026-03-15T12:00:00Z"]
    assert (graph["edges"], graph["weighted"], graph["read_as"]["time_format"]) == (1, True, "day-first")

    edges = [{"source": "a", "target": "b", "time": time} for time in (0, 1.5)]
    assert api.post("/graphs", edges=edges, time_format="days")["last_time"] == "1970-01-02T12:00:00Z"
    untimed = api.post("/graphs", edges=[["a", "b"], {"source": "b", "target": "c"}])
    assert [untimed[name] for name in (*TIMES, "weighted", "edges")] == [False, None, None, None, False, 2]


@pytest.mark.parametrize(
    ("second_edge", "said"),
    [
        (["b", "c"], "Edge 2, column 'time' has no time"),
        ({"source": "b", "target": "c", "time": "soon"}, "Edge 2, column 'time' ('soon')"),
        ({"source": "b", "target": "c", "time": True}, "`edges.1.time`"),
        ({"source": "b", "target": "c", "tiem": 1}, "`edges.1.tiem`"),
        ({"source": "b", "target": "c", "time": 1, "weight": "NaN"}, "`edges.1.weight`"),
    ],
)
def test_a_bad_json_edge_is_named(api, second_edge, said):
    edges = [{"source": "a", "target": "b", "time": "2026-03-14"}, second_edge]
    assert said in refusal(api.http.post("/graphs", json={"edges": edges}), 422)


def test_roles_tell_the_idle_and_distrusted_from_the_rest(api):
    """Pairs that differ only in their times and signs."""
    trusted = [(f"a{n}", f"b{n}", 1, day) for n in range(6) for day in (0, 297, 300)]
    distrusted = [(f"c{n}", f"d{n}", -2, day) for n in range(2) for day in (0, 88)]
    content = as_csv(trusted + distrusted, "source,target,rating,day")
    graph = api.upload(content, time_column="day", time_format="days", weight_column="rating", directed="true")
    job = api.run(graph["id"], kind="roles", roles=4)
    role = api.about("roles", "d0", job=job)
    assert (role["name"], role["size"]) == ("dormant peripheral leaves, mostly receiving, rated negatively", 2)
    assert role["description"].endswith(
        "It receives 4 units of negative weight (the median node: 0). "
        "It has been idle for 212 days (the median node: 0 seconds)."
    )
    assert "has no events in the last 30 days (the median node: 2)" in [mark["text"] for mark in role["marks"]]
    assert ("idle_time", 212) in [(mark["motif"], round(mark["median"])) for mark in role["marks"]]

    untimed = api.upload(content, weight_column="rating", directed="true")
    assert "`time_column` set to 'day'" in untimed["warnings"][-1]
    assert "`time_column` too" in refusal(api.try_job(untimed["id"], kind="roles", model=job), 422)


def test_commands_take_times(tmp_path):
    (tmp_path / "edges.csv").write_text("from,to,step\na,b,0\nb,c,48\n")
    arguments = ["roles", str(tmp_path / "edges.csv"), "--time-column", "step", "--time-format", "hours", "--json"]
    assert json.loads(CliRunner().invoke(app, arguments).stdout)["graph"]["last_time"] == "1970-01-03T00:00:00Z"
