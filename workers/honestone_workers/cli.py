"""The `honestone-worker` command."""

import socket

import typer

from honestone.runtime.machine import set_up_threads
from honestone.runtime.start_up import starting_up
from honestone_app.cli.exits import no_traceback


def work(parent_pid: int | None = None) -> None:
    with starting_up():
        set_up_threads()  # before the imports, since NumPy and numba read their settings as they load
        from honestone_app import logs
        from honestone_app.settings import Settings
        from honestone_workers import local_loop, warming
        from honestone_workers.joining import join
        from honestone_workers.supervisor import Supervisor

    settings = Settings()
    logs.set_up(settings.log_format)
    store = join(settings, is_embedded=parent_pid is not None)  # before any compiling, so a mistake shows at once
    warming.warm_up()
    with Supervisor(settings, store, parent_pid) as supervisor:
        if settings.redis_url:
            from honestone_workers import rq_loop  # Redis and RQ are slow to import

            rq_loop.work(supervisor, settings.redis_url)
        else:
            local_loop.work(supervisor)


def is_a_worker_alive_on_this_host() -> bool:
    with starting_up():
        from sqlalchemy.exc import DBAPIError

        from honestone_app.settings import Settings
        from honestone_app.store import Store

    try:
        return bool(Store(Settings()).workers.memories(name_prefix=f"{socket.gethostname()}:"))
    except DBAPIError:
        return False


def honestone_worker(
    compile_only: bool = typer.Option(False, "--compile", help="Only compile every kernel into the cache, and exit."),
    check: bool = typer.Option(False, "--check", help="Only exit, with 0 if this host has a live worker and 1 if not."),
) -> None:
    """Run the catalogue's jobs. If HONESTONE_REDIS_URL is set, RQ says when there are some."""
    with no_traceback():
        if check:
            raise typer.Exit(0 if is_a_worker_alive_on_this_host() else 1)
        if compile_only:
            with starting_up():
                set_up_threads()
                from honestone_workers.warming import compile_all

            compile_all()
        else:
            work()


def main() -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)  # a pretty one may show a URL's password
    app.command()(honestone_worker)
    app()
