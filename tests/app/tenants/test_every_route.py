"""Every route in `openapi.yaml`, with another tenant's id in each place that takes one.

A new route must be added to `ROUTES`, and a new parameter of free text to `IDS` or to `NOT_IDS`.
"""

from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from honestone.readers.options import ReadOptions
from tests.support.client import Api, refusal
from tests.support.in_process import InProcessService
from tests.support.tenants import SETTINGS, client

DOCUMENT = yaml.load((Path(__file__).parents[3] / "openapi.yaml").read_text(), yaml.CSafeLoader)
JSON, FORM = "application/json", "multipart/form-data"

# The least that each route needs beside its path and the id on trial.
ROUTES = {
    **{
        f"GET /{route}/{{node}}": {} for route in ("embeddings", "neighbours", "roles", "classes", "anomalies", "links")
    },
    **{f"POST /{route}/lookup": {"nodes": ["a"]} for route in ("embeddings", "neighbours", "links")},
    "POST /neighbours": {"vector": [1, 0]},
    "POST /infer": {"node": "new"},
    "POST /links/score": {"pairs": [["a", "b"]]},
    "GET /visitors": {"login": "ann"},
    "GET /visitors/{session}": {},
    "POST /graphs": {},
    "POST /graphs/preview": {},
    "GET /graphs": {},
    "GET /graphs/{graph}": {"wait": 1},
    "GET /graphs/{graph}/nodes": {},
    "GET /graphs/{graph}/subgraph": {},
    "POST /jobs": {},
    "POST /jobs/estimate": {},
    "GET /jobs": {},
    "GET /jobs/{job}": {"wait": 1},
    "GET /jobs/{job}/files/{file}": {},
    "GET /jobs/{job}/members": {"role": 0},
    "GET /jobs/{job}/misfits": {},
    "GET /jobs/{job}/map": {},
    "GET /jobs/{job}/ranking": {},
    "GET /jobs/{job}/measures/{node}": {},
    "POST /jobs/{job}/cancel": {},
    "GET /aliases": {},
    "GET /aliases/{name}": {},
    "PUT /aliases/{name}": {},
    # The owner's alias stops it from deleting its graph and its job, so that goes last.
    "DELETE /graphs/{graph}": {},
    "DELETE /jobs/{job}": {},
    "DELETE /aliases/{name}": {},
}
ROUTES_WITHOUT_IDS = {"GET /health", "GET /ready", "GET /metrics", "GET /tenant", "POST /graphs/rows"}

IDS = {
    **dict.fromkeys(("graph", "parent", "lineage"), ("graph",)),
    **dict.fromkeys(("job", "model", "embedding", "previous", "in", "roles", "measures"), ("job", "alias")),
    "name": ("alias",),
    "cursor": ("cursor",),
}
NEW_NAMES = {("POST /graphs", "name"), ("POST /graphs/preview", "name"), ("PUT /aliases/{name}", "name")}
NOT_IDS = {
    *("prefer", "Idempotency-Key", "alias", "file", "search", "where", "exclude", "type", "kind", "label"),
    *("node", "nodes", "around", "pairs", "edges", "remove", "like", "forget", "session", "id", "login"),
    *("features", "labels", "since", "uri", "by"),
    *ReadOptions.model_fields,
}


@dataclass(frozen=True)
class Holder:
    api: Api
    graph: str
    job: str
    alias: str
    cursor: str


@dataclass(frozen=True)
class Trial:
    route: str
    parameter: str
    media_type: str | None  # of the route's body
    fixed: dict  # the `kind` that selects one of several bodies, and the names of the ids that it requires

    def send(self, caller, value):
        method, path = self.route.split()
        own = {"graph": caller.graph, "job": caller.job}
        in_path = {**own, "node": "a", "session": "s", "name": "new", "file": "embeddings.csv", self.parameter: value}
        values = ROUTES[self.route] | {name: own.get(name, fixed) for name, fixed in self.fixed.items()}
        if f"{{{self.parameter}}}" not in path:
            values[self.parameter] = value
        if self.parameter == "in":
            values["job"] = caller.job
        if self.media_type == FORM:
            options = {"data": values, "files": {"file": b"c,d\n"}}
        else:
            options = {"json" if self.media_type else "params": values}
        return caller.api.http.request(method, path.format(**in_path), **options)


