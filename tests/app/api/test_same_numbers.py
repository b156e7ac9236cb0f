"""The library gives what the service gives."""

import json
import re

import networkx as nx
import pytest
from typer.testing import CliRunner

from honestone import (
    HONE,
    AnomalyDetector,
    Classifier,
    GraphSTONE,
    HONERole,
    LinkPredictor,
    Roles,
    Stitcher,
    example_log,
    load,
)
from honestone_app.cli import app
from tests.support.client import as_csv
from tests.support.events import events_csv, fan_events

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("estimator", "params"),
    [
        (HONERole(), {}),
        (HONE(seed=2, diffusion=True), {"method": "hone", "seed": 2, "diffusion": True}),
        (GraphSTONE(training_steps=5, walk_length=5), {"method": "graphstone", "training_steps": 5, "walk_length": 5}),
        (Roles(), {"kind": "roles"}),
        (LinkPredictor(seed=1), {"kind": "links", "seed": 1}),
        (Classifier(train_share=0.5), {"kind": "classify", "train_share": 0.5}),
        (AnomalyDetector(), {"kind": "anomalies"}),
        (Stitcher(), {"kind": "stitch"}),
    ],
    ids=repr,
)
def test_tables_and_summaries_are_equal(api, estimator, params, tmp_path):
    file, reading = tmp_path / "input.csv", {}
    file.write_text(as_csv(nx.les_miserables_graph().edges))
    if isinstance(estimator, Stitcher):
        example_log(people=300).to_csv(file, index=False)
        reading = {"session_column": "session", "user_column": "user"}
    if isinstance(estimator, Classifier):
        params = params | {"labels": {name: len(name) % 2 for name in list(nx.les_miserables_graph())[:60]}}
    job = api.finish(api.upload(file.read_bytes(), **reading)["id"], **params)
    estimator.fit(file, params.get("labels"), **reading)
    assert job["summary"] | {"space": None} == estimator.summary_ | {"space": None}
    for table in job["files"]:
        estimator.export(tmp_path / "own.csv", table)
        assert (tmp_path / "own.csv").read_bytes() == api.http.get(f"/jobs/{job['id']}/files/{table}.csv").content


@pytest.fixture(scope="module")
def forecasts(api, tmp_path_factory):
    """Two files of directed events, a job on the earlier one, and a job that applies its model to the later one."""
    folder, rows = tmp_path_factory.mktemp("forecasts"), fan_events(500, fans=30, stars=15)
    graphs = []
    for name, count in {"earlier.csv": 400, "later.csv": 500}.items():
        (folder / name).write_text(events_csv(rows[:count]))
        graphs.append(api.upload((folder / name).read_bytes(), time_column="time", directed=True)["id"])
    fitted = api.finish(graphs[0], kind="links", horizon_days=3, repeats=True, seed=2)
    return folder, fitted, api.finish(graphs[1], kind="links", model=fitted["id"])


def predictions_csv(api, job):
    return api.http.get(f"/jobs/{job['id']}/files/predictions.csv").content


def test_a_forecast_is_equal_when_fitted_loaded_and_applied(api, forecasts, tmp_path):
    (folder, fitted_job, applied_job), reading = forecasts, {"time_column": "time", "directed": True}
    fitted = LinkPredictor(horizon_days=3, repeats=True, seed=2).fit(folder / "earlier.csv", **reading)
    fitted.save(tmp_path / "saved")
    loaded = load(tmp_path / "saved")
    applied = loaded.apply(folder / "later.csv", **reading)
    assert (loaded.horizon_days, loaded.repeats, loaded.summary_["split"]) == (3, True, "time")

    pairs = [("0", "30"), ("30", "0"), ("1", "2")]
    for predictor, job in [(fitted, fitted_job), (loaded, fitted_job), (applied, applied_job)]:
        assert predictor.summary_ == job["summary"]
        predictor.export(tmp_path / "predictions.csv")
        assert (tmp_path / "predictions.csv").read_bytes() == predictions_csv(api, job)
        assert predictor.links("4", k=20).to_dict("records") == api.about("links", 4, job=job["id"], k=20)["links"]
        reply = api.post("/links/score", job=job["id"], pairs=pairs, explain=True)
        assert predictor.score_pairs(pairs).tolist() == reply["scores"]
        assert predictor.explain_pairs(pairs) == reply["explanations"]


def test_the_command_gives_the_same_forecast(api, forecasts, monkeypatch):
    folder, fitted_job, applied_job = forecasts
    monkeypatch.chdir(folder)

    def links(arguments):
        ended = CliRunner().invoke(app, f"links {arguments} --time-column time --directed -o out.csv")
        assert ended.exit_code == 0, ended.output
        return ended.stdout

    printed, summary = links("earlier.csv --horizon-days 3 --repeats --seed 2 --save saved"), fitted_job["summary"]
    assert (folder / "out.csv").read_bytes() == predictions_csv(api, fitted_job)
    low, high = summary["recall_at_10_interval"]
    assert re.search(
        rf"honestone +{summary['recall_at_10']:.3f} +{low:.3f}\D+{high:.3f} +{summary['mrr']:.3f}", printed
    )
    likeliest = max(api.table(fitted_job["id"], "predictions"), key=lambda row: row["score"])
    assert re.search(rf"Probability\s+{likeliest['source']} +{likeliest['target']} +{likeliest['score']:.3f}", printed)

    assert json.loads(links("later.csv --model saved --json"))["summary"] == applied_job["summary"]
    assert (folder / "out.csv").read_bytes() == predictions_csv(api, applied_job)
