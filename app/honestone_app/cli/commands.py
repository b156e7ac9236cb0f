"""The commands that need no server. Only their flags are here; `local.py` is imported when one runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

import typer

from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions, HoneRoleOptions
from honestone.readers.options import GraphOptions, LogOptions
from honestone.runtime.machine import set_up_threads
from honestone.tasks.roles.options import RolesOptions
from honestone.tasks.stitching.options import StitchOptions
from honestone_app.cli.exits import no_traceback
from honestone_app.cli.flags import as_flags, with_flags

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="In any of the formats, packed or not.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o",
        "--output",
        dir_okay=False,
        help="A .parquet, .csv or .xlsx file; also .txt for vectors, .graphml for roles.",
    ),
]
TableName = Annotated[str | None, typer.Option(help="Which table to write. By default, the main one.")]
Save = Annotated[Path | None, typer.Option(help="Keep the result in this folder, for --model or honestone.load.")]
Model = Annotated[Path | None, typer.Option(exists=True, help="A saved result, to apply in place of fitting anew.")]
Json = Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")]
Method = Annotated[
    Literal["hone-role", "hone", "graphstone"] | None,
    typer.Option(help="The embedding: hone-role by default, and hone for stitching."),
]

METHODS = (HoneOptions, GraphstoneOptions, HoneRoleOptions)
ONLY_FOR_LOGS = tuple(LogOptions.model_fields)
ABOUT_EDGES = ("source_column", "target_column", "weight_column", "id_attribute", "decimal")
ONLY_FOR_GRAPHS = (*GraphOptions.model_fields, *ABOUT_EDGES, "nodes", "features", "use_features")


@with_flags(*METHODS, without=ONLY_FOR_LOGS)
def embed(
    file: File,
    output: Output = None,
    table: TableName = None,
    save: Save = None,
    model: Model = None,
    as_json: Json = False,
    method: Method = None,
    **flags: Any,
) -> None:
    """Give each node a vector."""
    if not (output or save):
        raise typer.BadParameter("Say where the vectors go, with -o FILE or --save FOLDER.")
    with _local() as local:
        local.run("embed", file, local.Outputs(output, table, save, as_json), model, method, flags)


def neighbours(
    saved: Annotated[Path, typer.Argument(exists=True, help="A folder from `embed --save`.")],
    node: str,
    k: Annotated[int, typer.Option("-k", min=1, help="How many.")] = 10,
    among: Annotated[
        Path | None, typer.Option("--in", exists=True, help="Search this folder, which was embedded with --model.")
    ] = None,
    node_type: Annotated[str | None, typer.Option("--type", help="Only nodes of this type.")] = None,
    as_json: Json = False,
) -> None:
    """List the nodes that are most like one node."""
    with _local() as local:
        local.neighbours(saved, node, k, among, node_type, as_json)


@with_flags(without=(*ONLY_FOR_LOGS, "features"))
def motifs(file: File, output: Output = None, table: TableName = None, as_json: Json = False, **flags: Any) -> None:
    """Count the small motifs at each node and edge."""
    with _local() as local:
        local.motifs(file, local.Outputs(output, table, None, as_json), flags)


@with_flags(RolesOptions, *METHODS, without=ONLY_FOR_LOGS)
def roles(
    file: File,
    output: Output = None,
    save: Save = None,
    model: Model = None,
    as_json: Json = False,
    method: Method = None,
    **flags: Any,
) -> None:
    """Sort the nodes into roles, and describe each role."""
    with _local() as local:
        local.run("roles", file, local.Outputs(output, None, save, as_json), model, method, flags)


@with_flags(*METHODS, without=ONLY_FOR_LOGS)
def links(
    file: File, output: Output = None, save: Save = None, as_json: Json = False, method: Method = None, **flags: Any
) -> None:
    """Predict missing links, and say how far to trust them."""
    with _local() as local:
        local.run("links", file, local.Outputs(output, None, save, as_json), None, method, flags)


@with_flags(StitchOptions, *METHODS, without=ONLY_FOR_GRAPHS)
def stitch(
    file: File,
    output: Output = None,
    table: TableName = None,
    save: Save = None,
    model: Model = None,
    previous: Annotated[
        Path | None,
        typer.Option(exists=True, help="The saved result of the log before, whose visitors keep their ids."),
    ] = None,
    as_json: Json = False,
    method: Method = None,
    **flags: Any,
) -> None:
    """Join a web log's sessions into visitors."""
    with _local() as local:
        local.run("stitch", file, local.Outputs(output, table, save, as_json), model, method, flags, previous)


@contextmanager
def _local() -> Iterator[ModuleType]:
    set_up_threads()
    with no_traceback(as_flags):
        from honestone_app.cli import local

        yield local
