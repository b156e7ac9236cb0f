"""Which result a query means."""

from collections.abc import Collection

from honestone.errors import InputError
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.store import Store
from honestone_app.store.graphs import DEMO, DEMO_LOG
from honestone_app.store.jobs import UNFINISHED, JobRecord


def succeeded_job(store: Store, reference: str, kinds: Collection[str] | None = None) -> JobRecord:
    job = store.jobs.get(reference)
    if kinds and job.kind not in kinds:
        raise InputError(f"Job {job.id} is of kind {job.kind}, and this needs one of kind {' or '.join(kinds)}.")
    if job.status in UNFINISHED:
        raise ConflictError(f"Job {job.id} is still {job.status}. Wait for it with GET /jobs/{job.id}?wait=60.")
    if job.status != "succeeded":
        raise ConflictError(f"Job {job.id} has no result: its status is {job.status}. {job.error or ''}".strip())
    if kinds and not job.tables:
        raise InputError(f"Job {job.id} only repeated the paper's experiment, and has nothing but its summary.")
    return job


def choose_job(store: Store, kinds: tuple[str, ...], reference: str | None, graph: str | None) -> JobRecord:
    """The job named, else the newest result of the first kind on `graph`, else on the only graph that has one."""
    if reference is not None:
        job = succeeded_job(store, reference, kinds)
        if graph not in (None, job.graph):
            raise InputError(f"Job {job.id} is on graph {job.graph}, not {graph!r}. Give only one of the two.")
        return job

    kind = kinds[0]
    if graph is not None:
        store.graphs.get(graph)
    else:
        found = store.jobs.graphs_with_result(kind)
        found = [candidate for candidate in found if candidate not in (DEMO, DEMO_LOG)] or found
        if len(found) > 1:
            listed = ", ".join(found[:20]) + (", ..." if len(found) > 20 else "")
            raise ConflictError(f"{len(found)} graphs have {kind} results: {listed}. Choose with `job` or `graph`.")
        graph = found[0] if found else None

    for status in ("succeeded", *UNFINISHED):
        for job in store.jobs.page(100, graph=graph, kind=kind, status=status):
            if job.params.get("protocol") != "paper":
                return succeeded_job(store, job.id)
    raise NotFoundError(f"No {kind} job has succeeded{f' on graph {graph}' if graph else ''}. POST /jobs starts one.")
