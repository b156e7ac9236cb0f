"""Submit, watch, stop and delete jobs, and download their tables."""

from codecs import BOM_UTF8
from datetime import datetime
from itertools import chain
from typing import Annotated, Any, Self, Union

from fastapi import Body, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from honestone.exports import export, formats_of, origin_of
from honestone.tasks import KINDS
from honestone.tasks.kind import Params
from honestone_app.api.downloads import ORIGIN_HEADERS, download_headers
from honestone_app.api.fields import IdempotencyKey, JobInPath, StoredBytes, example, requester_of
from honestone_app.api.paging import Page, Paging
from honestone_app.api.problems import ErrorCode
from honestone_app.api.protocol import public_path
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.api.streaming import Download
from honestone_app.api.waiting import Wait
from honestone_app.demo import DEMO, DEMO_LABELS, DEMO_LOG
from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.jobs.choose import succeeded_job
from honestone_app.jobs.memory import Estimate
from honestone_app.jobs.requests import AnyJobRequest
from honestone_app.jobs.submit import estimate, submit
from honestone_app.store.jobs import JobProgress, JobRecord, Status

router = new_router("jobs")

MEDIA_TYPES = {
    "parquet": "application/vnd.apache.parquet",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain",
    "graphml": "application/graphml+xml",
}
EXAMPLE_PARAMS: dict[str, Params] = {"classify": {"labels": DEMO_LABELS}}
EXAMPLES: dict[str, Any] = {
    **{
        name: {
            "summary": kind.about,
            "value": {"graph": DEMO_LOG if kind.reads_log else DEMO, "kind": name, **EXAMPLE_PARAMS.get(name, {})},
        }
        for name, kind in KINDS.items()
    },
    "hone": {"summary": "Embed as the HONE paper does.", "value": {"graph": DEMO, "method": "hone", "variant": "P"}},
    "graphstone": {"summary": "Embed with GraphSTONE.", "value": {"graph": DEMO, "method": "graphstone"}},
    "model": {"summary": "Apply an earlier job's model.", "value": {"graph": DEMO, "model": DEMO}},
}

AnySummary: Any = Union[*(summary for kind in KINDS.values() for summary in kind.summaries)]


class Job(BaseModel):
    id: str
    graph: str
    kind: str
    params: dict[str, Any] = Field(description="With the defaults filled in.")
    alias: str | None = Field(description="The alias that it was submitted with, wherever that leads now.")
    status: Status
    progress: JobProgress | None
    timings: dict[str, float] = Field(description="Seconds spent in each stage.")
    summary: AnySummary | None = Field(description="Its figures, once it has succeeded. Each kind has its own.")
    files: dict[str, list[str]] = Field(description="Each table's addresses, one per format.")
    error: str | None
    error_code: ErrorCode | None = Field(description="The kind of `error`.")
    stored_bytes: StoredBytes
    created_by: str | None = Field(description="The name of the API key.")
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None

    @classmethod
    def of(cls, job: JobRecord, request: Request) -> Self:
        folder = public_path(request, f"/jobs/{job.id}/files")
        files = {name: [f"{folder}/{name}.{form}" for form in formats_of(name)] for name in job.tables}
        return cls.model_validate(vars(job) | {"files": files})


JobBody = Annotated[AnyJobRequest, Body(openapi_examples=EXAMPLES)]


@router.post("/jobs", status_code=202)
def submit_job(
    body: JobBody, request: Request, response: Response, service: CurrentService, key: IdempotencyKey = None
) -> Job:
    """The job is recorded before this answers. Wait for it with `GET /jobs/{job}?wait=60`."""
    job = submit(body, service, requester_of(request, key, body.model_dump_json()))
    response.headers["Location"] = public_path(request, f"/jobs/{job.id}")
    return Job.of(job, request)


@router.post("/jobs/estimate")
def estimate_job(body: JobBody, service: CurrentService) -> Estimate:
    """The memory that this job would need, and its time to count motifs. Nothing is started."""
    return estimate(body, service)


@router.get("/jobs")
def list_jobs(
    request: Request,
    service: CurrentService,
    paging: Paging,
    graph: str | None = None,
    kind: str | None = None,
    status: Status | None = None,
) -> Page[Job]:
    """Newest first."""
    if graph is not None:
        service.store.graphs.get(graph)
    jobs = service.store.jobs.page(paging.limit + 1, paging.number, graph=graph, kind=kind, status=status)
    return paging.page_of(jobs, lambda job: Job.of(job, request), lambda job: job.number)


@router.get("/jobs/{job}")
async def get_job(job: JobInPath, request: Request, wait: Wait = 0) -> Job:
    return Job.of(await request.app.state.job_watcher.wait(request, job, wait), request)


@router.post("/jobs/{job}/cancel")
def cancel_job(job: str, request: Request, service: CurrentService) -> Job:
    """Stop a job that is queued or running."""
    service.store.jobs.cancel(service.store.jobs.get(job).id)
    record = service.store.jobs.get(job)
    if record.status != "cancelled":
        raise ConflictError(f"Job {record.id} has already {record.status}. DELETE removes it.")
    return Job.of(record, request)


@router.delete("/jobs/{job}", status_code=204)
def delete_job(job: str, service: CurrentService) -> None:
    """Stop the job if need be, and remove it and its files. An aliased job is kept, with a 409."""
    service.store.jobs.delete(service.store.jobs.get(job))
    service.results.notice_changes()


@router.get(
    "/jobs/{job}/files/{file}",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}, "headers": ORIGIN_HEADERS}},
)
def download_table(
    job: JobInPath,
    file: Annotated[str, Path(openapi_examples=example("embeddings.csv"))],
    request: Request,
    service: CurrentService,
    named: Annotated[
        bool, Query(description="For a browser: name the file after its graph, and mark a CSV as UTF-8 for Excel.")
    ] = False,
) -> StreamingResponse:
    """A table as `.parquet`, `.csv` or `.xlsx`; embeddings as word2vec's `.txt`; roles with the graph as `.graphml`."""
    record = succeeded_job(service.store, job)
    offered = {f"{name}.{form}": (name, form) for name in record.tables for form in formats_of(name)}
    if file not in offered:
        raise NotFoundError(f"Job {record.id} has no file {file!r}. It has: {', '.join(offered)}.")
    name, form = offered[file]
    finished = service.store.jobs.open(record)
    origin = origin_of(finished.result, job=record.id, graph=record.graph)
    content = export(finished.graph, finished.result, name, form, origin)
    if named and form == "csv":  # only then, since a program may take the mark for a part of the first column's name
        content = chain([BOM_UTF8], content)
    headers = download_headers(origin, file, service.store.graphs.get(record.graph).name if named else None)
    return Download(content, request.app.state.downloads, headers, MEDIA_TYPES[form])
