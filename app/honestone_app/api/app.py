"""The FastAPI application."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any

from anyio import CapacityLimiter
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from honestone import __version__, lazy
from honestone_app import logs
from honestone_app.api import (
    aliases,
    anomalies,
    classes,
    embeddings,
    graphs,
    infer,
    jobs,
    links,
    metrics,
    neighbours,
    previews,
    rankings,
    roles,
    status,
    tenant,
    views,
    visitors,
)
from honestone_app.api.explorer import add_explorer
from honestone_app.api.observing import ObservingMiddleware
from honestone_app.api.problems import Problem, handle_errors
from honestone_app.api.protocol import ProtocolMiddleware
from honestone_app.api.stopping import StopNotice, let_cancelled_requests_reply
from honestone_app.api.streaming import Downloads
from honestone_app.api.swagger import add_swagger
from honestone_app.api.waiting import Watcher
from honestone_app.auth.access import SECURITY_SCHEMES, AccessMiddleware
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store.jobs import UNFINISHED

HOUSEKEEPING_SECONDS = 1
DESCRIPTION = """Find the nodes that play the same role in a network.

Upload a file with `POST /graphs`, start a job with `POST /jobs`, wait for it with `GET /jobs/{job}`, then query it.
The examples use the graph that `honestone serve --demo` makes. To ask about your own, put its id in `graph`.
For classes and anomalies, first run their examples under `POST /jobs`."""

log = logging.getLogger(__name__)


def create_app(service: Service | None = None) -> FastAPI:
    """Without `service`, one is made from the environment's settings when the application starts."""
    app = FastAPIOffline(
        title="honestone",
        version=__version__,
        description=DESCRIPTION,
        lifespan=partial(_lifespan, service),
        docs_url=None,
        redoc_url=None,
        openapi_tags=[{"name": "graphs"}, {"name": "jobs"}],
        generate_unique_id_function=lambda route: route.name,
    )
    # Routes are matched in order, so the busiest come first.
    for resource in (
        embeddings,
        neighbours,
        infer,
        graphs,
        jobs,
        roles,
        classes,
        anomalies,
        links,
        visitors,
        views,
        rankings,
        previews,
        aliases,
        tenant,
        status,
        metrics,
    ):
        app.include_router(resource.router)
    add_explorer(app)
    add_swagger(app)
    handle_errors(app)
    app.add_middleware(AccessMiddleware)
    app.add_middleware(ObservingMiddleware)
    app.add_middleware(ProtocolMiddleware)
    app.state.stop = StopNotice()
    app.openapi = cache(partial(_document, app))  # type: ignore[method-assign]
    return app


def _document(app: FastAPI) -> dict[str, Any]:
    """The OpenAPI document. It is slow to make, so it is made when it is first asked for."""
    document = FastAPI.openapi(app)
    document["components"]["schemas"][Problem.__name__] = Problem.model_json_schema()
    document["components"]["securitySchemes"] = SECURITY_SCHEMES
    document["security"] = [{"key": []}, {}]  # with a key, or with none
    return document


@asynccontextmanager
async def _lifespan(service: Service | None, app: FastAPI) -> AsyncIterator[None]:
    if service is None:
        service = Service(Settings())
        logs.set_up(service.settings.log_format)
    state, store = app.state, service.store
    # Not the service itself, whose store has every tenant's data.
    state.settings, state.tenants, state.ready_workers = service.settings, service.tenants, service.ready_workers
    state.large_bodies = CapacityLimiter(1)
    state.downloads = Downloads(service.settings.max_parallel_downloads)
    state.graph_watcher = Watcher(lambda own: own.graphs.get, store.graphs.loading_among, ["loading"], state.stop)
    state.job_watcher = Watcher(lambda own: own.jobs.get, store.jobs.unfinished_among, UNFINISHED, state.stop)
    lazy.import_all()
    service.loader.start()
    loops = _repeat_housekeeping(service), state.graph_watcher.run(), state.job_watcher.run()
    background = [asyncio.create_task(loop) for loop in loops]
    yield
    for task in background:
        task.cancel()
    await let_cancelled_requests_reply()
    await asyncio.to_thread(service.stop)
    await asyncio.to_thread(state.downloads.thread.shutdown)


async def _repeat_housekeeping(service: Service) -> None:
    while True:
        try:
            await asyncio.to_thread(service.do_housekeeping)  # not in the requests' threads, which may all be busy
        except Exception:
            log.exception("Housekeeping failed")
        await asyncio.sleep(HOUSEKEEPING_SECONDS)
