"""From a claimed job to its task. All that it needs of the catalogue is read before the job's process is forked."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.motifs.census import Census, census_bytes, count_orbits
from honestone.tasks import KINDS
from honestone.tasks.task import Task
from honestone_app.errors import NotFoundError, UnavailableError
from honestone_app.jobs.tasks import EARLIER_JOBS, task_for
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
    make_task: Callable[[Graph], Task]
    files: Files
    memory: int  # the bytes that it may use

    @cached_property
    def stored_graph(self) -> Graph:
        """For as long as this is kept, its files stay on this machine's disk."""
        try:
            return self.files.read_graph(self.record.graph, is_patient=True)
        except NotFoundError:  # if it was deleted then so was the job, and nobody reads this
            raise UnavailableError(f"The worker cannot find the files of graph {self.record.graph}.") from None

    @cached_property
    def task(self) -> Task:
        return self.make_task(self.stored_graph)


def prepare(job: JobRecord, store: Store, memory: int) -> PreparedJob:
    earlier = {}
    for name in filter(job.params.get, EARLIER_JOBS):
        with _deletion_explained(job, name):
            earlier[name] = store.jobs.get(job.params[name])

    def result_of(name: str) -> Result:
        with _deletion_explained(job, name):
            return store.jobs.open(earlier[name], is_patient=True).result

    def make_task(graph: Graph) -> Task:
        task = task_for(KINDS[job.kind], job.params, graph, result_of, job.id, store)
        return replace(task, count_orbits=lambda graph: kept_counts(graph, job, store.files))

    prepared = PreparedJob(job, make_task, store.files, memory)
    if not store.files.may_download:  # which would stop the worker's heartbeats, and is left to the job's process
        _ = prepared.task  # here, what it imports and builds serves later jobs too
    return prepared


@contextmanager
def _deletion_explained(job: JobRecord, name: str) -> Iterator[None]:
    try:
        yield
    except NotFoundError:
        raise NotFoundError(f"Its `{name}`, job {job.params[name]}, was deleted before it could start.") from None


def kept_counts(graph: Graph, job: JobRecord, files: Files) -> Census:
    """The motif counts of the job's graph, which are kept for its later jobs if they were slow to make."""
    if census := files.read_counts(job.graph):
        return census
    started, census = time.perf_counter(), count_orbits(graph)
    if time.perf_counter() - started > max(MIN_COUNTING_SECONDS, census_bytes(graph) / SAVED_BYTES_A_SECOND):
        files.write_counts(job.last_attempt, census)
    return census
