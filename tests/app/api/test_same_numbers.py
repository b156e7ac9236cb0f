"""The library gives what the service gives."""

import networkx as nx
import pytest

from honestone import HONE, Classifier, GraphSTONE, HONERole, LinkPredictor, Roles, Stitcher, example_log
from tests.support.client import as_csv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("estimator", "params"),
    [
        (HONERole(), {}),
        (HONE(seed=2, diffusion=True), {"method": "hone", "seed": 2, "diffusion": True}),
        (GraphSTONE(training_steps=5), {"method": "graphstone", "training_steps": 5}),
        (Roles(), {"kind": "roles"}),
        (LinkPredictor(seed=1), {"kind": "links", "seed": 1}),
        (Classifier(train_share=0.5), {"kind": "classify", "train_share": 0.5}),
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
