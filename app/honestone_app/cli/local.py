"""Run a job in this process: check what can be checked first, then read, fit, write and report."""

import json
import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import typer

from honestone.data.drift import ModelSummary
from honestone.data.result import Result
from honestone.errors import InputError
from honestone.exports import export_file, format_for, table_named
from honestone.readers.large import load_own_file
from honestone.readers.options import NO_LIMITS, NODE_TABLES, ReadOptions
from honestone.readers.parsed import Loaded
from honestone.runtime.progress_bars import progress_bars
from honestone.runtime.spill import scratch_folder
from honestone.tasks.drift.words import describe_drift
from honestone.tasks.kind import Kind, Params
from honestone_app.cli import report
from honestone_app.cli.flags import ID_LISTS, READ_OPTIONS
from honestone_app.cli.job_commands import saved_results
from honestone_app.cli.shortcuts import import_task, interpreted_if_tiny
from honestone_app.errors import UnavailableError

S3 = "s3://"


@dataclass(frozen=True)
class Outputs:
    file: Path | None
    table: str | None
    folder: Path | None
    as_json: bool
    labelled: Path | None  # for a copy of a log's rows, with their visitors

    def check(self, kind: Kind, inputs: list[Path]) -> None:
        """To be called before the work, which may be long."""
        if kind.needs_output and not (self.file or self.folder):
            raise typer.BadParameter(f"Say where the {kind.tables[0]} go, with -o FILE or --save FOLDER.")
        if self.table not in (None, *kind.tables):
            raise typer.BadParameter(f"--table is one of: {', '.join(kind.tables)}.")
        for file in (self.file, self.labelled):
            if file and file.exists() and any(map(file.samefile, inputs)):
                raise typer.BadParameter(f"{file} is an input, and would be overwritten.")
        if self.file and self.labelled and self.file.resolve() == self.labelled.resolve():
            raise typer.BadParameter("-o and --labelled need different files.")
        try:
            if self.file:
                format_for(self.file, self.table or kind.tables[0])
            if self.folder:
                saved_results().check_replaceable(self.folder)
            if self.labelled:
                saved_results().check_writable(self.labelled)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    def write(self, kind: Kind, params: Params, source: Path, loaded: Loaded, result: Result) -> list[str]:
        """Returns the paths that were written."""
        if self.folder:
            saved_results().save(self.folder, kind, params, loaded, result)
        if self.file:
            export_file(loaded.graph, result, table_named(result, self.table), self.file)
        if self.labelled:
            saved_results().Labeller(loaded.graph.log, result, {}).write(source, self.labelled)
        return [str(path) for path in (self.file, self.labelled, self.folder) if path]


def run_job(kind: Kind, arguments: dict[str, Any]) -> None:
    """`arguments` has the command's file, and the flags that were given."""
    with ExitStack() as copies:
        _run_job(kind, arguments, copies)


def _run_job(kind: Kind, arguments: dict[str, Any], copies: ExitStack) -> None:
    take = arguments.pop
    source: str = take("file")
    outputs = Outputs(
        take("output", None), take("table", None), take("save", None), take("as_json", False), take("labelled", None)
    )
    reading = {name: take(name) for name in READ_OPTIONS & arguments.keys()}
    id_lists = {name: _file_or_ids(take(name)) for name in ID_LISTS.keys() & arguments.keys()}
    folders: dict[str, Path] = {name: take(name) for name in ("model", "previous") if name in arguments}
    inputs: dict[str, Any] = {name: saved_results().result_in(folder, kind) for name, folder in folders.items()}
    params = saved_results().inherited_params(folders["model"], kind, arguments) if "model" in folders else arguments
    options, method = kind.parse(params)
    paths = [value for value in (reading | id_lists).values() if isinstance(value, Path)]
    outputs.check(kind, paths if source.startswith(S3) else [Path(source), *paths])

    inputs |= {name: saved_results().read_ids(name, listed) for name, listed in id_lists.items()}
    task_type = import_task(kind)
    file = _fetched(source, copies) if source.startswith(S3) else Path(source)
    loaded, secret = _read(file, Path(source).name, reading), os.environ.get("HONESTONE_DIGEST_SECRET")
    task = task_type(graph=loaded.graph, options=options, method=method, digest_secret=secret, **inputs)
    with interpreted_if_tiny(kind, task), progress_bars() as progress:
        task.check()
        result = replace(task, progress=progress).run()
    _report(kind, loaded, result, outputs.write(kind, params, file, loaded, result), outputs.as_json)


def _file_or_ids(text: str) -> Path | list[str]:
    is_file = os.path.isfile(text)  # noqa: PTH113, since `Path.is_file` raises on a list too long to be a name
    return Path(text) if is_file else [name for name in text.split(",") if name.strip()]


def _fetched(uri: str, copies: ExitStack) -> Path:
    """With the user's own AWS_* variables."""
    from honestone_app.uploads.fetching import InBucket, fetch  # the S3 client is slow to import
    from honestone_app.uploads.prefixes import Location

    try:
        origin = InBucket(Location.parse(uri))
    except ValueError as error:
        raise typer.BadParameter(f"FILE: {error}.") from None
    try:
        with progress_bars() as progress:
            return fetch(origin, Path(copies.enter_context(scratch_folder())), NO_LIMITS, progress)
    except UnavailableError as error:
        raise InputError(str(error)) from None


def _read(file: Path, name: str, flags: Params) -> Loaded:
    tables = {name: path for name, path in flags.items() if name in NODE_TABLES}
    options = ReadOptions(**{name: value for name, value in flags.items() if name not in NODE_TABLES})
    with progress_bars() as progress:
        progress("reading")
        loaded = load_own_file(file, options, name, progress, **tables)
    report.warn(loaded.report.warnings)
    return loaded


def _report(kind: Kind, loaded: Loaded, result: Result, written: list[str], as_json: bool) -> None:
    reading = loaded.report.model_dump()
    drift = result.summary.drift if isinstance(result.summary, ModelSummary) else None
    if as_json:
        summary = result.summary.model_dump(mode="json")
        print(json.dumps({"kind": kind.name, "graph": reading, "summary": summary, "written": written}))
    else:
        report.show_job(reading, [*kind.task_type.describe(result), *describe_drift(drift)], written)
    if drift and drift.refit:
        report.warn([drift.verdict])
