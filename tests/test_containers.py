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


def test_the_images_stages_depend_on_no_variable_of_the_builders():
    bases = re.findall(r"^FROM (\S+)", (FOLDER / "Dockerfile").read_text(), re.MULTILINE)
    assert set(bases) == {"python:3.11-slim-bookworm"}
