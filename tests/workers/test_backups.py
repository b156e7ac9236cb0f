"""The manual's steps for PostgreSQL, as they are printed."""

import os
import re
import subprocess
from pathlib import Path

from tests.support.servers import program
from tests.support.victims import JOB, WORKER_BYTES

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


def follow(tool, folder, **variables):
    blocks = re.findall(r"^```bash\n(.*?)^```", MANUAL.read_text(), re.DOTALL | re.MULTILINE)
    (script,) = [block for block in blocks if tool in block]
    path = f"{Path(program(tool)).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-euc", script], cwd=folder, env={"PATH": path, **variables}, check=True)


def test_a_dump_of_a_running_service_restores(shared, postgres, start_service, tmp_path):
    shared.api.call("PUT", "/aliases/backed-up", json={"job": shared.first_job})
    paths = ("/graphs", "/aliases", "/jobs/backed-up", "/neighbours/1?job=backed-up")
    replies = [shared.api.call("GET", path) for path in paths]
    unfinished = shared.start_job()[0], shared.api.submit(shared.graph, **JOB)
    follow(
        "pg_dump", tmp_path, HONESTONE_DATABASE_URL=shared.settings["database_url"], HONESTONE_DATA=shared.service.data
    )
    for job in reversed(unfinished):
        shared.api.call("DELETE", f"/jobs/{job}")

    empty = postgres.new_database()
    follow("pg_restore", tmp_path, HONESTONE_DATABASE_URL=empty, HONESTONE_DATA=tmp_path / "data")
    restored = start_service(database_url=empty, lost_after_seconds=0.9, max_job_bytes=WORKER_BYTES).api
    assert [restored.call("GET", path) for path in paths] == replies
    assert [restored.wait(job)["status"] for job in unfinished] == ["succeeded"] * 2
    assert restored.finish(restored.graph("a-b b-c"))["summary"]["rank"] > 0
