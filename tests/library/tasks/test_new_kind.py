"""The kind of job in docs/architecture.md, added to a copy of the library as that page says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import honestone

PAGE = Path(__file__).parents[3] / "docs" / "architecture.md"
# One process does it all, since each would have to import the copy.
PROGRAM = r"""
import re
from pathlib import Path

from typer.testing import CliRunner

import honestone
from honestone_app.cli import app
from tests.support.client import refusal
from tests.support.in_process import InProcessService

(edges := Path("edges.csv")).write_text("source,target\nhub,a\nhub,b\nhub,c\na,b\n")

with InProcessService(Path.cwd()) as service:
    api = service.api
    graph = api.upload(edges.read_text())["id"]
    job = api.finish(graph, kind="hubs", min_degree=3)
    assert (job["summary"], api.table(job["id"], "hubs")) == ({"hubs": 1}, [{"node": "hub", "degree": 3}])
    assert "`min_degree`" in refusal(api.try_job(graph, kind="hubs", min_degree=0), 422)
    assert api.post("/jobs/estimate", graph=graph, kind="hubs")["memory_bytes"] == 250_000_000 + 2 * 8 * 4
    assert {"HubsRequest", "HubsSummary"} <= api.get("/openapi.json")["components"]["schemas"].keys()

ended = CliRunner().invoke(app, "hubs edges.csv --min-degree 2 --save saved", catch_exceptions=False)
assert re.search("hubs +3", ended.stdout), ended.output
refitted = honestone.load("saved").set_params(min_degree=3).fit(edges)
assert refitted.table().to_dict("records") == [{"node": "hub", "degree": 3}]
"""


def copy_with_the_new_kind(root):
    shutil.copytree(Path(honestone.__file__).parent, root / "honestone")
    (root / "honestone/tasks/hubs").mkdir()
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE.read_text(), re.DOTALL):
        (root / path).write_text(code)
    listing = root / "honestone/tasks/__init__.py"
    listing.write_text(listing.read_text().replace("FOLDERS = [\n", 'FOLDERS = [\n    "hubs",\n'))


def test_it_has_a_request_model_a_worker_an_estimate_a_command_and_an_estimator(tmp_path):
    copy_with_the_new_kind(tmp_path)
    paths = [tmp_path, PAGE.parents[1], *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    subprocess.run([sys.executable, "-c", PROGRAM], env=environment, cwd=tmp_path, check=True)
