"""Turn a request into a recorded, queued job. Whatever can be seen to be wrong now is refused now."""

import logging
import time
from typing import Any

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.requirements import check_transfers
from honestone.errors import InputError
from honestone.tasks.classify.labels import enough, labels_by_name
from honestone.tasks.links.size import check_size
from honestone.tasks.stitching.needs import check_attributes
from honestone.tasks.stitching.sessions import log_of
from honestone_app.errors import BusyError
from honestone_app.jobs.choose import succeeded_job
from honestone_app.jobs.memory import Estimate
from honestone_app.jobs.requests import OnGraph
from honestone_app.service import Service
from honestone_app.store import Store
from honestone_app.store.jobs import UNFINISHED, Finished, JobRecord
from honestone_app.store.requests import Requester

# Parameters that belong to one run. A job that applies a model takes all the others from the model.
OWN_PARAMS = {"graph", "kind", "model", "embedding", "labels", "previous", "lookback_days"}
VERDICT_SECONDS = 4

log = logging.getLogger(__name__)


def submit(request: OnGraph, service: Service, asked: Requester) -> JobRecord:
    store, most_queued = service.store, service.settings.max_queued_jobs
    if job := store.jobs.earlier(asked):
        return job
    kind, params, graph = _resolve(request, service)
    Estimate.of(graph, kind, params, service).check()
    if sum(store.jobs.counts("queued").values()) >= most_queued:
        raise BusyError(f"{most_queued} jobs are waiting, which is the limit (`max_queued_jobs`). Try again later.")

    job = store.jobs.add(request.graph, kind, params, asked)
    log.info("Job accepted", extra={"job": job.id})
    if service.delivery:
        service.delivery.send([job])
    if params.get("roles") and params["roles"] > len(np.unique(graph.degrees)):
        _refuse_if_it_fails(job, store)
    return job


def estimate(request: OnGraph, service: Service) -> Estimate:
    kind, params, graph = _resolve(request, service)
    return Estimate.of(graph, kind, params, service)


def _resolve(request: OnGraph, service: Service) -> tuple[str, dict[str, Any], Graph]:
    """The job's kind, its parameters with aliases and its model's filled in, and its graph."""
    store, params = service.store, request.model_dump(mode="json", exclude={"graph"})
    graph, kind = store.files.read_graph(store.graphs.ready(request.graph).id), params.pop("kind")
    if params.get("dimensions", 0) > (most := service.settings.max_dimensions):
        raise InputError(f"`dimensions` is limited to {most} here (`max_dimensions`). Ask for fewer.")
    if kind == "stitch":
        log_of(graph)
    elif graph.edge_count == 0:
        raise InputError("This log's sessions have no values, so its graph has no edges. It can only be stitched.")
    if params.get("protocol") == "paper" and (params.get("model") or params.get("previous")):
        raise InputError("The paper's protocol takes no `model` or `previous`. Leave them out.")

    embedding = None
    if params.get("embedding") is not None:
        embedding = succeeded_job(store, params["embedding"], ["embed"])
        if embedding.graph != request.graph:
            raise InputError(f"`embedding` is of graph {embedding.graph}. Embed {request.graph}, and name that job.")
        params["embedding"] = embedding.id
    if params.get("previous") is not None:
        params["previous"] = succeeded_job(store, params["previous"], ["stitch"]).id

    if params.get("model") is not None:
        model = store.jobs.open(succeeded_job(store, params["model"], [kind]))
        params = _inherit(model.job, params, request.model_fields_set)
        _check_applies(model, embedding, graph)
    else:
        _check_fits(kind, params, request.model_fields_set, graph)
    return kind, params, graph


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
    if model.job.kind == "stitch":
        check_attributes(fitted, log_of(graph))
        return
    if embedding is not None:
        if (embedding.summary or {})["space"] != space:
            raise InputError(
                f"`embedding` is from another fit than the one that job {model.job.id} was trained on, so their "
                "vectors cannot be compared. Leave it out, or embed this graph with the original as `model`."
            )
        return
    check_transfers(fitted if model.job.kind == "embed" else fitted["embedding"], graph)
