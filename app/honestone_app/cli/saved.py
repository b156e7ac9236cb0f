"""The commands and flags that work through the estimators, such as all that save a result or read a saved one."""

import csv
import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from honestone.data.result import Result
from honestone.errors import InputError
from honestone.estimators import load
from honestone.estimators.base import Fitted
from honestone.estimators.by_kind import estimator_for
from honestone.estimators.inputs import GraphInput, read_ids
from honestone.estimators.labelling import Labeller, check_writable
from honestone.estimators.saving import check_replaceable
from honestone.readers.parsed import Loaded
from honestone.tasks import KINDS
from honestone.tasks.console import Grid, Paragraph
from honestone.tasks.kind import Kind, Params
from honestone_app.cli import report

__all__ = ["Labeller", "check_replaceable", "check_writable", "read_ids"]


def save(folder: Path, kind: Kind, params: Params, loaded: Loaded, result: Result) -> None:
    estimator = estimator_for(kind, params)
    estimator._state = Fitted(GraphInput.of(loaded), result)
    estimator.save(folder)


def result_in(folder: Path, kind: Kind) -> Result:
    return _load(folder, kind)._fitted.result  # type: ignore[no-any-return]


def inherited_params(folder: Path, kind: Kind, flags: Params) -> Params:
    """For a job that applies the folder's model. Both sides are parsed first, so that the flag "8" equals its 8."""
    fitted = kind.parse(_load(folder, kind)._job_params()).flat()
    given = kind.parse({"method": fitted["method"], **flags}).flat()
    return kind.inherit(fitted, {name: given[name] for name in flags})


def neighbours(saved: Path, node: str, among: Path | None, explain: bool, as_json: bool, **query: Any) -> None:
    searched = _load(among, KINDS["embed"]) if among and not among.samefile(saved) else None
    embedder = _load(saved, KINDS["embed"])
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as raised:
        hits = embedder.neighbours(node, among=searched, explain=explain, **query).astype({"node": str})
    report.warn(str(warning.message) for warning in raised)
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
    report.warn(answer["warnings"])
    print(json.dumps(answer))


def _likeness(node: str, neighbour: str, score: float, explanation: dict[str, Any]) -> Iterator[Paragraph]:
    in_common = explanation["shared_neighbours"]
    linked = "" if in_common is None else f". Nodes linked to both: {in_common:,}"
    yield Paragraph(f"{neighbour}, at a cosine of {score:.3f}{linked}")
    for shared in explanation["shared"]:
        yield Paragraph(f"Alike: {node} {shared['text']}.", indented=True)
    if difference := explanation["largest_difference"]:
        yield Paragraph(f"Least alike: {node} {difference['text']}.", indented=True)


def _load(folder: Path, kind: Kind) -> Any:
    estimator = load(folder)
    if estimator._kind is not kind:
        saved_by = estimator._kind.name
        raise InputError(f"{folder} was not saved by `honestone {kind.name}`, but by `honestone {saved_by}`.")
    return estimator
