"""A command for each kind of job, made from its declaration. They need no server.

Only the flags are made here, which keeps `--help` quick. `local.py` is imported when a command runs.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from honestone.embeddings.options import METHODS, Method
from honestone.readers.options import LOG_ONLY_OPTIONS, NODE_TABLES, FeatureOptions, GraphOptions, ReadOptions
from honestone.runtime.machine import set_up_threads
from honestone.runtime.start_up import starting_up
from honestone.tasks.kind import SERVICE_ONLY, Kind
from honestone_app.cli.exits import no_traceback
from honestone_app.cli.flags import ID_LISTS, as_flags, flags_for, parameter

# The reader's options, by the kind of file that they make no sense for.
NOT_FOR_GRAPHS = set(LOG_ONLY_OPTIONS)
NOT_FOR_LOGS = {
    *GraphOptions.model_fields.keys() - {"numeric_ids"},
    *FeatureOptions.model_fields,
    "source_column",
    "target_column",
    "weight_column",
    "id_attribute",
}
NOT_FLAGS = {"method", *SERVICE_ONLY}  # `method` has a flag of its own

JSON_HELP = "Print the whole report as JSON."


def job_command(kind: Kind) -> Callable[..., None]:
    def command(**arguments: Any) -> None:
        """Each argument is None unless it was given."""
        with running_locally():
            with starting_up():
                from honestone_app.cli.local import run_job

            run_job(kind, {name: value for name, value in arguments.items() if value is not None})

    parameters = [*_files(kind), *_job_options(kind), *_read_options(kind)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


@contextmanager
def running_locally() -> Iterator[None]:
    with no_traceback(as_flags):
        with starting_up():
            set_up_threads()
        yield


def saved_results() -> ModuleType:
    """`saved.py`, on demand, since the estimators' scikit-learn and pandas are slow to import."""
    with starting_up():
        from honestone_app.cli import saved

    return saved


def _path_or_uri(text: str) -> str:
    if not text.startswith("s3://") and not os.access(text, os.R_OK):
        raise typer.BadParameter(f"Path {text!r} {'is not readable' if Path(text).exists() else 'does not exist'}.")
    return text


def _files(kind: Kind) -> Iterator[inspect.Parameter]:
    about = "In any of the formats, packed or not; or a folder of part files. Either may be s3://BUCKET/KEY."
    file = typer.Argument(parser=_path_or_uri, metavar="FILE", help=about)
    yield inspect.Parameter("file", inspect.Parameter.KEYWORD_ONLY, annotation=Annotated[str, file])
    formats = "A .parquet, .csv or .xlsx file; also .txt for vectors, and .graphml for roles."
    yield parameter("output", Path, typer.Option("-o", "--output", dir_okay=False, help=formats))
    if len(kind.tables) > 1:
        tables = f"Which table to write: {', '.join(kind.tables)}. By default, the first."
        yield parameter("table", str, typer.Option(help=tables))
    if kind.reads_log:
        labelled = "Write the log's own rows, each with its visitor, to this .csv or .parquet file."
        yield parameter("labelled", Path, typer.Option(dir_okay=False, help=labelled))
    yield parameter("save", Path, typer.Option(help="Keep the result in this folder, for honestone.load or --model."))
    if "model" in kind.inputs:
        yield parameter("model", Path, typer.Option(exists=True, help="A saved result, to apply in place of fitting."))
    if "previous" in kind.inputs:
        previous = "The saved result of the log before, whose visitors keep their ids."
        yield parameter("previous", Path, typer.Option(exists=True, help=previous))
    for name in ID_LISTS.keys() & kind.inputs:
        about = f"{ID_LISTS[name]}: a file with one on each line, or several with commas between."
        yield parameter(name, str, typer.Option(metavar="FILE|A,B", help=about))
    yield parameter("as_json", bool, typer.Option("--json", help=JSON_HELP))


def _job_options(kind: Kind) -> Iterator[inspect.Parameter]:
    if kind.default_method:
        yield parameter("method", Method, typer.Option(help=f"The embedding. [default: {kind.default_method}]"))
    methods = METHODS.values() if kind.default_method else ()
    yield from flags_for([kind.options, *methods], without=NOT_FLAGS | ({"use_features"} if kind.reads_log else set()))


def _read_options(kind: Kind) -> Iterator[inspect.Parameter]:
    yield from flags_for([ReadOptions], without=NOT_FOR_LOGS if kind.reads_log else NOT_FOR_GRAPHS)
    reads_features = kind.reads_features or kind.default_method is not None
    is_used = {"nodes": True, "features": reads_features, "labels": "labels" in kind.inputs}
    for name, text in NODE_TABLES.items():
        if is_used[name] and not kind.reads_log:
            yield parameter(name, Path, typer.Option(exists=True, help=text))
