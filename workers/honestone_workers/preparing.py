"""From a claimed job to its task, with everything that it reads already open."""

import time
from dataclasses import dataclass, replace

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.motifs.census import Census, census_bytes, count_orbits
from honestone.tasks import KINDS
from honestone.tasks.task import Task
from honestone_app.errors import NotFoundError, UnavailableError
from honestone_app.jobs.tasks import task_for
from honestone_app.store import Store
from honestone_app.store.files import Files
from honestone_app.store.jobs import JobRecord

# Motif counts are kept if they took longer to make than this rate would take to write them. It is a few times
# slower than a disk, since there may be no later job to repay the writing.
SAVED_BYTES_A_SECOND = 75e6
MIN_COUNTING_SECONDS = 1


@dataclass(frozen=True)
class PreparedJob:
    record: JobRecord
    task: Task
    files: Files
    memory: int  # the bytes that it may use


def prepare(job: JobRecord, store: Store, memory: int) -> PreparedJob:
    def result_of(name: str) -> Result:
        try:
            return store.jobs.open(store.jobs.get(job.params[name])).result
        except NotFoundError:
            raise NotFoundError(f"Its `{name}`, job {job.params[name]}, was deleted before it could start.") from None

    try:
        graph = store.files.read_graph(job.graph)
    except NotFoundError:  # if it was deleted then so was the job, and nobody reads this
        raise UnavailableError(f"The files of graph {job.graph} are missing from the worker's data folder.") from None
    task = task_for(KINDS[job.kind], job.params, graph, result_of, job.id, store)
    task = replace(task, count_orbits=lambda graph: kept_counts(graph, job, store.files))
    return PreparedJob(job, task, store.files, memory)


def kept_counts(graph: Graph, job: JobRecord, files: Files) -> Census:
    """The motif counts of the job's graph, which are kept for its later jobs if they were slow to make."""
    if census := files.read_counts(job.graph):
        return census
    started, census = time.perf_counter(), count_orbits(graph)
    if time.perf_counter() - started > max(MIN_COUNTING_SECONDS, census_bytes(graph) / SAVED_BYTES_A_SECOND):
        files.write_counts(job.last_attempt, census)
    return census
