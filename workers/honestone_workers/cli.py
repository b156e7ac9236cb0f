"""The `honestone-worker` command."""

import typer

from honestone.machine import set_up_threads
from honestone_app.exits import no_traceback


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


def honestone_worker(
    compile_only: bool = typer.Option(False, "--compile", help="Only compile every kernel into the cache, and exit."),
) -> None:
    """Run jobs: from Redis if HONESTONE_REDIS_URL is set, and otherwise straight from the catalogue."""
    with no_traceback():
        if compile_only:
            set_up_threads()
            from honestone_workers.warming import compile_all

            compile_all()
        else:
            work()


def main() -> None:
    typer.run(honestone_worker)
