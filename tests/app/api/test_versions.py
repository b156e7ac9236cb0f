"""Versions of a graph, their lineage, and pruning them."""

import numpy as np

from tests.support.client import refusal
from tests.support.servers import eventually

MONDAY = "source,target,time\na,b,2026-03-01\nb,c,2026-03-02\nc,d,2026-03-02\nd,b,2026-03-02\nd,x,2026-03-02\n"
TUESDAY = "source,target,time\nd,e,2026-03-03\nb,c,2026-03-03\n"
OUTCOME = "source,target,time\nb,c,2026-03-02\nc,d,2026-03-02\nd,b,2026-03-02\nd,e,2026-03-03\nb,c,2026-03-03\n"


def test_a_version_equals_the_whole_upload_and_outlives_its_parent(api):
    parent = api.upload(MONDAY, tables={"labels": "node,label\nb,good\n"}, time_column="time", name="payments")
    tables = {"remove": "source,target\nx,d\nx,y\n", "labels": "node,label\ne,bad\n", "nodes": "node,land\ne,DE\n"}
    version = api.upload(TUESDAY, tables=tables, parent=parent["id"], since="2026-03-02")
    assert version["changes"] == {
        "added": 2, "removed": 1, "expired": 1, "since": "2026-03-02T00:00:00Z", "new_nodes": 1, "dropped_nodes": 2,
    }  # fmt: skip
    assert [version[name] for name in ("name", "nodes", "edges", "events", "labelled_nodes")] == [
        "payments",
        4,
        4,
        5,
        2,
    ]
    assert version["attributes"] == {"land": "text"}
    assert "1 of the 2 pairs were ignored" in version["warnings"][0]
    assert api.get(f"/graphs/{parent['id']}") == parent

    api.call("DELETE", f"/graphs/{parent['id']}")
    of_whole = api.run(api.upload(OUTCOME, time_column="time")["id"], dimensions=4)
    expected, actual = api.vectors(of_whole), api.vectors(api.run(version["id"], model=of_whole))
    assert list(actual) == list(expected) == [*"bcde"]
    np.testing.assert_allclose(list(actual.values()), list(expected.values()), atol=1e-5)


def test_a_graph_shows_its_lineage(api):
    first = api.post("/graphs", edges=[["a", "b"]], directed=True)
    second = api.post("/graphs", parent=first["id"], edges=[["c", "b"]], nodes=["z"])
    third = api.post("/graphs", parent=second["id"], remove=[["a", "b"]])
    assert (third["nodes"], third["edges"], third["directed"]) == (3, 1, True)
    api.call("DELETE", f"/graphs/{second['id']}")
    listed = api.get("/graphs", lineage=first["id"])["items"]
    assert [(graph["id"], graph["parent"], graph["version"]) for graph in listed] == [
        (third["id"], second["id"], 3),
        (first["id"], None, 1),
    ]


def test_json_events_join_a_files(api):
    parent = api.upload("from,to,at,sum\na,b,25/03/2026,2\n", time_column="at", weight_column="sum")["id"]
    edge = {"source": "b", "target": "c", "time": "01/04/2026", "weight": 3}
    version = api.post("/graphs", parent=parent, edges=[edge])
    assert version["last_time"] == "2026-04-01T00:00:00Z"
    assert api.upload("from,to,at,sum\nc,d,02/04/2026,1\n", parent=version["id"])["events"] == 3
    detail = refusal(api.http.post("/graphs", json={"parent": parent, "edges": [["a", "c"]]}), 422)
    assert "'source', 'target', 'weight', 'time', and the changes have 'source', 'target'" in detail


def test_a_form_with_no_file_can_be_previewed_and_retried(api):
    parent = api.graph("a-b b-c")
    form = {"files": {"remove": ("gone.csv", "source,target\na,b\n")}, "data": {"parent": parent}}
    assert api.call("POST", "/graphs/preview", **form)["edges"] == 1
    version = api.call("POST", "/graphs", headers={"Idempotency-Key": "tuesday"}, **form)
    api.call("DELETE", f"/graphs/{parent}")
    assert api.call("POST", "/graphs", headers={"Idempotency-Key": "tuesday"}, **form) == version
    for path in ("/graphs", "/graphs/preview"):
        assert parent in refusal(api.http.post(path, **form), 404)


def test_a_refused_version_leaves_nothing(api):
    parent = api.upload(MONDAY, time_column="time")["id"]
    detail = refusal(api.try_upload("buyer,item\n1,2\n", parent=parent), 422, "invalid_input")
    assert "'source', 'target', 'time', and the changes have 'buyer', 'item'" in detail
    assert "`directed`" in refusal(api.try_upload(TUESDAY, parent=parent, directed="true"), 422, "invalid_option")
    assert "parent" in refusal(api.try_upload(TUESDAY, parent="not/an/id"), 422, "invalid_option")
    assert "`parent`" in refusal(api.try_upload(TUESDAY, since="2026-03-02"), 422, "invalid_option")
    assert "`parent`" in refusal(api.try_upload(TUESDAY, tables={"remove": "a,b\n"}), 422, "invalid_option")
    assert "`edges`" in refusal(api.http.post("/graphs", json={}), 422, "invalid_option")
    assert [graph["id"] for graph in api.get("/graphs", lineage=parent)["items"]] == [parent]


def test_the_setting_prunes_a_version_once_its_alias_has_moved(start_service):
    api = start_service(keep_versions=1).api
    first, unrelated = api.graph("a-b b-c"), api.graph("x-y")
    api.run(first, dimensions=2, alias="live")
    second = api.graph("c-d", parent=first)
    third = api.graph("d-e", parent=second)

    def remaining():
        return [graph["id"] for graph in api.get("/graphs")["items"]]

    eventually(lambda: remaining() == [third, unrelated, first])
    api.run(third, model="live", alias="live")
    eventually(lambda: remaining() == [third, unrelated])
    assert len(api.about("embeddings", "e", job="live")["vector"]) == 2
