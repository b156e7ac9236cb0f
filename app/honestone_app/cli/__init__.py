"""The `honestone` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from honestone import __version__
from honestone.runtime.machine import set_up_threads
from honestone.runtime.start_up import starting_up
from honestone.tasks import KINDS
from honestone_app.cli.exits import no_traceback
from honestone_app.cli.job_commands import JSON_HELP, job_command, running_locally, saved_results

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Count = Annotated[int, typer.Option("-k", min=1, help="How many.")]
NodeType = Annotated[str | None, typer.Option("--type", help="Only nodes of this type.")]
Where = Annotated[
    list[str] | None, typer.Option("--where", help="Only nodes that meet this, such as 'age>=70'. May be repeated.")
]
Exclude = Annotated[list[str] | None, typer.Option("--exclude", help="Leave out this node. May be repeated.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def honestone(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print it, and exit.")] = False,
) -> None:
    """Find the nodes that play the same role in a network.

    The exit status is 1 for input that cannot be used, 2 for a wrong option, and 3 for a lack of memory or disk.
    """
    # Kubernetes sets this in every pod, if the namespace has a Service named `honestone`.
    if os.environ.get("HONESTONE_PORT", "").startswith(("tcp://", "udp://", "sctp://")):
        del os.environ["HONESTONE_PORT"]


for kind in KINDS.values():
    app.command(kind.name, help=kind.about)(job_command(kind))


@app.command()
def neighbours(
    saved: Annotated[Path, typer.Argument(exists=True, help="A folder from `embed --save`.")],
    node: str,
    k: Count = 10,
    among: Annotated[
        Path | None, typer.Option("--in", exists=True, help="Search this folder, which was embedded with --model.")
    ] = None,
    node_type: NodeType = None,
    where: Where = None,
    exclude: Exclude = None,
    exact: Annotated[bool, typer.Option("--exact", help="Scan every vector, even if there is an index.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say what each shares, and how it differs.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help=JSON_HELP)] = False,
) -> None:
    """List the nodes that are most like one node."""
    with running_locally():
        saved_results().neighbours(
            saved,
            node,
            among,
            explain,
            as_json,
            k=k,
            node_type=node_type,
            where=where or (),
            exclude=exclude or (),
            exact=exact,
        )


@app.command()
def infer(
    saved: Annotated[Path, typer.Argument(exists=True, help="A folder from any command's `--save`.")],
    node: str,
    edges: Annotated[
        list[str] | None, typer.Option("--edge", metavar="SOURCE,TARGET[,WEIGHT][,TIME]", help="May be repeated.")
    ] = None,
    features: Annotated[
        list[str] | None, typer.Option("--feature", metavar="NAME=VALUE", help="May be repeated.")
    ] = None,
    k: Count = 10,
    node_type: NodeType = None,
    where: Where = None,
    exclude: Exclude = None,
    label: Annotated[str | None, typer.Option(help="A class to ask about, in place of the likeliest.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Explain each neighbour or link.")] = False,
) -> None:
    """Answer for a new node from its edges and features, as JSON."""
    with running_locally():
        query = {"k": k, "node_type": node_type, "where": where or (), "exclude": exclude or ()}
        saved_results().infer(saved, node, edges or [], features or [], label=label, explain=explain, **query)


@app.command()
def serve(
    host: Annotated[str, typer.Option(envvar="HONESTONE_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="HONESTONE_PORT", min=1, max=65535)] = 8000,
    data: Annotated[Path | None, typer.Option(file_okay=False, help="The folder of graphs and results.")] = None,
    processes: Annotated[int, typer.Option(envvar="HONESTONE_PROCESSES", min=1, help="Of the API.")] = 1,
    demo: Annotated[bool, typer.Option("--demo", help="Run jobs on generated data, and print URLs to try.")] = False,
) -> None:
    """Run the API. Without HONESTONE_REDIS_URL, also run a worker."""
    if data:
        os.environ["HONESTONE_DATA"] = str(data)  # the worker reads it from there too
    # uvicorn raises the signal again once it has stopped, and the default action would skip stopping the worker.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    with no_traceback():
        from honestone_app.settings import Settings

        settings = Settings()
        settings.check_safe_to_listen_on(host)  # before the slow imports, so that a mistake is reported at once
        with starting_up():
            set_up_threads()
            from honestone_app.serve import serve

        serve(settings, host, port, processes, demo)


@app.command()
def leftovers(
    data: Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="The service's data folder.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Remove them for good.")] = False,
) -> None:
    """List the stored graphs and results that the service's catalogue does not know."""
    with no_traceback():
        from honestone_app.cli.leftovers import report_leftovers
        from honestone_app.settings import Settings

        report_leftovers(Settings(data=data) if data else Settings(), delete)


@app.command()
def move(
    url: Annotated[str, typer.Argument(envvar="HONESTONE_STORE_URL", help="Such as s3://bucket/prefix.")],
    data: Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="The service's data folder.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Then remove the originals from the folder.")] = False,
) -> None:
    """Move a stopped service's graphs and results into an object store. If it is cut short, run it again."""
    with no_traceback():
        from honestone_app.cli.moving import move_to_bucket
        from honestone_app.settings import Settings

        move_to_bucket(Settings(store_url=url, data=data) if data else Settings(store_url=url), delete)


def main() -> None:
    app()
