"""The `honestone-worker` command."""

import socket

import typer

from honestone.runtime.machine import set_up_threads
from honestone_app.cli.exits import no_traceback


def work(parent: int | None = None) -> None:
    set_up_threads()
    from honestone_app import logs
    from honestone_app.settings import Settings
    from honestone_workers import local_loop, rq_loop, warming
    from honestone_workers.supervisor import Supervisor

    settings = Settings()
    logs.set_up(settings.log_format)
    warming.warm_up()
    with Supervisor(settings, parent) as supervisor:
        if settings.redis_url:
            rq_loop.work(supervisor, settings.redis_url)
        else:
            local_loop.work(supervisor)


def is_alive_here() -> bool:
    from sqlalchemy.exc import DBAPIError

    from honestone_app.settings import Settings
    from honestone_app.store import Store

    try:
        return bool(Store(Settings()).workers.memories(f"{socket.gethostname()}:"))
    except DBAPIError:
        return False


def honestone_worker(
    compile_only: bool = typer.Option(False, "--compile", help="Only compile every kernel into the cache, and exit."),
    check: bool = typer.Option(False, "--check", help="Only say by the exit status whether this host's worker lives."),
) -> None:
    """Run jobs: from Redis if HONESTONE_REDIS_URL is set, and otherwise straight from the catalogue."""
    with no_traceback():
        if check:
            raise typer.Exit(0 if is_alive_here() else 1)
        if compile_only:
            set_up_threads()
            from honestone_workers.warming import compile_all

            compile_all()
        else:
            work()


def main() -> None:
    typer.run(honestone_worker)
