"""From a job's parameters to the library's task. The API checks and estimates that task, and a worker runs it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.tasks.classify.labels import labels_by_name
from honestone.tasks.kind import Kind, Params
from honestone.tasks.task import Task
from honestone_app.store import Store, TenantStore

EARLIER_JOBS = ("model", "embedding", "previous")  # the parameters that name another job
DISTRIBUTED = "distributed"  # only a job that runs on the cluster has this parameter


def task_for(
    kind: Kind,
    params: Params,
    graph: Graph,
    result_of: Callable[[str], Result],
    job_id: str,
    store: Store | TenantStore,
) -> Task:
    """`result_of` opens the job that a parameter such as `model` names."""
    not_options = {*kind.inputs, DISTRIBUTED}
    options, method = kind.parse({name: value for name, value in params.items() if name not in not_options})
    if params.get("labels") is not None:
        graph = replace(graph, labels=labels_by_name(graph, params["labels"]))
    earlier: dict[str, Any] = {name: result_of(name) for name in EARLIER_JOBS if params.get(name) is not None}
    return kind.task_type(
        graph=graph,
        options=options,
        method=method,
        like=params.get("like"),
        forget=params.get("forget"),
        digest_secret=store.digest_secret if kind.reads_log else None,
        job_id=job_id,
        **earlier,
    )
