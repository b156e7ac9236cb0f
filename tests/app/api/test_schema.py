"""schemathesis, seeded: no request gets a 500, or a reply that `openapi.yaml` does not describe."""

import subprocess
from pathlib import Path

from tests.support.servers import BIN

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Requests may name real things, and must not wait on them.
CONFIG = """
[parameters]
"query.wait" = 0
"""


def test_generated_requests(deploy, tmp_path):
    service = deploy(arguments=["--demo"], max_queued_jobs=5, max_job_seconds=20)
    service.wait_for_demo()
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    schema = Path(__file__).parents[3] / "openapi.yaml"
    options = f"--url {service.api.address} --seed 0 --max-examples 12 --checks {CHECKS} --phases examples,fuzzing"
    run = subprocess.run(
        [BIN / "schemathesis", "run", schema, *options.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout[-6000:]
    assert '"level":"error"' not in service.log.read_text()
