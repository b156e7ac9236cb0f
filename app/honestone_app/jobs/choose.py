"""Choose the job whose result answers a query."""

from collections.abc import Collection

from honestone.errors import OptionError
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store import TenantStore
from honestone_app.store.graphs import DEMO, DEMO_LOG
from honestone_app.store.jobs import UNFINISHED, JobRecord

MAX_LISTED_GRAPHS = 20
MAX_SEARCHED_JOBS = 100


def succeeded_job(store: TenantStore, reference: str, kinds: Collection[str] | None = None) -> JobRecord:
    """The job with this id or alias. With `kinds`, it must be of one of them, and have tables to query."""
    job = store.jobs.get(reference)
    if kinds and job.kind not in kinds:
        raise OptionError(f"Job {job.id} is of kind {job.kind}, and this needs one of kind {' or '.join(kinds)}.")
    if job.status in UNFINISHED:
        raise ConflictError(f"Job {job.id} is still {job.status}. Wait for it with GET /jobs/{job.id}?wait=60.")
    if job.status != "succeeded":
        raise ConflictError(f"Job {job.id} has no result: its status is {job.status}. {job.error or ''}".strip())
    if kinds and not job.tables:
        raise OptionError(f"Job {job.id} only repeated the paper's experiment, and has nothing but its summary.")
    return job


def choose_job(store: TenantStore, kinds: tuple[str, ...], reference: str | None, graph: str | None) -> JobRecord:
    """The job that `reference` names, or else the newest result of the first of `kinds` on `graph`."""
    if reference is not None:
        job = succeeded_job(store, reference, kinds)
        if graph not in (None, job.graph):
            raise OptionError(f"Job {job.id} is on graph {job.graph}, not {graph!r}. Give only one of the two.")
        return job

    kind = kinds[0]
    if graph is None:
        graph = _only_graph_with_result(store, kind)
    else:
        store.graphs.get(graph)  # raises if there is no such graph

    # With no result yet, `succeeded_job` tells the client to wait for an unfinished job.
    for status in ("succeeded", *UNFINISHED):
        for job in store.jobs.page(MAX_SEARCHED_JOBS, graph=graph, kind=kind, status=status):
            if job.params.get("protocol") != "paper":
                return succeeded_job(store, job.id)
    where = f" on graph {graph}" if graph else ""
    raise NotFoundError(f"No {kind} job has succeeded{where}. POST /jobs starts one.")


def _only_graph_with_result(store: TenantStore, kind: str) -> str | None:
    """The demo's graphs count only if no other graph has such a result."""
    graph_ids = store.jobs.graphs_with_result(kind)
    uploaded_ids = [graph_id for graph_id in graph_ids if graph_id not in (DEMO, DEMO_LOG)]
    candidates = uploaded_ids or graph_ids
    if len(candidates) > 1:
        listed = ", ".join(candidates[:MAX_LISTED_GRAPHS]) + (", ..." if len(candidates) > MAX_LISTED_GRAPHS else "")
        raise ConflictError(f"{len(candidates)} graphs have {kind} results: {listed}. Choose with `job` or `graph`.")
    return candidates[0] if candidates else None
