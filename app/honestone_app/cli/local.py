"""Run a command in this process: check what can be checked first, then read, fit, write and report."""

import csv
import json
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from honestone.errors import InputError
from honestone.estimators import load, read_graph
from honestone.estimators.base import Estimator
from honestone.estimators.by_kind import estimator_for
from honestone.estimators.inputs import GraphInput, read_ids
from honestone.estimators.labelling import check_writable
from honestone.estimators.saving import check_replaceable
from honestone.estimators.stitcher import Stitcher
from honestone.exports import format_for
from honestone.runtime.progress_bars import progress_bars
from honestone.tasks import KINDS
from honestone.tasks.console import Grid, Paragraph
from honestone.tasks.kind import Kind, Params
from honestone_app.cli import report
from honestone_app.cli.flags import ID_LISTS, READ_OPTIONS, as_flags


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
                check_replaceable(self.folder)
            if self.labelled:
                check_writable(self.labelled)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    def write(self, kind: Kind, estimator: Estimator, source: Path) -> None:
        if self.folder:
            estimator.save(self.folder)
        if self.file:
            estimator.export(self.file, self.table)
        if self.labelled and isinstance(estimator, Stitcher):
            estimator._labeller({}).write(source, self.labelled)
        written, fitted = [str(path) for path in (self.file, self.labelled, self.folder) if path], estimator._fitted
        if self.as_json:
            whole = {"kind": kind.name, "graph": fitted.input.report, "summary": fitted.summary, "written": written}
            print(json.dumps(whole))
        else:
            report.show_job(fitted.input.report, kind.task_type.describe(fitted.result), written)


def run_job(kind: Kind, arguments: dict[str, Any]) -> None:
    """`arguments` has the command's file, and the flags that were given."""
    take = arguments.pop
    file = take("file")
    outputs = Outputs(
        take("output", None), take("table", None), take("save", None), take("as_json", False), take("labelled", None)
    )
    reading = {name: take(name) for name in READ_OPTIONS & arguments.keys()}
    id_lists = {name: _file_or_ids(take(name)) for name in ID_LISTS.keys() & arguments.keys()}
    earlier = {name: _load(take(name), kind) for name in ("model", "previous") if name in arguments}
    params = _inherit(kind, earlier["model"], arguments) if "model" in earlier else arguments
    estimator = estimator_for(kind, params)
    outputs.check(kind, [file, *(value for value in (reading | id_lists).values() if isinstance(value, Path))])

    ids, source = {name: read_ids(name, listed) for name, listed in id_lists.items()}, _read(file, reading)
    task = estimator._task(source, **ids, **{name: loaded._fitted.result for name, loaded in earlier.items()})
    estimator.verbose = True
    estimator._run(source, task)
    estimator.verbose = False
    outputs.write(kind, estimator, file)


def neighbours(saved: Path, node: str, among: Path | None, explain: bool, as_json: bool, **query: Any) -> None:
    searched = _load(among, KINDS["embed"]) if among and not among.samefile(saved) else None
    embedder = _load(saved, KINDS["embed"])
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as raised:
        hits = embedder.neighbours(node, among=searched, explain=explain, **query).astype({"node": str})
    _warn(str(warning.message) for warning in raised)
    if as_json:
        print(json.dumps({"node": node, "neighbours": hits.to_dict("records")}))
    elif explain:
        report.show(line for hit in hits.itertuples(index=False) for line in _likeness(node, *hit))
    else:
        report.show([Grid(["Node", "Cosine"], list(hits.itertuples(index=False)))])


def infer(saved: Path, node: str, edges: list[str], features: list[str], **query: Any) -> None:
    """An edge is a line of CSV, so an id with a comma can be quoted."""
    if bare := [feature for feature in features if "=" not in feature]:
        raise typer.BadParameter(f"--feature takes NAME=VALUE, and {bare[0]!r} has no value.")
    cells = dict(feature.split("=", 1) for feature in features)
    with warnings.catch_warnings(action="ignore"):
        answer = load(saved).infer(node, list(csv.reader(edges)), cells, **query)
    _warn(answer["warnings"])
    print(json.dumps(answer))


def _likeness(node: str, neighbour: str, score: float, explanation: dict[str, Any]) -> Iterator[Paragraph]:
    in_common = explanation["shared_neighbours"]
    linked = "" if in_common is None else f". Nodes linked to both: {in_common:,}"
    yield Paragraph(f"{neighbour}, at a cosine of {score:.3f}{linked}")
    for shared in explanation["shared"]:
        yield Paragraph(f"Alike: {node} {shared['text']}.", indented=True)
    if difference := explanation["largest_difference"]:
        yield Paragraph(f"Least alike: {node} {difference['text']}.", indented=True)


def _inherit(kind: Kind, model: Estimator, flags: Params) -> Params:
    """Both sides are parsed first, so that the flag "8" equals the model's 8."""
    fitted = kind.parse(model._job_params()).flat()
    given = kind.parse({"method": fitted["method"], **flags}).flat()
    return kind.inherit(fitted, {name: given[name] for name in flags})


def _file_or_ids(text: str) -> Path | list[str]:
    is_file = os.path.isfile(text)  # noqa: PTH113, since `Path.is_file` raises on a list too long to be a name
    return Path(text) if is_file else [name for name in text.split(",") if name.strip()]


def _load(folder: Path, kind: Kind) -> Any:
    estimator = load(folder)
    if estimator._kind is not kind:
        raise InputError(f"{folder} was not saved by `honestone {kind.name}`. It holds a {type(estimator).__name__}.")
    return estimator


def _read(file: Path, options: Params) -> GraphInput:
    with progress_bars() as progress, warnings.catch_warnings(action="ignore"):
        progress("reading")
        source = read_graph(file, **options)
    _warn(source.report["warnings"])
    return source


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"Warning: {report.printable(as_flags(message))}", file=sys.stderr)