def variants(schema):
    if "$ref" in schema:
        return variants(DOCUMENT["components"]["schemas"].get(schema["$ref"].rpartition("/")[2], {}))
    return [each for option in schema["anyOf"] for each in variants(option)] if "anyOf" in schema else [schema]


def takes_free_text(schema):
    return any(
        takes_free_text(each["items"])
        if "items" in each
        else "string" in each.get("type", "") and not each.keys() & {"enum", "const"}
        for each in variants(schema)
    )


def ids_among(route, schemas):
    names = [name for name, schema in schemas.items() if takes_free_text(schema) and (route, name) not in NEW_NAMES]
    unknown = [name for name in names if name not in {*IDS, *NOT_IDS}]
    assert not unknown, f"Are these parameters of {route} ids? {unknown}"
    return [name for name in names if name in IDS]


def trials_of(route, operation):
    schemas = {parameter["name"]: parameter["schema"] for parameter in operation.get("parameters", [])}
    trials = [Trial(route, name, None, {}) for name in ids_among(route, schemas)]
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        for body in variants(content["schema"]):
            fixed = {name: field["const"] for name, field in body["properties"].items() if "const" in field}
            fixed.pop("method", None)  # one trial serves for all the methods of a kind
            fixed |= dict.fromkeys(IDS.keys() & body.get("required", []))
            trials += [Trial(route, name, media_type, fixed) for name in ids_among(route, body["properties"])]
    trials = [trial for place, trial in enumerate(trials) if trial not in trials[:place]]
    assert bool(trials) == (route not in ROUTES_WITHOUT_IDS), route
    assert route in ROUTES or not trials, f"This test does not know how to try {route}."
    return trials


def trials_in(paths):
    operations = {f"{method.upper()} {path}": each for path in paths for method, each in paths[path].items()}
    trials = [trial for route, operation in operations.items() for trial in trials_of(route, operation)]
    return sorted(trials, key=lambda trial: [*ROUTES].index(trial.route))


@pytest.fixture(scope="module")
def holders(tmp_path_factory):
    """Each has a result. The service then has no worker, so that the jobs which it accepts cost nothing."""
    folder, held = tmp_path_factory.mktemp("tenants"), {}
    with InProcessService(folder, **SETTINGS) as service:
        for name in ("north", "plain"):
            api = client(service, name)
            graph, _ = api.graph("a-b b-c"), api.graph("a-b")
            job = api.run(graph, dimensions=2, alias=f"{name}-live")
            held[name] = graph, job, f"{name}-live", api.get("/graphs", limit=1)["next"]
    with InProcessService(folder, worker=False, **SETTINGS) as service:
        yield {name: Holder(client(service, name), *ids) for name, ids in held.items()}


@pytest.mark.parametrize(("owner", "stranger"), [("north", "plain"), ("plain", "north")])
def test_another_tenants_id_is_answered_as_one_that_never_existed(holders, owner, stranger):
    owner, stranger, trials = holders[owner], holders[stranger], trials_in(DOCUMENT["paths"])
    assert ({trial.route for trial in trials}, {trial.parameter for trial in trials}) == ({*ROUTES}, {*IDS})
    for trial in trials:
        for kind in IDS[trial.parameter]:
            real, invented = getattr(owner, kind), "nobody:1" if kind == "cursor" else "nothing"
            said = refusal(trial.send(stranger, real), 404, "not_found")
            assert said == refusal(trial.send(stranger, invented), 404).replace(invented, real), trial
            # The owner gets further with the same request, so that 404 was about this id.
            assert said not in trial.send(owner, real).text, trial


@pytest.mark.parametrize(
    ("path", "parameter", "complaint"),
    [("/new", "job", "does not know how to try GET /new"), ("/graphs", "base", "ids. .'base'"), ("/new", "id", "/new")],
)
def test_a_new_route_or_parameter_is_noticed(path, parameter, complaint):
    with pytest.raises(AssertionError, match=complaint):
        trials_in({path: {"get": {"parameters": [{"name": parameter, "schema": {"type": "string"}}]}}})
