"""One attempt at an import, in a forked process: fetch, read and store a graph. It never opens the catalogue."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from honestone.readers.large import load_large_file
from honestone.readers.options import NODE_TABLES, ReadOptions
from honestone.readers.parsed import Loaded
from honestone.readers.versions.changes import Changes
from honestone.readers.versions.load import load_version
from honestone.runtime.progress import Progress
from honestone.runtime.spill import workspace
from honestone_app.errors import NotFoundError
from honestone_app.store.files import Files
from honestone_app.store.jobs import JobRecord
from honestone_app.uploads.fetching import InBucket, OnDisk, Origin, fetch
from honestone_app.uploads.plan import ImportPlan
from honestone_app.uploads.prefixes import Location, check_apart
from honestone_workers.attempt import Stopwatch
from honestone_workers.messages import Outcome, Report, Succeeded, outcome_of


@dataclass(frozen=True)
class Importer:
    job: JobRecord
    files: Files
    own_stores: Collection[Location]
    memory: int

    def __call__(self, report: Report) -> Outcome:
        """The summary of its success is the graph's report."""
        stopwatch = Stopwatch(report)
        try:
            folder = self.files.imports.folder(self.job.last_attempt.place)
            with workspace(folder, self.memory):
                loaded = self._load(ImportPlan.model_validate(self.job.params), folder, stopwatch)
            stopwatch("saving")
            self.files.imports.write_graph(self.job.last_attempt.place, loaded.graph)
            return Succeeded(loaded.report.model_dump(), [], stopwatch.timings())
        except Exception as error:
            return outcome_of(error, stopwatch.timings())

    def _load(self, plan: ImportPlan, folder: Path, progress: Progress) -> Loaded:
        origin = self._origin(plan)
        tables = self.files.imports.copy_tables(self.job.last_attempt.place) if plan.has_tables else {}
        edges, name = fetch(origin, folder, plan.limits, progress), origin.location.name
        node_tables = {part: path for part, path in tables.items() if part in NODE_TABLES}
        if plan.parent is None:
            return load_large_file(edges, ReadOptions(**plan.options), name, plan.limits, progress, **node_tables)
        progress("reading")
        try:
            parent = self.files.read_graph(plan.parent, is_patient=True)
        except NotFoundError:
            raise NotFoundError("The parent has been deleted.") from None
        changes = Changes(edges, tables.get("remove"), plan.since, node_tables, plan.options, name, plan.limits)
        return load_version(parent, changes)

    def _origin(self, plan: ImportPlan) -> Origin:
        location = Location.parse(plan.uri)
        check_apart(location, self.own_stores)  # this machine's data folder may be elsewhere than the API's
        if location.scheme == "s3":
            return InBucket(location)
        return OnDisk(location, list(map(Location.parse, plan.prefixes)), self.own_stores)
