"""What each released format holds opens whole, and its models still apply."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import honestone
from honestone.data.storage import FORMAT
from tests.stored.make import EXAMPLES, first_rows, tables_of
from tests.support.client import refusal
from tests.support.in_process import InProcessService


def unpack(version, folder):
    """Returns what the release answered from it."""
    shutil.unpack_archive(Path(__file__).with_name(f"format-{version}.tar.xz"), folder)
    return json.loads((folder / "expected.json").read_text())


@pytest.fixture(params=range(1, FORMAT + 1))
def expected(request, tmp_path):
    return unpack(request.param, tmp_path)


@pytest.fixture(scope="module")
def format_1(tmp_path_factory):
    """A service on that release's data, for the tests that only add to it."""
    unpack(1, folder := tmp_path_factory.mktemp("format-1"))
    with InProcessService(folder) as service:
        yield service.api


def assert_holds(actual, stored):
    """A later release may add fields, and another processor may round otherwise."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(actual[name], value)
    elif isinstance(stored, list):
        for item, value in zip(actual, stored, strict=True):
            assert_holds(item, value)
    else:
        assert actual == (pytest.approx(stored, abs=1e-4) if isinstance(stored, float) else stored)


def test_a_data_folder_answers_as_it_did(expected, start_service):
    api = start_service().api
    assert_holds({path: api.call("GET", path) for path in expected["replies"]}, expected["replies"])
    assert_holds(json.loads(json.dumps(tables_of(api), default=str)), expected["tables"])

    def again(alias, **more):
        stored = api.get(f"/jobs/{alias}")
        return api.run(stored["graph"], kind=stored["kind"], model=alias, **more)

    for method in ("hone-role", "graphstone"):
        applied, stored = api.vectors(again(method)), api.vectors(method)
        np.testing.assert_allclose(list(applied.values()), list(stored.values()), atol=1e-3)
    for kind, table, column in (("roles", "roles", "role"), ("classify", "predictions", "label")):
        applied, stored = ({row["node"]: row[column] for row in api.table(job, table)} for job in (again(kind), kind))
        assert stored.items() <= applied.items()
    assert_holds(api.table(again("stitch", previous="stitch"), "visitors"), api.table("stitch", "visitors"))


@pytest.mark.parametrize("version", range(2, FORMAT + 1))
def test_a_stored_forecast_applies_as_it_did(version, tmp_path, start_service):
    unpack(version, tmp_path)
    api = start_service().api
    for alias in ("forecast", "buy-again"):
        applied = api.run(api.get(f"/jobs/{alias}")["graph"], kind="links", model=alias)
        assert_holds(api.table(applied, "predictions")[:5], api.table(alias, "predictions")[:5])


def test_saved_estimators_load(expected, tmp_path):
    loaded = {name: honestone.load(tmp_path / name) for name in expected["estimators"]}
    assert_holds({name: first_rows(estimator) for name, estimator in loaded.items()}, expected["estimators"])
    assert loaded["Roles"].predict(EXAMPLES / "edges.csv").tolist() == loaded["Roles"].labels_.tolist()


def test_roles_of_format_1_gain_names_and_moves_but_no_groupings(format_1):
    api = format_1
    stored = api.get("/jobs/roles")
    applied = api.finish(stored["graph"], kind="roles", model="roles")
    names = [role["name"] for role in stored["summary"]["roles"]]
    assert all(row["name"] == names[row["role"]] for row in api.table(applied["id"], "roles"))
    assert (applied["summary"]["changes"]["moved"], applied["summary"]["changes"]["stayed"]) == (0, 131)
    assert "earlier release" in refusal(api.http.get(f"/jobs/{applied['id']}/members?role=0&grouping=fine"), 404)
    assert "Embed it again" in refusal(api.http.get("/neighbours/hub-0?job=hone-role&explain=true"), 422)


def test_results_of_format_1_answer_the_newer_queries_or_say_why_not(format_1):
    api = format_1
    assert "Run it again" in refusal(api.http.get("/classes/gate-7?job=classify"), 422)
    for job in ("hone-role", "roles", "classify", "links"):
        assert "Run the job again" in refusal(api.http.post("/infer", json={"job": job, "node": "new"}), 422)
    applied = api.run(api.get("/jobs/classify")["graph"], kind="classify", model="classify")
    served = api.about("classes", "gate-7", job=applied)
    assert (served["label"], served["reasons"][0][:26]) == ("gate", "Its vector points this way")

    assert api.post("/infer", job=applied, node="new", edges=[["new", "stop-0"]])["is_new"]

    largest = api.get("/jobs/stitch")["summary"]["largest_visitors"]
    known = next(visitor for visitor in largest if visitor["known"])
    by_id = api.get("/visitors", id=known["visitor"], job="stitch")
    assert (by_id["session"], by_id["likely_people"]) == (known["session"], [])
    assert api.get("/visitors", login=by_id["person"], job="stitch") == by_id


def test_a_model_of_format_1_says_that_it_has_no_profile(tmp_path):
    unpack(1, tmp_path)
    twice_applied = honestone.load(tmp_path / "Roles").apply(EXAMPLES / "next.csv").apply(EXAMPLES / "next.csv")
    drift = twice_applied.summary_["drift"]
    assert (drift["refit"], drift["measures"], "kept no profile" in drift["verdict"]) == (None, [], True)


def test_rows_from_before_error_codes_have_none(format_1):
    api = format_1
    assert {item["error_code"] for path in ("/graphs", "/jobs") for item in api.get(path)["items"]} == {None}


def test_a_graph_of_format_1_is_refused_as_a_parent(format_1):
    api = format_1
    graph = api.get(f"/graphs/{api.get('/jobs/hone-role')['graph']}")
    assert (graph["parent"], graph["lineage"], graph["version"]) == (None, graph["id"], 1)
    assert "Upload it whole once more" in refusal(api.try_upload("a,b\n", parent=graph["id"]), 422)
