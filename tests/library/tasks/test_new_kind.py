"""The kind of job in docs/architecture.md, added to a copy of the library as that page says."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import honestone
from tests.support.client import refusal
from tests.support.servers import BIN, Deployment

PAGE = Path(__file__).parents[3] / "docs" / "architecture.md"
EDGES = "source,target\nhub,a\nhub,b\nhub,c\na,b\n"


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment of a process that imports the copy."""
    root = tmp_path_factory.mktemp("extended")
    shutil.copytree(Path(honestone.__file__).parent, root / "honestone")
    (root / "honestone/tasks/hubs").mkdir()
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE.read_text(), re.DOTALL):
        (root / path).write_text(code)
    listing = root / "honestone/tasks/__init__.py"
    listing.write_text(listing.read_text().replace("FOLDERS = [\n", 'FOLDERS = [\n    "hubs",\n'))
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))}


def test_it_has_a_request_model_a_worker_and_an_estimate(extended, tmp_path):
    service = Deployment(tmp_path)
    service.environment |= extended
    with closing(service.start()):
        api = service.api
        graph = api.upload(EDGES)["id"]
        job = api.finish(graph, kind="hubs", min_degree=3)
        assert (job["summary"], api.table(job["id"], "hubs")) == ({"hubs": 1}, [{"node": "hub", "degree": 3}])
        assert "`min_degree`" in refusal(api.try_job(graph, kind="hubs", min_degree=0), 422)
        assert api.post("/jobs/estimate", graph=graph, kind="hubs")["memory_bytes"] == 250_000_000 + 2 * 8 * 4
        assert {"HubsRequest", "HubsSummary"} <= api.get("/openapi.json")["components"]["schemas"].keys()


def test_it_has_a_command_and_an_estimator(extended, tmp_path):
    def run(*command):
        return subprocess.check_output(command, env=os.environ | extended, cwd=tmp_path, text=True)

    (tmp_path / "edges.csv").write_text(EDGES)
    assert re.search(r"hubs +3", run(BIN / "honestone", "hubs", "edges.csv", "--min-degree", "2", "--save", "saved"))
    refit = (
        "import honestone; print(honestone.load('saved').set_params(min_degree=3).fit('edges.csv').table().to_json())"
    )
    assert json.loads(run(sys.executable, "-c", refit)) == {"node": {"0": "hub"}, "degree": {"0": 3}}
