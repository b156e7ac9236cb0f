"""The FastAPI application."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from honestone import __version__
from honestone_app import logs
from honestone_app.api import aliases, embeddings, graphs, jobs, links, roles, status, views, visitors
from honestone_app.api.explorer import add_explorer
from honestone_app.api.observing import Observing
from honestone_app.api.problems import handle_errors
from honestone_app.auth.access import SCHEMES, Access
from honestone_app.service import Service
from honestone_app.settings import Settings

SWEEP_SECONDS = 1
DESCRIPTION = """Find the nodes that play the same role in a network.

Upload a file with `POST /graphs`, start a job with `POST /jobs`, wait for it with `GET /jobs/{job}`, then query it.
The examples use the graph that `honestone serve --demo` makes."""

log = logging.getLogger(__name__)


def create_app() -> FastAPI:
    """Settings are read from the environment when the application starts."""
    app = FastAPIOffline(
        title="honestone",
        version=__version__,
        description=DESCRIPTION,
        lifespan=_lifespan,
        redoc_url=None,
        openapi_tags=[{"name": "graphs"}, {"name": "jobs"}],
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    for resource in (embeddings, graphs, jobs, roles, links, visitors, views, aliases, status):  # the busiest first
        app.include_router(resource.router)
    add_explorer(app)
    handle_errors(app)
    app.add_middleware(Access)
    app.add_middleware(Observing)
    app.openapi()["components"]["securitySchemes"] = SCHEMES
    app.openapi()["security"] = [{"key": []}, {}]
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    service = app.state.service = Service(Settings())
    logs.set_up(service.settings.log_format)
    service.loader.start()

    async def keep_house() -> None:
        while True:
            try:
                await asyncio.to_thread(service.keep_house)  # not among the requests' threads, which may all be busy
            except Exception:
                log.exception("Housekeeping failed")
            await asyncio.sleep(SWEEP_SECONDS)

    housekeeping = asyncio.create_task(keep_house())
    yield
    housekeeping.cancel()
    await asyncio.to_thread(service.loader.stop)
