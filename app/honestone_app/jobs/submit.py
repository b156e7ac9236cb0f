"""Turn a request into a recorded, queued job. Whatever can be seen to be wrong now is refused now."""

import time
from typing import Any

import numpy as np

from honestone.classify.labels import enough, labels_by_name
from honestone.errors import InputError
from honestone.graph import Graph
from honestone.links.size import check_size
from honestone.needs import Needs
from honestone_app.jobs.choose import succeeded_job
from honestone_app.jobs.delivery import Delivery
from honestone_app.jobs.requests import OnGraph
from honestone_app.store import Store
from honestone_app.store.jobs import UNFINISHED, Finished, JobRecord

# Parameters that belong to one run. A job that applies a model takes all the others from the model.
OWN_PARAMS = {"graph", "kind", "model", "embedding", "labels"}
VERDICT_SECONDS = 4


def submit(request: OnGraph, store: Store, delivery: Delivery | None) -> JobRecord:
    graph_id = store.graphs.get(request.graph).id
    graph = store.files.read_graph(graph_id)
    params = request.model_dump(mode="json", exclude={"graph"})
    kind = params.pop("kind")

    embedding = None
    if params.get("embedding") is not None:
        embedding = succeeded_job(store, params["embedding"], ["embed"])
        if embedding.graph != graph_id:
            raise InputError(f"`embedding` is of graph {embedding.graph}. Embed graph {graph_id}, and name that job.")
        params["embedding"] = embedding.id

    if params.get("model") is not None:
        model = store.jobs.open(succeeded_job(store, params["model"], [kind]))
        params = _inherit(model.job, params, request.model_fields_set)
        _check_applies(model, embedding, graph)
    else:
        _check_fits(kind, params, request.model_fields_set, graph)

    job = store.jobs.add(graph_id, kind, params)
    if delivery:
        delivery.send([job])
    if params.get("roles") and params["roles"] > len(np.unique(graph.degrees)):
        _refuse_if_it_fails(job, store)
    return job


def _check_fits(kind: str, params: dict[str, Any], given: set[str], graph: Graph) -> None:
    if "use_features" in given and params["use_features"] and not graph.features:
        raise InputError("`use_features` needs features. Upload the graph with a `features` table.")
    if kind == "links":
        check_size(graph)
        if params["protocol"] == "paper" and "steps" in given:
            raise InputError("The paper's protocol chooses `steps` itself, from 1 to 4. Leave it out.")
    if kind == "classify":
        enough(graph.labels if params["labels"] is None else labels_by_name(graph, params["labels"]))


def _refuse_if_it_fails(job: JobRecord, store: Store) -> None:
    """Only a worker can tell whether a graph has more distinct vectors than degrees, so wait a little for its word."""
    deadline = time.monotonic() + VERDICT_SECONDS
    while job.status in UNFINISHED and time.monotonic() < deadline:
        time.sleep(0.02)
        job = store.jobs.get(job.id)
    if job.status == "failed":
        store.jobs.delete(job)
        raise InputError(job.error)


def _inherit(model: JobRecord, params: dict[str, Any], given: set[str]) -> dict[str, Any]:
    for name in sorted(given - OWN_PARAMS):
        if params[name] != model.params.get(name):
            raise InputError(f"`{name}` is fixed by the model, at {model.params.get(name)!r}. Leave it out.")
    return model.params | {name: params[name] for name in OWN_PARAMS & params.keys()} | {"model": model.id}


def _check_applies(model: Finished, embedding: JobRecord | None, graph: Graph) -> None:
    fitted, space = model.result.model, (model.job.summary or {}).get("space")
    if embedding is not None:
        if (embedding.summary or {})["space"] != space:
            raise InputError(
                f"`embedding` is from another fit than the one that job {model.job.id} was trained on, so their "
                "vectors cannot be compared. Leave it out, or embed this graph with the original as `model`."
            )
        return
    embedder = fitted if model.job.kind == "embed" else fitted["embedding"]
    if not embedder:
        raise InputError(
            f"Job {model.job.id} rests on the method `hone`, which cannot be applied to another graph: its vectors "
            "are tied to the graph that it was fitted on. Use `hone-role` or `graphstone`, which can."
        )
    Needs(**embedder["needs"]).check(graph)
