"""What can be checked of the container files without an engine or a cluster."""

import re
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from honestone_app.settings import Settings

FOLDER = Path(__file__).parents[1] / "docker"
KUBERNETES = FOLDER / "kubernetes"
SERVICES = yaml.safe_load((FOLDER / "compose.yaml").read_text())["services"]


def variables_in(lines):
    return dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))


@pytest.fixture(scope="module")
def kustomization():
    return yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())


@pytest.fixture(scope="module")
def resources(kustomization):
    return [each for name in kustomization["resources"] for each in yaml.safe_load_all((KUBERNETES / name).read_text())]


@pytest.fixture(scope="module")
def pods(resources):
    return {each["metadata"]["name"]: each["spec"]["template"] for each in resources if each["kind"] == "Deployment"}


def test_compose_passes_on_every_limit_and_waits_for_requests():
    limits = {f"HONESTONE_{name.upper()}" for name in Settings.model_fields if name.startswith("max_")}
    for service in (SERVICES["api"], SERVICES["worker"]):
        assert limits - service["environment"].keys() == set()
        assert int(service["stop_grace_period"].removesuffix("s")) > Settings.model_fields["shutdown_seconds"].default


def test_the_images_stages_depend_on_no_variable_of_the_builders():
    bases = re.findall(r"^FROM (\S+)", (FOLDER / "Dockerfile").read_text(), re.MULTILINE)
    assert set(bases) == {"python:3.11-slim-bookworm"}


def test_the_cluster_profile_points_at_its_own_services_and_publishes_none():
    variables = variables_in((FOLDER / "cluster.env").read_text().splitlines())
    profile = [variables.pop("COMPOSE_PROFILES")]
    added = {name: service for name, service in SERVICES.items() if service.get("profiles") == profile}
    assert added.keys() == {"store", "bucket", "dask-scheduler", "dask-worker"}
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["api"]
    assert variables.keys() <= SERVICES["api"]["environment"].keys()
    assert variables["HONESTONE_DASK_SCHEDULER"] in added["dask-worker"]["command"]
    assert all(name.startswith("AWS_") for name in added["dask-worker"]["environment"])


@pytest.mark.parametrize("version", ["1.30", "1.37"])
def test_the_manifests_fit_kubernetes_schema(resources, kustomization, version):
    assert {path.name for path in KUBERNETES.glob("*.yaml")} == {"kustomization.yaml", *kustomization["resources"]}
    assert {kubernetes_validate.validate(resource, version, strict=True) for resource in resources} == {version}
    misspelt = resources[0] | {"spec": resources[0]["spec"] | {"replica": 1}}
    with pytest.raises(kubernetes_validate.ValidationError, match="replica"):
        kubernetes_validate.validate(misspelt, version, strict=True)


def test_every_pod_has_probes_and_resources_and_every_service_a_pod(resources, pods):
    assert pods.keys() == {"api", "worker", "redis", "dask-scheduler", "dask-worker"}
    for pod in pods.values():
        [container] = pod["spec"]["containers"]
        assert {"readinessProbe", "livenessProbe"} <= container.keys()
        assert {"cpu", "memory"} <= container["resources"]["requests"].keys()
        assert "memory" in container["resources"]["limits"]
    for service in (each for each in resources if each["kind"] == "Service"):
        pod, [port] = pods[service["metadata"]["name"]], service["spec"]["ports"]
        assert service["spec"]["selector"] == pod["metadata"]["labels"]
        assert {"name": port["targetPort"], "containerPort": port["port"]} in pod["spec"]["containers"][0]["ports"]


def test_each_pod_gets_the_settings_that_compose_has_and_only_the_secrets_that_it_needs(kustomization, pods):
    maps = {each["name"]: variables_in(each["literals"]) for each in kustomization["configMapGenerator"]}
    secrets = variables_in((KUBERNETES / "secrets.example.env").read_text().splitlines())
    given = {}
    for name, pod in pods.items():
        [container] = pod["spec"]["containers"]
        keys = {each["valueFrom"]["secretKeyRef"]["key"] for each in container.get("env", []) if "valueFrom" in each}
        assert keys <= secrets.keys()
        names = keys.union(*(maps[each["configMapRef"]["name"]] for each in container.get("envFrom", [])))
        given[name] = {each for each in names if not each.startswith("AWS_")}
    assert given["api"] <= SERVICES["api"]["environment"].keys()
    assert given["api"] - given["worker"] == {"HONESTONE_API_KEYS"}
    assert given["dask-worker"] == given["dask-scheduler"] == given["redis"] == set()
