"""Turn a request into a recorded, queued job. Whatever can be seen to be wrong now is refused now."""

import logging
import time
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from honestone.errors import InputError, OptionError
from honestone.tasks import KINDS
from honestone.tasks.kind import Params
from honestone.tasks.task import Task
from honestone_app.errors import NotFoundError, UnavailableError
from honestone_app.jobs.choose import succeeded_job
from honestone_app.jobs.memory import Estimate, least_bytes
from honestone_app.jobs.requests import JobRequest, parse_request
from honestone_app.jobs.tasks import DISTRIBUTED, EARLIER_JOBS, task_for
from honestone_app.service import TenantService
from honestone_app.store import TenantStore
from honestone_app.store.jobs import UNFINISHED, JobRecord
from honestone_app.store.requests import Requester

REFUSAL_SECONDS = 4  # how long a request waits to hear whether a worker refuses it

log = logging.getLogger(__name__)


def submit(request: JobRequest, service: TenantService, requester: Requester) -> JobRecord:
    store = service.store
    if job := store.jobs.earlier(requester):
        return job
    params, task = _resolve(request, service)
    needs = Estimate.of(task, params, service, request.distributed)
    needs.check()
    if needs.distributed:
        params = {**params, DISTRIBUTED: True}

    memory = needs.memory_bytes if needs.available_bytes or needs.distributed else least_bytes(task)
    least_stored = task.least_stored_bytes()
    job = store.jobs.add(request.graph, request.kind, dict(params), requester, request.alias, memory, least_stored)
    log.info("Job accepted", extra={"job": job.id})
    if service.delivery and service.delivery.was_up:  # otherwise recovery does it, and this request need not wait
        service.delivery.wake(1)
    if task.may_be_refused():
        with suppress(OperationalError, NotFoundError, UnavailableError):  # the job is recorded, whatever has followed
            _pass_on_refusal(job, store)
    return job


def estimate(request: JobRequest, service: TenantService) -> Estimate:
    params, task = _resolve(request, service)
    return Estimate.of(task, params, service, request.distributed).with_counting(task.counting_cost())


def _resolve(request: JobRequest, service: TenantService) -> tuple[Params, Task]:
    """The parameters to record, with aliases, the model's values and the defaults filled in; and the checked task."""
    store, kind = service.store, KINDS[request.kind]
    graph = store.graphs.open(request.graph)
    given = request.model_dump(mode="json", exclude=set(JobRequest.model_fields), exclude_unset=True)
    if given.get("protocol") == "paper" and given.get("model"):
        raise OptionError("The paper's protocol takes no `model`. Leave it out.")

    earlier = {
        name: _earlier_job(store, request, name, given[name]) for name in EARLIER_JOBS if given.get(name) is not None
    }
    inputs = {name: given.pop(name, None) for name in kind.inputs} | {name: job.id for name, job in earlier.items()}
    if "model" in earlier:
        given = dict(kind.inherit(earlier["model"].params, given))
    given |= inputs
    complete = parse_request({"graph": request.graph, "kind": kind.name, **given})
    params = complete.model_dump(mode="json", exclude=set(JobRequest.model_fields))
    if params.get("dimensions", 0) > (limit := service.settings.max_dimensions):
        raise OptionError(f"`dimensions` is limited to {limit} here (`max_dimensions`). Ask for fewer.")

    task = task_for(kind, given, graph, lambda name: store.jobs.open(earlier[name]).result, "pending", store)
    task.check()
    return params | task.options.model_dump(mode="json"), task


def _earlier_job(store: TenantStore, request: JobRequest, name: str, reference: str) -> JobRecord:
    if name != "embedding":
        return succeeded_job(store, reference, [request.kind])
    job = succeeded_job(store, reference, ["embed"])
    if job.graph != request.graph:
        raise InputError(f"`embedding` is of graph {job.graph}. Embed {request.graph}, and name that job.")
    return job


def _pass_on_refusal(job: JobRecord, store: TenantStore) -> None:
    """If a worker soon finds the job's input to be at fault, that is this request's error, and no job is left."""
    deadline = time.monotonic() + REFUSAL_SECONDS
    while job.status in UNFINISHED and time.monotonic() < deadline:
        time.sleep(0.02)
        job = store.jobs.get(job.id)
    for error_class in (InputError, OptionError):
        if job.error_code == error_class.code:
            store.jobs.delete(job)
            raise error_class(job.error)
