"""Run a command in this process: check what can be checked first, then read, fit, write and report."""

import json
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings.requirements import check_transfers
from honestone.errors import InputError
from honestone.estimators import HONE, GraphSTONE, HONERole, LinkPredictor, Roles, Stitcher, load, read_graph
from honestone.estimators.base import check_replaceable
from honestone.estimators.embedders import Embedder
from honestone.estimators.inputs import GraphInput
from honestone.exports import export_file, format_for, table_named
from honestone.motifs.census import count_orbits
from honestone.motifs.report import motif_tables
from honestone.runtime.progress_bars import progress_bars
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.stitching.options import StitchOptions
from honestone_app.cli import report
from honestone_app.cli.flags import as_flags, flag_of, split

EMBEDDERS: dict[str, type[Embedder]] = {"hone-role": HONERole, "hone": HONE, "graphstone": GraphSTONE}
ESTIMATORS = {"embed": Embedder, "roles": Roles, "links": LinkPredictor, "stitch": Stitcher}
OWN_OPTIONS: dict[str, Any] = {"roles": RolesOptions, "stitch": StitchOptions}
TABLES = {
    "embed": ["embeddings", "topics", "walk_topics"],
    "motifs": ["node_orbits", "edge_orbits"],
    "roles": ["roles"],
    "links": ["predictions"],
    "stitch": ["visitors", "matches", "merges", "sessions"],
}


@dataclass(frozen=True)
class Outputs:
    file: Path | None
    table: str | None
    folder: Path | None
    as_json: bool

    def check(self, kind: str, inputs: list[Path]) -> None:
        """Before the work, which may be long."""
        if self.table not in (None, *TABLES[kind]):
            raise typer.BadParameter(f"--table is one of: {', '.join(TABLES[kind])}.")
        if self.file and self.file.exists() and any(map(self.file.samefile, inputs)):
            raise typer.BadParameter(f"{self.file} is an input, and would be overwritten.")
        try:
            if self.file:
                format_for(self.file, self.table or TABLES[kind][0])
            if self.folder:
                check_replaceable(self.folder)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    def write(self, kind: str, given: GraphInput, result: Result) -> None:
        if self.file:
            export_file(given.graph, result, table_named(result, self.table), self.file)
        written = [str(path) for path in (self.file, self.folder) if path]
        if self.as_json:
            print(json.dumps({"kind": kind, "graph": given.report, "summary": result.summary, "written": written}))
        else:
            report.show(kind, given.report, result, written)


def run(
    kind: str,
    file: Path,
    outputs: Outputs,
    model: Path | None,
    method: str | None,
    flags: dict[str, Any],
    previous: Path | None = None,
) -> None:
    params, reading = split(flags)
    if model and (fixed := sorted(params.keys() - {"lookback_days"}) + ["method"] * bool(method)):
        raise typer.BadParameter(f"{flag_of(fixed[0])} is fixed by --model. Leave it out.")
    estimator = _saved(model, kind).set_params(**_own(kind, params)) if model else _new(kind, method, params)
    earlier = {"previous": _saved(previous, kind)} if previous else {}
    given = _read(kind, file, outputs, reading)
    _check(estimator, given.graph, bool(model), bool(params.get("use_features")))

    estimator.verbose = True
    fitted = (estimator.apply if model else estimator.fit)(given, **earlier)
    fitted.verbose = False
    if outputs.folder:
        fitted.save(outputs.folder)
    outputs.write(kind, given, fitted._result)


def motifs(file: Path, outputs: Outputs, flags: dict[str, Any]) -> None:
    given = _read("motifs", file, outputs, split(flags)[1])
    with progress_bars() as progress:
        progress("counting motifs")
        result = motif_tables(given.graph, count_orbits(given.graph))
    outputs.write("motifs", given, result)


def neighbours(saved: Path, node: str, k: int, among: Path | None, node_type: str | None, as_json: bool) -> None:
    searched = _saved(among, "embed") if among and not among.samefile(saved) else None
    found = _saved(saved, "embed").neighbours(node, k, among=searched, node_type=node_type).astype({"node": str})
    if as_json:
        print(json.dumps({"node": node, "neighbours": found.to_dict("records")}))
    else:
        report.show_table(["Node", "Cosine"], found.itertuples(index=False))


def _new(kind: str, method: str | None, params: dict[str, Any]) -> Any:
    own, method = _own(kind, params), method or ("hone" if kind == "stitch" else "hone-role")
    options_type, rest = EMBEDDERS[method]._options_type, {name: params[name] for name in params.keys() - own.keys()}
    if foreign := sorted(rest.keys() - options_type.model_fields.keys()):
        raise typer.BadParameter(f"{flag_of(foreign[0])} is not an option of --method {method}.")
    embedder = EMBEDDERS[method](**options_type(**rest).model_dump(exclude={"method"}))
    return embedder if kind == "embed" else ESTIMATORS[kind](embedding=embedder, seed=embedder.seed, **own)


def _own(kind: str, params: dict[str, Any]) -> dict[str, Any]:
    """The parameters that are not the embedding's, parsed."""
    if kind not in OWN_OPTIONS:
        return {}
    given = {name: params[name] for name in params.keys() & OWN_OPTIONS[kind].model_fields.keys() - {"seed"}}
    return dict(OWN_OPTIONS[kind](**given).model_dump(exclude_unset=True))


def _saved(folder: Path, kind: str) -> Any:
    if not isinstance(estimator := load(folder), ESTIMATORS[kind]):
        raise InputError(f"{folder} was not saved by `honestone {kind}`. It holds a {type(estimator).__name__}.")
    return estimator


def _read(kind: str, file: Path, outputs: Outputs, reading: dict[str, Any]) -> GraphInput:
    outputs.check(kind, [file, *(value for value in reading.values() if isinstance(value, Path))])
    with progress_bars() as progress, warnings.catch_warnings(action="ignore"):
        progress("reading")
        given = read_graph(file, **reading)
    for warning in given.report["warnings"]:
        print(f"Warning: {report.printable(as_flags(warning))}", file=sys.stderr)
    return given


def _check(estimator: Any, graph: Graph, applying: bool, wants_features: bool) -> None:
    if applying and isinstance(estimator, Embedder):  # HONE has no `apply` to say so itself
        check_transfers(estimator._result.model, graph)
    if wants_features and not graph.features:
        raise InputError("`use_features` needs `features`.")
