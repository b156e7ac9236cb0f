"""What can be checked of the container files without an engine."""

import re
from pathlib import Path

import yaml

from honestone_app.settings import Settings

FOLDER = Path(__file__).parents[1] / "docker"


def test_compose_passes_on_every_limit_and_waits_for_requests():
    limits = {f"HONESTONE_{name.upper()}" for name in Settings.model_fields if name.startswith("max_")}
    services = yaml.safe_load((FOLDER / "compose.yaml").read_text())["services"]
    for service in (services["api"], services["worker"]):
        assert limits - service["environment"].keys() == set()
        assert int(service["stop_grace_period"].removesuffix("s")) > Settings.model_fields["shutdown_seconds"].default


def test_the_image_has_a_stage_even_if_the_builder_names_no_architecture():
    dockerfile = (FOLDER / "Dockerfile").read_text()
    assert not re.search("^ARG TARGETARCH", dockerfile, re.MULTILINE)
    (default,) = re.findall(r"^FROM for-\$\{TARGETARCH:-(\w+)\}", dockerfile, re.MULTILINE)
    assert f" AS for-{default}\n" in dockerfile
